"""Leases URLs from the ledger, and lets each request go when the run's pace allows."""

import asyncio
import heapq
import time
from collections import deque
from contextlib import suppress
from itertools import count

from scrapy import Request
from scrapy.core.scheduler import BaseScheduler

from sitemapcrawl.component import Component
from sitemapcrawl.crawl.frontier import SYNC_INTERVAL
from sitemapcrawl.errors import Interrupted
from sitemapcrawl.outcomes import RETRIED

# Crawling a request is the engine's one public way of being told to ask the scheduler again.
_WAKE_UP = Request("data:,")
IDLE_SYNC_INTERVAL = 0.03  # while other workers may be about to find something


class LedgerScheduler(Component, BaseScheduler):
    def setup(self) -> None:
        self._errands: deque[Request] = deque()  # robots.txt, sitemaps and probes, which have no lease
        self._later: list[tuple[float, int, Request]] = []
        self._order = count()
        self._alarm: asyncio.TimerHandle | None = None
        self._ticker: asyncio.TimerHandle | None = None
        self._news = asyncio.Event()
        self._error: Exception | None = None
        self._idle_ticks = 0
        self.is_waiting_for_site = False

    def has_pending_requests(self) -> bool:
        """The spider's `start` keeps the engine open for as long as the run lasts."""
        return False

    def enqueue_request(self, request: Request) -> bool:
        if "not_before" in request.meta:
            heapq.heappush(self._later, (request.meta.pop("not_before"), next(self._order), request))
        elif "lease" in request.meta:
            heapq.heappush(self._later, (0, next(self._order), request))
        elif request is not _WAKE_UP:
            self._errands.append(request)
        return True

    def next_request(self) -> Request | None:
        if not (self._errands or self._later or self._ticker):
            return None
        if self._ticker and self.spider.frontier.wants_sync:
            self._sync()
        now = time.time()
        if (wait := self.run.pace.wait(now)) > 0:
            self._wake_in(wait)
            return None
        request = self._errands.popleft() if self._errands else self._retry(now) or self._new_request()
        if request:
            self.run.pace.started(now)
        return request

    @property
    def _may_crawl(self) -> bool:
        return bool(self._ticker and self.run.slots) and not self.run.outage.is_suspected

    def _retry(self, now: float) -> Request | None:
        if not self._later or ("lease" in self._later[0][2].meta and not self._may_crawl):
            return None
        if (due := self._later[0][0]) > now:
            self._wake_in(due - now)
            return None
        return heapq.heappop(self._later)[2]

    def _new_request(self) -> Request | None:
        lease = self.spider.frontier.take() if self._may_crawl else None
        if lease is None and self._needs_probe:
            self._news.set()
        return lease and self.spider.request_for(lease)

    @property
    def _needs_probe(self) -> bool:
        outage = self.run.outage
        return bool(self._ticker) and (outage.is_suspected or (bool(outage) and self.spider.frontier.is_idle))

    async def drain(self) -> None:
        """Crawls until no worker has anything left to fetch, or a limit is reached."""
        frontier = self.spider.frontier
        frontier.is_exhausted = False
        self._tick()
        try:
            while not frontier.is_exhausted:
                if self._error:
                    raise self._error
                if self._needs_probe:
                    await self._wait_for_site()
                    self._sync()
                    self._wake()
                else:
                    await self._news.wait()
                    self._news.clear()
        finally:
            self._stop_ticking()

    async def _wait_for_site(self) -> None:
        """Failures count against their pages only if the start page still answers. Else they are tried again."""
        run, frontier = self.run, self.spider.frontier
        is_plain = run.outage.holds_only_page_errors and not run.outage.is_suspected
        if (is_plain or await self._answers_in_time()) and not self.is_waiting_for_site:
            frontier.accept_failures()
        else:
            frontier.retry_failures()
        run.pace.forgive()
        run.outage.failures_in_a_row, self.is_waiting_for_site = 0, False

    async def _answers_in_time(self) -> bool:
        """False if `max_time` comes before the first answer, which a Retry-After may hold back for minutes."""
        probe = asyncio.create_task(self._probe())
        try:
            while not (probe.done() or self._error or self.spider.frontier.is_out_of_time):
                await asyncio.wait([probe], timeout=SYNC_INTERVAL)
            if self._error:
                raise self._error
            if probe.done():
                probe.result()
            elif self.is_waiting_for_site:
                raise Interrupted("The site has stopped answering, and `max_time` has run out.")
            return probe.done()
        finally:
            probe.cancel()

    async def _probe(self) -> None:
        run, deadline, pause = self.run, None, 0.5
        start = run.site.scope.url(run.site.start)
        while (answer := await self.spider.fetch(start, dont_retry=True)).outcome in RETRIED:
            self.is_waiting_for_site = True
            deadline = deadline or max(time.time(), run.pace.paused_until) + run.options.max_pause
            if time.time() >= deadline:
                raise Interrupted(f"The site has stopped answering ({answer.detail}).")
            await asyncio.sleep(min(pause := pause * 1.5, 30, deadline - time.time()))

    def _tick(self) -> None:
        frontier = self.spider.frontier
        self._idle_ticks = self._idle_ticks + 1 if frontier.is_idle else 0
        interval = (
            min(SYNC_INTERVAL, IDLE_SYNC_INTERVAL * 1.2**self._idle_ticks)
            if 0 < self._idle_ticks < 20
            else SYNC_INTERVAL
        )
        self._ticker = asyncio.get_running_loop().call_later(interval, self._tick)
        if time.monotonic() - frontier.synced_at >= interval / 2 or not frontier.leases:
            self._sync()
        self._wake()

    def _sync(self) -> None:
        frontier = self.spider.frontier
        if frontier.is_out_of_time or not self.run.slots:
            self._give_back_retries()
        try:
            frontier.sync(len(self.crawler.engine.downloader.active))
        except Exception as error:  # the engine would only log it, and ask again for ever
            self._error = error
            self._stop_ticking()
        if self._error or frontier.is_exhausted or self._needs_probe:
            self._news.set()

    def _give_back_retries(self) -> None:
        for *_, request in self._later:
            if "lease" in request.meta:
                self.spider.frontier.give_back(request.meta["lease"])
        self._later = sorted(each for each in self._later if "lease" not in each[2].meta)

    def _stop_ticking(self) -> None:
        if self._ticker:
            self._ticker.cancel()
            self._ticker = None

    def _wake_in(self, seconds: float) -> None:
        if self._alarm:
            self._alarm.cancel()
        self._alarm = asyncio.get_running_loop().call_later(max(seconds, 0.001), self._wake)

    def _wake(self) -> None:
        with suppress(RuntimeError):  # the spider is closing
            self.crawler.engine.crawl(_WAKE_UP)
