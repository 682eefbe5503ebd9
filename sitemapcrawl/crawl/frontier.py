"""The one owner of this process's leases.

A lease is *in stock* until it is taken, then *open* until it has a result. While open, it may be *deferred* to wait
for a retry. A failure is *held* until the site is seen to be up, and any other result waits for the next sync.
"""

import asyncio
import heapq
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from typing import Generic, Protocol, TypeVar

from sitemapcrawl.crawl.exchange import SYNC_INTERVAL, Exchange, Handover, Supply
from sitemapcrawl.crawl.run import Run
from sitemapcrawl.download.reply import AuxiliaryRequest, Reply
from sitemapcrawl.errors import Interrupted
from sitemapcrawl.items import Lease, Page
from sitemapcrawl.outcomes import RETRIED, Outcome

MAX_OPEN = 2_000  # bounds the requests that wait for a retry
MAX_OPEN_WHEN_RENDERING = 32  # and the pages that wait for the browser
IDLE_SYNC_INTERVAL = 0.03  # while other workers may be about to find something

R = TypeVar("R")  # a request, of which the frontier needs to know nothing


class Engine(Protocol):
    """What the frontier needs of Scrapy."""

    @property
    def in_flight(self) -> int: ...

    @property
    def is_idle(self) -> bool: ...

    def wake(self) -> None: ...

    async def fetch(self, request: AuxiliaryRequest) -> Reply: ...


class Frontier(Generic[R]):
    def __init__(self, run: Run, clock: Callable[[], float]) -> None:
        self.own_results = 0
        self.is_crawling = False
        self._run, self._clock, self._pace, self._outage = run, clock, run.live.pace, run.live.outage
        self._exchange = Exchange(run)
        self._max_open = MAX_OPEN if run.options.render == "off" else MAX_OPEN_WHEN_RENDERING
        self._stock: deque[Lease] = deque()
        self._open: dict[int, Lease] = {}
        self._deferred: list[tuple[float, int, Lease, R]] = []  # a heap, by the time when each is due
        self._auxiliary: list[tuple[float, int, R]] = []  # likewise
        self._results: list[Page] = []
        self._order = count()
        self._news = asyncio.Event()
        self._is_out_of_time = self._site_is_down = False

    def __str__(self) -> str:
        if self._site_is_down:
            return f"{self._exchange}; paused, since the site does not respond"
        pause = self._pace.wait(self._clock())
        return f"{self._exchange}; the site asks for a pause of {pause:.0f} s" if pause > 2 else str(self._exchange)

    def defer(self, request: R, lease: Lease | None, not_before: float = 0) -> None:
        """Takes a retry, or an auxiliary request, which has no lease."""
        if lease:
            heapq.heappush(self._deferred, (not_before, next(self._order), lease, request))
        else:
            heapq.heappush(self._auxiliary, (not_before, next(self._order), request))
        self._note_news()

    def take(self, in_flight: int) -> Lease | R | None:
        """The next thing that the pace allows: an auxiliary request, a retry or a new lease."""
        now, slots = self._clock(), self._exchange.share.slots
        if (in_flight and in_flight >= slots) or self._pace.wait(now) > 0:
            return None
        if self._auxiliary and self._auxiliary[0][0] <= now:
            return heapq.heappop(self._auxiliary)[2]
        if not self.is_crawling or not slots or self._outage.is_suspected:
            return None
        if self._deferred and self._deferred[0][0] <= now:
            return heapq.heappop(self._deferred)[3]
        if not self._stock or len(self._open) >= self._max_open or self._is_out_of_time:
            if self._results and not self._stock:
                self._news.set()
            return None
        lease = self._stock.popleft()
        self._open[lease.id] = lease
        return lease

    def seconds_to_wait(self) -> float | None:
        """How long until time alone lets `take` return more."""
        now = self._clock()
        waits = (self._pace.wait(now), *(heap[0][0] - now for heap in (self._auxiliary, self._deferred) if heap))
        return min((wait for wait in waits if wait > 0), default=None)

    def finish(self, page: Page) -> None:
        if self._open.pop(page.lease.id, None) is None:
            return  # it has its result already
        if page.outcome in RETRIED:
            self._outage.hold(page, self._clock())
        else:
            self._results.append(page)
        self._note_news()

    def run_out_of_time(self) -> None:
        self._is_out_of_time = True

    @property
    def has_auxiliary_requests(self) -> bool:
        return bool(self._auxiliary)

    @property
    def _is_idle(self) -> bool:
        return not self._open and not self._stock

    @property
    def _doubts_site(self) -> bool:
        return self._outage.is_suspected or (bool(self._outage) and self._is_idle)

    def _note_news(self) -> None:
        """Results are written at once when the stock runs out, since they may hold the next URLs."""
        if (self._results and not self._stock) or self._exchange.share.has_news or self._doubts_site:
            self._news.set()

    def sync(self, in_flight: int = 0, *, leaving: bool = False) -> Supply:
        """Writes the results and takes new leases. A process that leaves frees its other leases."""
        self._results += self._outage.release()
        returned = []
        if leaving or self._is_out_of_time or not self._exchange.share.slots:
            returned = [self._open.pop(lease.id).id for _, _, lease, _ in self._deferred]
            returned += [lease.id for lease in self._stock]
            self._deferred, self._stock = [], deque()
        is_idle = self._is_idle and not self._outage
        supply = self._exchange.sync(
            Handover(self._results, returned, len(self._stock), in_flight, is_idle, self._is_out_of_time, leaving)
        )
        self.own_results += len(self._results)
        self._results = []
        self._stock += supply.leases
        return supply

    async def drain(self, engine: Engine) -> str | None:
        """Crawls until no worker has anything left to fetch. Returns the option that stopped it first, if one did."""
        probe: asyncio.Task[None] | None = None
        interval, self.is_crawling = IDLE_SYNC_INTERVAL, True
        try:
            while True:
                if engine.is_idle and not self._auxiliary:
                    self._drop_lost_leases()
                probe = self._watch_site(engine, probe)
                self._news.clear()
                if (supply := self.sync(engine.in_flight)).is_exhausted:
                    return supply.limit_reached
                engine.wake()
                interval = min(SYNC_INTERVAL, interval * 1.2) if self._is_idle else IDLE_SYNC_INTERVAL
                with suppress(TimeoutError):
                    async with asyncio.timeout(interval if self._is_idle else SYNC_INTERVAL):
                        await self._news.wait()
        finally:
            self.is_crawling = False
            if probe:
                probe.cancel()

    def _drop_lost_leases(self) -> None:
        """A user's middleware may swallow a request or an item without a word."""
        if len(self._open) > len(self._deferred):
            for id in self._open.keys() - {lease.id for _, _, lease, _ in self._deferred}:
                url = self._run.site.scope.url(self._open[id].path)
                self.finish(Page(url, self._open[id], Outcome.DROPPED, detail="a middleware gave no result for it"))

    def _watch_site(self, engine: Engine, probe: "asyncio.Task[None] | None") -> "asyncio.Task[None] | None":
        """Failures count against their pages only if the start page still responds. Otherwise they are retried."""
        if probe is None:
            if not self._doubts_site:
                return None
            if self._outage.is_suspected or not self._outage.holds_only_page_errors:
                probe = asyncio.create_task(self._wait_for_site(engine))
                probe.add_done_callback(lambda _: self._news.set())
                return probe
            is_up = True
        elif probe.done():
            probe.result()
            is_up = not self._site_is_down
        elif not self._is_out_of_time:
            return probe
        elif self._site_is_down:
            raise Interrupted("The site has stopped responding, and `max_time` has run out.")
        else:  # a Retry-After may hold the probe back for minutes
            probe.cancel()
            is_up = False
        held = self._outage.release(everything=True)
        if is_up:
            self._results += held
        else:
            self._stock.extend(page.lease for page in held)
        self._pace.forgive()
        self._outage.failures_in_a_row, self._site_is_down = 0, False
        return None

    async def _wait_for_site(self, engine: Engine) -> None:
        site, deadline, pause = self._run.site, None, 0.5
        request = AuxiliaryRequest(site.scope.url(site.start), retry=False)
        while (reply := await engine.fetch(request)).outcome in RETRIED:
            self._site_is_down, now = True, self._clock()
            deadline = deadline or max(now, self._pace.paused_until) + self._run.options.max_pause
            if now >= deadline:
                raise Interrupted(f"The site has stopped responding ({reply.detail}).")
            await asyncio.sleep(min(pause := pause * 1.5, 30, deadline - now))
