"""Keeping the sum of all workers within the run's pace."""

import time

from sitemapcrawl.crawl.run import Run
from sitemapcrawl.ledger import crew, runs
from sitemapcrawl.web.pace import PaceState

LEASE_SECONDS = 15.0


def fair_share(limit: int, gap: float, place: int, workers: int) -> int:
    """A gap between requests is kept by one process, the first, so that no two clocks need agree."""
    if gap:
        return 0 if place else limit
    return limit // workers + (place < limit % workers)


class Crew:
    def __init__(self, run: Run) -> None:
        self._run = run
        self._beat = 0
        self._met_at = time.monotonic()
        self._silences: dict[int, tuple[int, float]] = {}  # by worker: its last beat, and seconds since
        self._agreed: PaceState | None = None
        self.size = 1
        self.owner_is_silent = False
        self._owes_slots = False  # it had more requests under way than its share, and another worker waits for them

    @property
    def has_news(self) -> bool:
        """Whether the other workers should hear from this one at once."""
        return self.size > 1 and (self._run.pace.strained or self._owes_slots)

    def meet(self, owner: int, under_way: int) -> None:
        """Inside a transaction that holds the run's row."""
        run, db = self._run, self._run.db
        others = {row.id: row for row in crew.roll(db) if row.id != run.worker}
        silent = self._silent({owner: -1} | {id: row.beat for id, row in others.items()}) - {run.worker}
        self.owner_is_silent = owner in silent
        if dead := silent - {owner}:
            crew.dismiss(db, dead)
        members = sorted({owner, run.worker, *others} - dead, key=lambda worker: (worker != owner, worker))
        self.size = len(members)

        if self.size > 1:
            self._share_pace()
            limit = int(run.pace.limit)
            free = limit - sum(row.slots for id, row in others.items() if id not in dead)
            run.share = max(0, min(free, fair_share(limit, run.pace.gap, members.index(run.worker), self.size)))
        else:
            run.share = None
        run.pace.strained = False
        self._owes_slots = under_way > run.slots > 0
        self._beat += 1
        crew.report(db, run.worker, self._beat, max(run.slots, under_way))

    def _share_pace(self) -> None:
        run = self._run
        shared = crew.shared_pace(run.db, run.id)
        if shared and shared != self._agreed:
            run.pace.adopt(shared)
        self._agreed = run.pace.state if shared or run.is_owner else None
        if self._agreed != shared:
            runs.amend(run.db, run.id, pace=self._agreed)

    def _silent(self, beats: dict[int, int]) -> set[int]:
        """Counts only time in which this worker could itself reach the ledger."""
        now = time.monotonic()
        passed, self._met_at = min(1.0, now - self._met_at), now
        before = self._silences
        self._silences = {
            worker: (beat, before[worker][1] + passed if before.get(worker, (None,))[0] == beat else 0.0)
            for worker, beat in beats.items()
        }
        return {worker for worker, (_, seconds) in self._silences.items() if seconds > LEASE_SECONDS}
