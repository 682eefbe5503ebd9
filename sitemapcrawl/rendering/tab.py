"""One page in the browser: what it asks for, where it goes, and what it comes to."""

import asyncio
import time
from dataclasses import replace
from typing import TYPE_CHECKING

from sitemapcrawl.content.document import Document
from sitemapcrawl.crawl.reading import document_of
from sitemapcrawl.download.reply import AuxiliaryRequest, Reply
from sitemapcrawl.outcomes import Outcome
from sitemapcrawl.rendering.resources import FAILED, MAX_PAGE_BYTES, Resources
from sitemapcrawl.web.directives import read_directives
from sitemapcrawl.web.urls import absolute

if TYPE_CHECKING:
    from playwright.async_api import Route

MOST_REQUESTS = 300  # for one page
APOLOGY_LENGTH = 200  # characters: an app that cannot load its data says so in fewer
_NEEDED = frozenset({"script", "stylesheet", "xhr", "fetch"})  # images, fonts and frames add no link or text
_NOT_PASSED_ON = frozenset({"user-agent", "cookie", "host", "accept-encoding", "content-length", "connection"})
_NOT_PASSED_BACK = frozenset(
    {"content-length", "content-encoding", "transfer-encoding", "refresh", "content-disposition"}
)

Rendered = tuple[Reply, Document | None]


def _is_apology(document: Document) -> bool:
    return len(document.text) < APOLOGY_LENGTH or read_directives(*document.metas.get("robots", ())).noindex


class Tab:
    """Serves the requests of one page."""

    def __init__(self, reply: Reply, served: Document, resources: Resources) -> None:
        self.has_left = asyncio.Event()
        self._reply, self._served, self._resources = reply, served, resources
        self._requests = 0
        self._destination: str | None = None
        self.failure: Reply | None = None  # of something that the page asked for
        self._own_failure: Reply | None = None  # the same, where the site itself failed a shell
        self._waiting: dict[Route, tuple[float, str]] = {}  # since when, and for which URL

    @property
    def longest_wait(self) -> float:
        """For how many seconds its oldest open request has been open."""
        return max((time.monotonic() - since for since, _ in self._waiting.values()), default=0)

    def departure(self, address_bar: str | None = None) -> Reply | None:
        """A script that sends the browser elsewhere is a redirect, whose target waits its turn like any other."""
        url = self._reply.url
        shown = absolute(address_bar) if address_bar else None
        target = self._destination or (shown if shown and shown.partition("?")[0] != url.partition("?")[0] else None)
        if target is None or target == url:
            return None
        if self._own_failure:  # it leaves for an error page
            return self._failed_by(self._own_failure)
        redirect = Reply.of(url, 200, {"location": [target]})
        redirect.outcome, redirect.detail = Outcome.REDIRECT, "by a script"
        return redirect

    def undrawn(self) -> Reply:
        """For a page that has stayed a shell."""
        for since, url in self._waiting.values():
            self.failure = Reply(url, Outcome.TIMEOUT, f"no response within {time.monotonic() - since:.0f} s")
        if self.failure:
            return self._failed_by(self.failure)
        return Reply(self._reply.url, Outcome.UNREADABLE, "it stayed an empty shell in the browser")

    def result(self, html: str) -> Rendered:
        url, body = self._reply.url, html.encode(errors="replace")
        if len(body) > MAX_PAGE_BYTES:
            return Reply(url, Outcome.TOO_LARGE, "over 32 MB once rendered"), None
        rendered = replace(self._reply, body=body, rendered=True)
        document = document_of(self._resources.run.config, rendered)
        if self._own_failure and document and _is_apology(document):
            return self._failed_by(self._own_failure), None
        return rendered, document

    def _failed_by(self, part: Reply) -> Reply:
        """A page that could not load its data has failed, and so keeps what the ledger knows of it."""
        return Reply(self._reply.url, part.outcome, f"{part.url} failed: {part.detail}")

    async def serve(self, route: "Route") -> None:
        request, url = route.request, absolute(route.request.url)
        is_navigation = request.is_navigation_request() and request.frame.parent_frame is None
        if not self._requests and not (is_navigation):
            return await route.abort()  # it is from the page that the window showed before
        self._requests += 1
        if self._requests == 1:
            await _fulfil(route, self._reply, self._served.encoding)
        elif is_navigation:
            await route.fulfill(status=204)  # on which a browser stays where it is
            if url and url != self._reply.url:
                self._destination = self._destination or url
                self.has_left.set()
        elif url is None or request.resource_type not in _NEEDED or self._requests > MOST_REQUESTS:
            await route.abort()
        else:
            await self._load(route, url)
        return None

    async def _load(self, route: "Route", url: str) -> None:
        request, run = route.request, self._resources.run
        headers = {
            name: value for name, value in request.headers.items() if name not in _NOT_PASSED_ON and value.isascii()
        }
        self._waiting[route] = time.monotonic(), url
        reply = await self._resources.get(
            AuxiliaryRequest(url, request.method, headers, request.post_data_buffer), request.resource_type
        )
        del self._waiting[route]
        if reply.outcome in FAILED and request.resource_type != "stylesheet":
            self.failure = reply
            if url.startswith(run.site.origin + "/") and self._served.is_shell:
                self._own_failure = reply
        if reply.status and not 300 <= reply.status < 400 and len(reply.body) <= MAX_PAGE_BYTES:
            await _fulfil(route, reply)
        else:
            await route.abort()


async def _fulfil(route: "Route", reply: Reply, encoding: str | None = None) -> None:
    headers = {name: values[-1] for name, values in reply.headers.items() if name not in _NOT_PASSED_BACK}
    if encoding:
        headers["content-type"] = f"{headers['content-type'].partition(';')[0]}; charset={encoding}"
    await route.fulfill(status=reply.status, headers=headers, body=reply.body)
