"""Fetching for the browser: what a page may load, and where it may go."""

import asyncio
import time
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from sitemapcrawl.content.document import Document
from sitemapcrawl.crawl.reading import document_of
from sitemapcrawl.crawl.robots import read_robots
from sitemapcrawl.crawl.run import Run
from sitemapcrawl.download.redirects import follow_redirects
from sitemapcrawl.download.reply import AuxiliaryRequest, Fetch, Reply
from sitemapcrawl.errors import JobError
from sitemapcrawl.outcomes import RETRIED, Outcome
from sitemapcrawl.web.directives import read_directives
from sitemapcrawl.web.robots import AGENT, RobotsRules
from sitemapcrawl.web.urls import absolute, split_origin

if TYPE_CHECKING:
    from playwright.async_api import Page, Route

MAX_PAGE_BYTES = 32 * 1024 * 1024
MOST_REQUESTS = 300  # for one page
CACHE_BYTES = 64 * 1024 * 1024
MOST_ORIGINS = 200  # whose robots.txt is remembered
APOLOGY_LENGTH = 200  # characters: an app that cannot load its data says so in fewer
_FAILED = RETRIED | {Outcome.CHALLENGED}
_NEEDED = frozenset({"script", "stylesheet", "xhr", "fetch"})  # images, fonts and frames add no link or text
_SHARED = frozenset({"script", "stylesheet"})
_NOT_PASSED_ON = frozenset({"user-agent", "cookie", "host", "accept-encoding", "content-length", "connection"})
_NOT_PASSED_BACK = frozenset(
    {"content-length", "content-encoding", "transfer-encoding", "refresh", "content-disposition"}
)


Rendered = tuple[Reply, Document | None]


class Resources:
    def __init__(self, run: Run, fetch: Fetch) -> None:
        self.run, self._fetch = run, fetch
        self._cache: dict[str, asyncio.Task[Reply]] = {}
        self._cached_bytes = 0
        self._robots: dict[str, asyncio.Task[RobotsRules | JobError]] = {}

    async def get(self, request: AuxiliaryRequest, kind: str) -> Reply:
        url = request.url
        if kind not in _SHARED:
            return await follow_redirects(self._fetch_if_allowed, request)
        if self._cached_bytes > CACHE_BYTES:
            self._cache, self._cached_bytes = {}, 0
        is_new = url not in self._cache
        if is_new:
            self._cache[url] = asyncio.create_task(
                follow_redirects(self._fetch_if_allowed, AuxiliaryRequest(url, headers={"accept": "*/*"}))
            )
        reply = await asyncio.shield(self._cache[url])
        if is_new:
            self._cached_bytes += len(reply.body) + 1000
        if reply.outcome in _FAILED:
            self._cache.pop(url, None)
        return reply

    async def _fetch_if_allowed(self, request: AuxiliaryRequest) -> Reply:
        url = request.url
        origin, path = split_origin(url)
        if origin == self.run.site.origin:
            if refusal := self.run.site.policy.fetch_refusal(path):
                return Reply(url, refusal)
        elif isinstance(rules := await self._robots_of(origin), JobError):
            return Reply(url, Outcome.NETWORK_ERROR, str(rules))
        elif not rules.allows(path):
            return Reply(url, Outcome.BLOCKED)
        return await self._fetch(replace(request, limit=MAX_PAGE_BYTES, retry=origin == self.run.site.origin))

    async def _robots_of(self, origin: str) -> RobotsRules | JobError:
        if origin not in self._robots:
            if len(self._robots) >= MOST_ORIGINS:
                del self._robots[next(iter(self._robots))]
            self._robots[origin] = asyncio.create_task(self._read_robots(origin))
        return await asyncio.shield(self._robots[origin])

    async def _read_robots(self, origin: str) -> RobotsRules | JobError:
        try:
            return RobotsRules(await read_robots(self._fetch, origin, retry=False), AGENT)
        except JobError as error:
            self._robots.pop(origin, None)  # the next page asks again
            return error


def _is_apology(document: Document) -> bool:
    return len(document.text) < APOLOGY_LENGTH or read_directives(*document.metas.get("robots", ())).noindex


class Tab:
    """Serves the requests of one page."""

    def __init__(self, reply: Reply, served: Document, resources: Resources) -> None:
        self.has_left = asyncio.Event()
        self._reply, self._served, self._resources = reply, served, resources
        self._requests = 0
        self._destination: str | None = None
        self._failure: Reply | None = None  # of something that the page asked for
        self._own_failure: Reply | None = None  # the same, where the site itself failed a shell
        self._waiting: dict[Route, tuple[float, str]] = {}  # since when, and for which URL
        self._page: Page | None = None

    async def attach(self, page: "Page") -> None:
        self._page = page
        await page.route("**", self._serve)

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

    def give_up(self, waited: float) -> None:
        """On a page that never became quiet. A request that has been open for long failed; a fresh one is polling."""
        for since, url in self._waiting.values():
            if time.monotonic() - since > waited / 2:
                self._failure = Reply(url, Outcome.TIMEOUT, f"no response within {waited:.0f} s")

    def result(self, html: str) -> Rendered:
        url, body = self._reply.url, html.encode(errors="replace")
        if len(body) > MAX_PAGE_BYTES:
            return Reply(url, Outcome.TOO_LARGE, "over 32 MB once rendered"), None
        rendered = replace(self._reply, body=body, rendered=True)
        document = document_of(self._resources.run.config, rendered)
        if self._own_failure and document and _is_apology(document):
            return self._failed_by(self._own_failure), None
        if self._failure and document and document.is_shell:
            return self._failed_by(self._failure), None
        return rendered, document

    def _failed_by(self, part: Reply) -> Reply:
        """A page that could not load its data has failed, and so keeps what the ledger knows of it."""
        return Reply(self._reply.url, part.outcome, f"{part.url} failed: {part.detail}")

    async def _serve(self, route: "Route") -> None:
        from playwright.async_api import Error

        with suppress(Error):  # the page has been closed meanwhile
            request, url = route.request, absolute(route.request.url)
            self._requests += 1
            if self._requests == 1:
                await _fulfil(route, self._reply, self._served.encoding)
            elif request.is_navigation_request() and self._page and request.frame == self._page.main_frame:
                await route.fulfill(status=204)  # on which a browser stays where it is
                if url and url != self._reply.url:
                    self._destination = self._destination or url
                    self.has_left.set()
            elif url is None or request.resource_type not in _NEEDED or self._requests > MOST_REQUESTS:
                await route.abort()
            else:
                await self._load(route, url)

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
        if reply.outcome in _FAILED and request.resource_type != "stylesheet":
            self._failure = reply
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
