"""Keeping the sum of all workers within the run's pace."""

import time

from sitemapcrawl.crawl.run import Run
from sitemapcrawl.ledger import runs, workers
from sitemapcrawl.web.pace import PaceState

LEASE_SECONDS = 15.0


def fair_share(limit: int, gap: float, place: int, size: int) -> int:
    """A gap between requests is kept by one process, the first, so that no two clocks need agree."""
    if gap:
        return 0 if place else limit
    return limit // size + (place < limit % size)


class Share:
    """This worker's part of the run's concurrency."""

    def __init__(self, run: Run) -> None:
        self.workers = 1
        self.owner_is_silent = False
        self._run, self._pace = run, run.live.pace
        self._share: int | None = None if run.is_owner else 0  # None while there is no other worker
        self._beat = 0
        self._updated_at = time.monotonic()
        self._silences: dict[int, tuple[int, float]] = {}  # by worker: its last beat, and seconds since
        self._agreed: PaceState | None = None
        self._owes_slots = False  # it had more requests in flight than its share, and another worker waits for them

    @property
    def slots(self) -> int:
        """How many requests this process may have in flight."""
        limit = int(self._pace.limit)
        return limit if self._share is None else min(limit, self._share)

    @property
    def has_news(self) -> bool:
        """Whether the other workers should hear from this one at once."""
        return self.workers > 1 and (self._pace.strained or self._owes_slots)

    def update(self, owner: int, in_flight: int) -> None:
        """Runs inside a transaction that holds the run's row."""
        db, me, pace = self._run.db, self._run.worker, self._pace
        others = {row.id: row for row in workers.all_of(db) if row.id != me}
        silent = self._silent({owner: -1} | {id: row.beat for id, row in others.items()}) - {me}
        self.owner_is_silent = owner in silent
        if dead := silent - {owner}:
            workers.dismiss(db, dead)
        members = sorted({owner, me, *others} - dead, key=lambda worker: (worker != owner, worker))
        self.workers, self._share = len(members), None

        if self.workers > 1:
            self._exchange_pace()
            free = int(pace.limit) - sum(row.slots for id, row in others.items() if id not in dead)
            self._share = max(0, min(free, fair_share(int(pace.limit), pace.gap, members.index(me), self.workers)))
        pace.strained = False
        self._owes_slots = in_flight > self.slots > 0
        self._beat += 1
        workers.report(db, me, self._beat, max(self.slots, in_flight))

    def _exchange_pace(self) -> None:
        run = self._run
        shared = workers.shared_pace(run.db, run.id)
        if shared and shared != self._agreed:
            self._pace.adopt(shared)
        self._agreed = self._pace.state if shared or run.is_owner else None
        if self._agreed != shared:
            runs.amend(run.db, run.id, pace=self._agreed)

    def _silent(self, beats: dict[int, int]) -> set[int]:
        """Counts only the time in which this worker could itself reach the ledger."""
        now = time.monotonic()
        passed, self._updated_at = min(1.0, now - self._updated_at), now
        before = self._silences
        self._silences = {
            worker: (beat, before[worker][1] + passed if before.get(worker, (None,))[0] == beat else 0.0)
            for worker, beat in beats.items()
        }
        return {worker for worker, (_, seconds) in self._silences.items() if seconds > LEASE_SECONDS}
