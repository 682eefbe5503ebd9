"""What is listed now: the sitemap in `out`, else the ledger's last one, else ours as the site serves it."""

import re
import time
from collections.abc import Awaitable, Callable
from functools import cached_property, partial
from itertools import chain

from sitemapcrawl.crawl.config import RunConfig
from sitemapcrawl.crawl.discovery import fetch_sitemap
from sitemapcrawl.crawl.run import Run
from sitemapcrawl.download.reply import Fetch
from sitemapcrawl.errors import JobError
from sitemapcrawl.export.exporter import Edition
from sitemapcrawl.export.lastmod import EARLIER
from sitemapcrawl.export.layout import Layout
from sitemapcrawl.ledger import entries, history
from sitemapcrawl.ledger.database import Database, in_batches
from sitemapcrawl.ledger.entries import Entry
from sitemapcrawl.outcomes import INCONCLUSIVE, Outcome
from sitemapcrawl.protocol.reader import Listing, listings_in
from sitemapcrawl.protocol.text import opening_of, unzipped
from sitemapcrawl.protocol.writer import edition_of, file_digest, final_name, parse_shard_name, unescaped_url
from sitemapcrawl.publish.destination import Destination
from sitemapcrawl.web.dates import in_future, parse_date
from sitemapcrawl.wording import counted

Load = Callable[[str], Awaitable[bytes | None]]
_OUR_ELEMENT = re.compile(r"<url><loc>([^<]*)</loc>.*?</url>\n", re.DOTALL)


class Superseded(JobError):
    """Another run has published since this one began."""


def is_in_step(destination: Destination, config: RunConfig, db: Database) -> bool:
    name = Layout(config.options, config.scope).index_name
    known = db.transact(lambda: entries.edition(db), write=False)
    with destination.failing_clearly("read"):
        return name not in destination.names() or bool(known and edition_of(destination.read(name)) == known[0])


class Baseline:
    """Keeps the ledger's entries in step with what is really in `out`."""

    def __init__(self, run: Run, destination: Destination, layout: Layout) -> None:
        self._run, self._destination, self._layout = run, destination, layout
        self._announces = False  # what is found in `out` may not have been told to IndexNow

    @property
    def known(self) -> Edition | None:
        """The sitemap that the entries are those of. Read it inside a transaction."""
        stored = entries.edition(self._run.db)
        return Edition(*stored) if stored else None

    def read(self, name: str) -> bytes | None:
        """A file in `out`. Those that were not there at the first call are taken as missing."""
        with self._destination.failing_clearly("read"):
            return self._destination.read(name) if name in self._present else None

    @cached_property
    def _present(self) -> set[str]:
        return self._destination.names()

    def _is_ours(self, index: bytes) -> bool:
        return self._layout.is_ours(self._layout.index_name, opening_of(index))

    async def bring_in_step(self, fetch: Fetch, notes: list[str], *, may_have_failed: bool) -> None:
        """A run that failed may have replaced shards but not the index."""
        db, index = self._run.db, self.read(self._layout.index_name)
        known = db.transact(lambda: self.known, write=False)
        if index is None:
            if known is None:
                await self._adopt(partial(self._from_site, fetch, notes))
            return
        if known and edition_of(index) == known.tag and not (may_have_failed and self._has_other_shards(known)):
            return
        self._announces = may_have_failed and bool(known and self._run.options.indexnow_key)
        if not self._run.options.force:
            self._refuse_another_sites(index)

        async def from_out(name: str) -> bytes | None:
            return self.read(name)

        if known is None or self._is_ours(index):
            await self._adopt(from_out)

    def _has_other_shards(self, known: Edition) -> bool:
        return any((data := self.read(name)) and file_digest(data) != shard[0] for name, shard in known.shards.items())

    def check_not_superseded(self, new_tag: str) -> None:
        """An index with the new tag is from an attempt of this run's own."""
        index, known = self.read(self._layout.index_name), self.known
        is_expected = index is None or not self._is_ours(index) or edition_of(index) in (new_tag, known and known.tag)
        if not is_expected and not self._run.options.force:
            raise Superseded("another run has published to `out` since this one began. Run again to build on that.")

    def _refuse_another_sites(self, index: bytes) -> None:
        shards = {_file_name(each) for each in listings_in(index) if each.is_sitemap}
        inside, outside, example = 0, 0, None
        for data in chain([index], filter(None, map(self.read, shards))):
            for listing in listings_in(data):
                if not listing.is_sitemap and (place := self._place(listing.loc)):
                    inside += place.startswith("/")
                    if not place.startswith("/"):
                        outside, example = outside + 1, example or place
        # Another tool's sitemap of this site may well have a few strays.
        if outside > (0 if self._is_ours(index) else inside):
            raise JobError(
                f"The sitemap in `out` has {counted(outside, 'URL')} outside this run's scope, such as {example}. "
                "Each site or folder needs its own `out` or `filename`. To replace it all the same, set force=true."
            )

    def _place(self, loc: str) -> str | None:
        return self._run.site.resolver.place(self._layout.url(self._layout.index_name), loc)

    async def _from_site(self, fetch: Fetch, notes: list[str], name: str) -> bytes | None:
        run, layout, is_index = self._run, self._layout, name == self._layout.index_name
        reply = await fetch_sitemap(run, fetch, layout.url(name), retry=not (is_index and run.options.public_url))
        # Buckets reply 403 for a file that is not there, as the index is not before the first run.
        is_absent = is_index and reply.outcome in (Outcome.FORBIDDEN, Outcome.BAD_STATUS)
        if reply.outcome in INCONCLUSIVE | {Outcome.BLOCKED} and not is_absent:
            trouble = f"Cannot get the live {layout.url(name)} to compare this run with: {reply.problem}."
            if not is_index and reply.outcome is not Outcome.BLOCKED and not run.options.force:
                raise JobError(f"{trouble} To publish all the same, set force=true.")
            notes.append(trouble)
        return reply.body if reply.status == 200 and layout.is_ours(name, opening_of(reply.body)) else None

    async def _adopt(self, load: Load) -> None:
        db, name = self._run.db, self._layout.index_name
        db.transact(lambda: entries.clear(db))
        if not (index := await load(name)):
            return
        shards = {}
        for listing in db.transact(partial(self._store, name, index)):
            if (shard := _file_name(listing)) not in shards and (data := await load(shard)):
                db.transact(partial(self._store, shard, data))
                shards[final_name(shard)] = file_digest(data), listing.lastmod
        if self._is_ours(index):
            db.transact(lambda: entries.set_edition(db, Edition(edition_of(index), shards)))

    def _store(self, name: str, data: bytes) -> list[Listing]:
        """Returns the files that this one lists. Of another tool's file, only the URLs are taken over."""
        run, is_ours, now = self._run, self._layout.is_ours(name, opening_of(data)), time.time()
        section, shard = (is_ours and parse_shard_name(run.options.filename, final_name(name))) or ("", None)
        elements = _OUR_ELEMENT.finditer(unzipped(data).decode(errors="replace") if is_ours else "")
        xml_of = {unescaped_url(found[1]): found[0] for found in elements}
        shards = []
        for batch in in_batches(listings_in(data)):
            found = {}
            for listing in batch:
                if listing.is_sitemap:
                    shards.append(listing)
                elif (place := self._place(listing.loc)) and place.startswith("/"):
                    date = parse_date(listing.lastmod) if is_ours and listing.lastmod else None
                    xml = xml_of.get(listing.loc, "")
                    found[place] = Entry(
                        section, shard, xml, len(xml.encode()), None if date and in_future(date, now) else date
                    )
            ids = run.ids.intern(found)[0]
            entries.store(run.db, [(ids[path], entry) for path, entry in found.items()])
            if is_ours:
                news = history.adopt(run.db, {ids[path]: entry.lastmod for path, entry in found.items()}, EARLIER)
                entries.post(run.db, (path for path in found if self._announces and ids[path] in news))
        return shards


def _file_name(listing: Listing) -> str:
    return listing.loc.rpartition("/")[2]
