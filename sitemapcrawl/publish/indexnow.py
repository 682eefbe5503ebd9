"""Telling IndexNow of the URLs in the outbox. A URL leaves it when the endpoint has accepted it."""

import json
from codecs import BOM_UTF8
from typing import NamedTuple

from sitemapcrawl.download.blocking import send
from sitemapcrawl.download.client import ConnectionOptions
from sitemapcrawl.download.reply import AuxiliaryRequest
from sitemapcrawl.errors import JobError
from sitemapcrawl.export.layout import Layout
from sitemapcrawl.ledger import entries
from sitemapcrawl.ledger.database import Database
from sitemapcrawl.publish.live import read_live
from sitemapcrawl.web.urls import split_origin
from sitemapcrawl.wording import counted

BATCH = 10_000
MAX_KEY_FILE_BYTES = 1024
ACCEPTED, KEY_NOT_YET_CHECKED = 200, 202
REFUSALS = {
    400: "it takes the request to be malformed",
    403: "it could not confirm the key",
    422: "the URLs or the key do not suit the host",
    429: "too many requests",
}


class Notice(NamedTuple):
    done: bool  # nothing waits any more
    message: str


def covers(key_location: str, url: str) -> bool:
    """A key vouches only for its own folder."""
    return url.startswith(key_location[: key_location.rindex("/") + 1])


class IndexNow:
    def __init__(self, db: Database, layout: Layout) -> None:
        assert layout.options.indexnow_key
        self._db, self._layout, self._key = db, layout, layout.options.indexnow_key
        self._waiting = self._sent = self._uncovered = 0
        self._is_key_pending = False

    def drain(self) -> Notice:
        """A failure is told in the notice and never raised, since the publication stands all the same."""
        try:
            self._send_all()
        except JobError as error:
            reason = error.args[0].rstrip(".").replace(self._key, "KEY")
            kept = f"Kept for the next run or `sitemapcrawl submit`: {counted(self._waiting, 'URL')}."
            return Notice(False, " ".join(["IndexNow:", *self._progress(), f"Not sent, because {reason}.", kept]))
        return Notice(True, " ".join(["IndexNow:", *(self._progress() or ["nothing new to tell."])]))

    def _send_all(self) -> None:
        db = self._db
        self._waiting = db.transact(lambda: entries.outbox_size(db), write=False)
        if not self._waiting:
            return
        key_location = self._served_key()
        while paths := db.transact(lambda: entries.outbox_head(db, BATCH), write=False):
            db.check_stopping()
            # One URL outside the key's folder, such as /docs beside /docs/, would have every batch with it refused.
            urls = [url for url in map(self._layout.scope.loc, paths) if covers(key_location, url)]
            if urls:
                self._post(key_location, urls)
            db.transact(lambda: entries.outbox_sent(db, paths))
            self._sent += len(urls)
            self._uncovered += len(paths) - len(urls)
            self._waiting -= len(paths)

    def _served_key(self) -> str:
        scope, name = self._layout.scope, f"{self._key}.txt"
        location, advice = self._layout.url(name), ""
        if not covers(location, site := scope.loc(scope.folder)):
            advice = f" (a key in the sitemap's folder does not cover {site}: copy it there from `out`)"
            location = site + name
        try:
            served = read_live(self._layout, location, MAX_KEY_FILE_BYTES)
            if served.removeprefix(BOM_UTF8).strip() != self._key.encode():
                raise JobError(f"{location} holds something else")
        except JobError as error:
            raise JobError(f"the site does not serve the key yet: {error}{advice}") from None
        return location

    def _post(self, key_location: str, urls: list[str]) -> None:
        options, host = self._layout.options, split_origin(key_location)[0].partition("://")[2]
        body = json.dumps({"host": host, "key": self._key, "keyLocation": key_location, "urlList": urls}).encode()
        headers = {"Content-Type": "application/json; charset=utf-8"}
        request = AuxiliaryRequest(options.indexnow_endpoint, "POST", headers, body)
        reply = send(request, ConnectionOptions(options.timeout, options.verify_tls))
        if reply.status not in (ACCEPTED, KEY_NOT_YET_CHECKED):
            meaning = f" ({REFUSALS[reply.status]})" if reply.status in REFUSALS else ""
            raise JobError(f"the endpoint returned {reply.status}{meaning}")
        self._is_key_pending = reply.status == KEY_NOT_YET_CHECKED

    def _progress(self) -> list[str]:
        sentences = []
        if self._sent:
            pending = "; it has yet to check the key" if self._is_key_pending else ""
            sentences.append(f"{counted(self._sent, 'URL')} accepted{pending}.")
        if self._uncovered:
            sentences.append(f"{counted(self._uncovered, 'URL')} left out for lying outside the key's folder.")
        return sentences
