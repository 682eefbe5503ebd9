"""This process's part of the queue: the leases that it holds, and the results that it has yet to write."""

import time
from collections import deque

from sitemapcrawl.crawl.crew import Crew
from sitemapcrawl.crawl.recorder import Recorder
from sitemapcrawl.crawl.run import Run
from sitemapcrawl.errors import Interrupted, JobError
from sitemapcrawl.items import Lease, Page
from sitemapcrawl.ledger import crew, frontier, runs
from sitemapcrawl.outcomes import RETRIED
from sitemapcrawl.web.site import Site
from sitemapcrawl.web.traps import Cuts

SYNC_INTERVAL = 0.25
MOST_LEASES = 500
MOST_OPEN = 2_000  # bounds the requests that wait to be tried again
MOST_OPEN_WHEN_RENDERING = 32  # and the pages that wait for the browser


class Frontier:
    def __init__(self, run: Run) -> None:
        self.leases: deque[Lease] = deque()  # not yet started
        self.crew = Crew(run)
        self.recorded = self.waiting = 0  # of the whole run, for the progress line
        self.own_results = 0
        self.is_exhausted = False  # no worker has anything left to do
        self.is_out_of_time = False
        self.limit_reached: str | None = None
        self.synced_at = 0.0
        self._run = run
        self._most_open = MOST_OPEN if run.options.render == "off" else MOST_OPEN_WHEN_RENDERING
        self._recorder = Recorder(run)
        self._open: set[int] = set()  # started, and with no result yet
        self._results: list[Page] = []
        self._returned: list[int] = []
        self._revision = -1
        self._met_crew_at = self._counted_at = 0.0
        self._count_again_after = self._rate = 0.0
        self._may_have_lost_leases = False
        run.db.on_rollback.append(self._doubt)

    def _doubt(self) -> None:
        """A cut may not have reached the ledger. And a commit whose answer was lost may have left leases there."""
        self._revision, self._may_have_lost_leases = -1, True

    def take(self) -> Lease | None:
        if not self.leases or len(self._open) >= self._most_open or self.is_out_of_time:
            return None
        lease = self.leases.popleft()
        self._open.add(lease.id)
        return lease

    def finish(self, page: Page) -> None:
        if page.lease.id not in self._open:
            return  # a later pipeline failed on a page that has its result
        self._open.remove(page.lease.id)
        if page.outcome in RETRIED:
            self._run.outage.hold(page, time.time())
        else:
            self._results.append(page)

    def __str__(self) -> str:
        workers = f" by {self.crew.size} workers" if self.crew.size > 1 else ""
        return f"{self.recorded:,} URLs done{workers}, {self.waiting:,} waiting, {self._rate:,.0f} a second"

    def run_out_of_time(self) -> None:
        self.is_out_of_time = True

    def leave(self) -> None:
        """Keeps what has been fetched, and frees the other leases."""
        if self.synced_at:
            self.sync(0, leaving=True)

    def give_back(self, lease: Lease) -> None:
        self._open.discard(lease.id)
        self._returned.append(lease.id)

    def accept_failures(self) -> None:
        self._results += self._run.outage.release(everything=True)

    def retry_failures(self) -> None:
        self.leases.extend(page.lease for page in self._run.outage.release(everything=True))

    @property
    def is_idle(self) -> bool:
        return not self._open and not self.leases

    @property
    def wants_sync(self) -> bool:
        """Results are written at once when the leases run dry, since they may hold the next URLs."""
        return (bool(self._results) and not self.leases) or self.crew.has_news

    def sync(self, under_way: int, *, leaving: bool = False) -> None:
        """Writes the results and takes new leases, in one transaction."""
        run = self._run
        self._results += run.outage.release()
        if leaving or self.is_out_of_time or not run.slots:
            self._returned += [lease.id for lease in self.leases]
            self.leases.clear()
        self.leases += run.db.transact(lambda: self._exchange(under_way, leaving))
        self.own_results += len(self._results)
        self._results, self._returned = [], []
        self.synced_at = time.monotonic()
        if self.crew.owner_is_silent and not leaving and run.db.lock():
            raise Interrupted("The process that started the run has gone.")

    def _exchange(self, under_way: int, leaving: bool) -> list[Lease]:
        run, db, now = self._run, self._run.db, time.monotonic()
        state = runs.check_in(db, run.id, sum(page.requested for page in self._results), len(self._results))
        if state.state != runs.CRAWLING or (state.phase == runs.SETTLING and not run.is_owner):
            self.is_exhausted = True
            return []
        if run.is_owner and state.owner != run.worker:
            raise JobError("Another process has taken over this run.")
        if state.revision != self._revision:
            self._catch_up(state.revision)
        if self._results:
            self._recorder.record(self._results)
        if self._returned:
            frontier.give_back(db, self._returned)
        self._keep_count(state.recorded)
        if leaving:
            crew.dismiss(db, [run.worker])
            return []
        if now > self._met_crew_at + SYNC_INTERVAL / 3 or self.crew.has_news:
            self.crew.meet(state.owner, under_way)
            self._met_crew_at = now
        return self._lease(state.requested, now) if state.phase == runs.FETCHING else []

    def _catch_up(self, revision: int) -> None:
        run = self._run
        context = runs.get(run.db, run.id).context
        if context and not run.is_owner and (site := Site(**context)) != getattr(run, "site", None):
            run.move_in(site)
        run.cuts = Cuts(runs.cuts_of(run.db, run.id))
        self._revision = revision
        self._met_crew_at = 0.0  # a Crawl-delay changes the shares, before anything is leased

    def _lease(self, requested: int, now: float) -> list[Lease]:
        run, db = self._run, self._run.db
        if self._may_have_lost_leases and self.is_idle and not run.outage:
            frontier.give_back_all(db, run.worker)
        # Enough to last until the next sync but one. More would keep work from the other workers.
        rate = len(self._results) / max(now - self.synced_at, 0.001)
        wanted = min(MOST_LEASES, max(2 * run.slots, int(rate * SYNC_INTERVAL * 1.5))) - len(self.leases)
        allowance = None if run.options.max_pages is None else run.options.max_pages - requested
        if allowance is not None:
            wanted = min(wanted, allowance - frontier.count_leased(db))
        leases = frontier.lease(db, run.worker, wanted) if wanted > 0 and run.slots and not self.is_out_of_time else []

        if run.is_owner and not leases and self.is_idle and not run.outage:
            if allowance is not None and allowance <= 0:
                self.limit_reached = "max_pages"
            elif self.is_out_of_time:
                self.limit_reached = "max_time"
            self.is_exhausted = self.limit_reached is not None or frontier.is_empty(db)
        return leases

    def _keep_count(self, recorded: int) -> None:
        now = time.monotonic()
        if now < self._counted_at + self._count_again_after:
            return
        if recorded != self.recorded:
            runs.amend(self._run.db, self._run.id, progressed=int(time.time()))
        self._rate = (recorded - self.recorded) / (now - self._counted_at) if self._counted_at else 0.0
        self.recorded, self.waiting, self._counted_at = recorded, frontier.count_waiting(self._run.db), now
        self._count_again_after = max(1.0, 200 * (time.monotonic() - now))  # counting a long queue takes time
