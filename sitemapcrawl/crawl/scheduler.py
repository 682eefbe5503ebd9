"""Scrapy's scheduler, as a thin adapter between the engine and the frontier."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress

from scrapy import Request
from scrapy.core.scheduler import BaseScheduler
from scrapy.http import Response
from twisted.python.failure import Failure

from sitemapcrawl.crawl.component import Component
from sitemapcrawl.crawl.frontier import Frontier
from sitemapcrawl.download.handler import reply_of, reply_of_error
from sitemapcrawl.download.reply import AuxiliaryRequest, Reply
from sitemapcrawl.items import Lease, Page
from sitemapcrawl.outcomes import Outcome

# Crawling a request is the engine's one public way of being told to ask the scheduler again.
_WAKE_UP = Request("data:,")


class LedgerScheduler(Component, BaseScheduler):
    frontier: Frontier[Request] | None = None
    _alarm: asyncio.TimerHandle | None = None

    def attach(self, frontier: Frontier[Request], request_for: Callable[[Lease], Request | Page]) -> None:
        """`request_for` returns a Page where a rule decides without asking the site."""
        self.frontier, self._request_for = frontier, request_for

    def has_pending_requests(self) -> bool:
        return self.frontier is not None and self.frontier.is_crawling

    def enqueue_request(self, request: Request) -> bool:
        if self.frontier and request is not _WAKE_UP:
            self.frontier.defer(request, request.meta.get("lease"), request.meta.pop("not_before", 0))
        return self.frontier is not None

    def next_request(self) -> Request | None:
        if (frontier := self.frontier) is None:
            return None
        while taken := frontier.take(self.in_flight):
            request = self._request_for(taken) if isinstance(taken, Lease) else taken
            if isinstance(request, Request):
                self.run.live.pace.started(time.time())
                return request
            frontier.finish(request)
        if (seconds := frontier.seconds_to_wait()) is not None:
            if self._alarm:
                self._alarm.cancel()
            self._alarm = asyncio.get_running_loop().call_later(max(seconds, 0.001), self.wake)
        return None

    @property
    def in_flight(self) -> int:
        return len(self.crawler.engine.downloader.active)

    @property
    def is_idle(self) -> bool:
        slot = self.crawler.engine.scraper.slot
        return not self.in_flight and slot is not None and slot.is_idle()

    def wake(self) -> None:
        with suppress(RuntimeError):  # the spider is closing
            self.crawler.engine.crawl(_WAKE_UP)

    async def fetch(self, request: AuxiliaryRequest) -> Reply:
        """Sends one request outside the queue, at the run's pace and through its middlewares."""
        future: asyncio.Future[Reply] = asyncio.get_running_loop().create_future()

        def deliver(result: Response | Failure) -> None:
            if not future.done():
                is_failure = isinstance(result, Failure)
                future.set_result(reply_of_error(request.url, result.value) if is_failure else reply_of(result))  # type: ignore[union-attr, arg-type]

        meta = self.meta_for(request.cookies) | {"dont_retry": not request.retry, "dont_cache": not request.retry}
        meta["is_start"] = request.is_start
        meta |= {"read_limit": request.limit + 1, "html_only": False} if request.limit else {}
        meta |= {"download_timeout": request.timeout} if request.timeout else {}
        self.crawler.engine.crawl(
            Request(
                request.url, deliver, request.method, dict(request.headers), request.body, None, meta, errback=deliver
            )
        )
        while not (await asyncio.wait([future], timeout=1))[0]:
            if self.is_idle and not (self.frontier and self.frontier.has_auxiliary_requests):
                return Reply(request.url, Outcome.NETWORK_ERROR, "a middleware gave no result for it")
        return future.result()

    def meta_for(self, cookies: str | None) -> dict[str, object]:
        """What every request of a run carries. Redirects and errors are ours to see, whatever a user has added."""
        return {
            "connection": self.run.config.connection,
            "chain_cookies": cookies,
            "html_only": True,
            "verbatim_url": True,
            "handle_httpstatus_all": True,
            "dont_redirect": True,
        }
