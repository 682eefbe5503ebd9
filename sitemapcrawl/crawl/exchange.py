"""The frontier's one transaction with the ledger: results go in, and leases come out."""

import time
from typing import NamedTuple

from sitemapcrawl.content.cuts import Cuts
from sitemapcrawl.crawl.recorder import Recorder
from sitemapcrawl.crawl.run import Run
from sitemapcrawl.crawl.sharing import Share
from sitemapcrawl.errors import Interrupted, JobError
from sitemapcrawl.items import Lease, Page
from sitemapcrawl.ledger import queue, runs, workers
from sitemapcrawl.web.site import Site

SYNC_INTERVAL = 0.25
MAX_LEASES = 500


class Handover(NamedTuple):
    """What the frontier brings to a sync."""

    results: list[Page]
    returned: list[int]  # leases that go back to the queue
    in_stock: int = 0  # leases that it has yet to start
    in_flight: int = 0
    is_idle: bool = True  # it holds no other lease
    is_out_of_time: bool = False
    is_leaving: bool = False


class Supply(NamedTuple):
    leases: list[Lease]
    is_exhausted: bool = False  # no worker has anything left to do
    limit_reached: str | None = None


class Exchange:
    def __init__(self, run: Run) -> None:
        self.share = Share(run)
        self._run, self._recorder = run, Recorder(run)
        self._revision = -1
        self._may_have_lost_leases = False
        self._synced_at = self._shared_at = self._counted_at = self._count_interval = 0.0
        self._recorded, self._waiting, self._rate = 0, 0, 0.0  # of the whole run
        run.db.on_rollback.append(self._after_rollback)

    def __str__(self) -> str:
        by = f" by {self.share.workers} workers" if self.share.workers > 1 else ""
        return f"{self._recorded:,} URLs done{by}, {self._waiting:,} waiting, {self._rate:,.0f} a second"

    def _after_rollback(self) -> None:
        """A cut may not have reached the ledger. A commit whose reply was lost may have left leases there."""
        self._revision, self._may_have_lost_leases = -1, True

    def sync(self, handover: Handover) -> Supply:
        db = self._run.db
        supply = db.transact(lambda: self._exchange(handover))
        self._synced_at = time.monotonic()
        if self.share.owner_is_silent and not handover.is_leaving and db.lock():
            raise Interrupted("The process that started the run has gone.")
        return supply

    def _exchange(self, handover: Handover) -> Supply:
        run, db, now, results = self._run, self._run.db, time.monotonic(), handover.results
        state = runs.check_in(db, run.id, sum(page.requested for page in results), len(results))
        if state.state != runs.CRAWLING or (state.phase == runs.SETTLING and not run.is_owner):
            return Supply([], is_exhausted=True)
        if run.is_owner and state.owner != run.worker:
            raise JobError("Another process has taken over this run.")
        if state.revision != self._revision:
            self._catch_up(state.revision)
        if results:
            self._recorder.record(results, int(time.time()))
        if handover.returned:
            queue.give_back(db, handover.returned)
        self._count(state.recorded, now)
        if handover.is_leaving:
            workers.dismiss(db, [run.worker])
            return Supply([])
        if now > self._shared_at + SYNC_INTERVAL / 3 or self.share.has_news:
            self.share.update(state.owner, handover.in_flight)
            self._shared_at = now
        return self._lease(handover, state.requested, now) if state.phase == runs.FETCHING else Supply([])

    def _catch_up(self, revision: int) -> None:
        run = self._run
        context = runs.get(run.db, run.id).context
        if context and not run.is_owner and (site := Site(**context)) != run.site:
            run.live.adopt(site)
        run.live.cuts = Cuts(runs.cuts_of(run.db, run.id))
        self._revision = revision
        self._shared_at = 0.0  # a Crawl-delay changes the shares, before anything is leased

    def _lease(self, handover: Handover, requested: int, now: float) -> Supply:
        run, db, slots = self._run, self._run.db, self.share.slots
        if self._may_have_lost_leases and handover.is_idle:
            queue.give_back_all(db, run.worker)
        # Enough to last until the next sync but one. More would keep work from the other workers.
        rate = len(handover.results) / max(now - self._synced_at, 0.001)
        wanted = min(MAX_LEASES, max(2 * slots, int(rate * SYNC_INTERVAL * 1.5))) - handover.in_stock
        allowance = None if run.options.max_pages is None else run.options.max_pages - requested
        if allowance is not None:
            wanted = min(wanted, allowance - queue.count_leased(db))
        leases = queue.lease(db, run.worker, wanted) if wanted > 0 and slots and not handover.is_out_of_time else []
        if leases or not run.is_owner or not handover.is_idle:
            return Supply(leases)
        is_used_up = allowance is not None and allowance <= 0
        limit = "max_pages" if is_used_up else "max_time" if handover.is_out_of_time else None
        return Supply([], limit is not None or queue.is_empty(db), limit)

    def _count(self, recorded: int, now: float) -> None:
        if now < self._counted_at + self._count_interval:
            return
        db, began = self._run.db, time.monotonic()
        if recorded != self._recorded:
            runs.amend(db, self._run.id, progressed=int(time.time()))
        self._rate = (recorded - self._recorded) / (now - self._counted_at) if self._counted_at else 0.0
        self._recorded, self._waiting, self._counted_at = recorded, queue.count_waiting(db), now
        self._count_interval = max(1.0, 200 * (time.monotonic() - began))  # counting a long queue takes time
