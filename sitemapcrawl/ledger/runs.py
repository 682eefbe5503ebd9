"""Runs: beginning, resuming, sharing and ending them."""

from collections.abc import Iterable
from typing import Any

from sqlalchemy import bindparam, case, delete, exists, func, insert, select, update

from sitemapcrawl.content.cuts import Cut
from sitemapcrawl.errors import JobError
from sitemapcrawl.ledger.database import AnyRow, Database
from sitemapcrawl.ledger.schema import cuts, queue, runs, workers
from sitemapcrawl.web.dates import DAY

CRAWLING, REFUSED, PUBLISHED = "crawling", "refused", "published"
OPENING, FETCHING, SETTLING, SETTLED = "opening", "fetching", "settling", "settled"
SHORT_PAUSE, RESUMABLE_FOR = 3600, 7 * DAY
RUNS_KEPT = 400

_this = runs.c.id == bindparam("run")
_check_in = (
    update(runs)
    .where(_this)
    .values(requested=runs.c.requested + bindparam("more_requested"), recorded=runs.c.recorded + bindparam("more"))
    .returning(runs.c.state, runs.c.phase, runs.c.owner, runs.c.revision, runs.c.requested, runs.c.recorded)
)


def begin(db: Database, worker: int, resume_key: str, options: dict[str, Any], now: int, *, fresh: bool) -> AnyRow:
    """Resumes the unfinished run if it had the same resume_key, else starts one. The caller holds the ledger's lock."""
    last = unfinished(db)
    resumes = last and not fresh and last.resume_key == resume_key and _is_recent(db, last, now)
    db.execute(delete(workers))
    if last and (resumes or last.owner == worker):
        db.execute(update(queue).where(queue.c.worker > 0).values(worker=0))
        amend(db, last.id, owner=worker, phase=OPENING, options=options)
        return get(db, last.id)
    if last:
        amend(db, last.id, state=REFUSED, summary={"result": "abandoned", "message": "A later run took its place."})
    db.execute(delete(queue))
    number = (db.execute(select(func.max(runs.c.id))).scalar() or 0) + 1
    values = {"resume_key": resume_key, "owner": worker, "started": now, "progressed": now, "options": options}
    db.execute(insert(runs).values(id=number, state=CRAWLING, phase=OPENING, **values))
    return get(db, number)


def _is_recent(db: Database, run: AnyRow, now: int) -> bool:
    """Whether what it saw is fit to publish. A long crawl's pages are old in any case, so it may pause for longer."""
    has_work = db.execute(select(exists().select_from(queue))).scalar()
    crawled_for = min(RESUMABLE_FOR, run.progressed - run.started) if has_work else 0
    return bool(now - run.progressed <= max(SHORT_PAUSE, crawled_for))


def last_full_publication(published: AnyRow) -> int:
    """When a run without `only` last published, as of this one."""
    return int(published.summary.get("last_full", published.progressed))


def get(db: Database, run: int) -> AnyRow:
    return db.execute(select(runs).where(_this), run=run).one()


def unfinished(db: Database) -> AnyRow | None:
    return next(iter(recent(db, 1, CRAWLING)), None)


def last_published(db: Database) -> AnyRow | None:
    return next(iter(recent(db, 1, PUBLISHED)), None)


def last_settled(db: Database) -> AnyRow | None:
    """The run whose verdicts are stored."""
    query = select(runs).where(runs.c.phase == SETTLED).order_by(runs.c.id.desc()).limit(1)
    return db.execute(query).first()


def last_options(db: Database) -> dict[str, Any] | None:
    """This reads a ledger of any format."""
    return db.execute(select(runs.c.options).order_by(runs.c.id.desc()).limit(1)).scalar()


def recent(db: Database, count: int, state: str | None = None) -> list[AnyRow]:
    """The newest first."""
    query = select(runs).order_by(runs.c.id.desc()).limit(count)
    return list(db.execute(query.where(runs.c.state == state) if state else query))


def amend(db: Database, run: int, **values: Any) -> None:
    db.execute(update(runs).where(runs.c.id == run).values(**values))


def check_in(db: Database, run: int, requested: int = 0, recorded: int = 0) -> AnyRow:
    """Counts a batch. It also locks the run's row, so that on PostgreSQL too one worker writes at a time."""
    return db.execute(_check_in, run=run, more_requested=requested, more=recorded).one()


def claim(db: Database, run: int, worker: int) -> None:
    """Makes sure, for the rest of the transaction, that the run is still this worker's to settle."""
    current = check_in(db, run)
    if current.owner != worker or current.state != CRAWLING:
        raise JobError("Another process has taken over this run, so this one publishes nothing.")


def share_context(db: Database, run: int, context: dict[str, Any]) -> None:
    amend(db, run, context=context, revision=runs.c.revision + 1)


def add_cuts(db: Database, run: int, new: Iterable[Cut]) -> None:
    db.put(cuts, ("run", "rule", "pattern", "parameter"), [(run, *cut) for cut in new])
    amend(db, run, revision=runs.c.revision + 1)


def cuts_of(db: Database, run: int) -> list[Cut]:
    query = select(cuts.c.rule, cuts.c.pattern, cuts.c.parameter).where(cuts.c.run == run)
    return sorted(Cut(*row) for row in db.execute(query))


def end(db: Database, run: int, state: str, summary: dict[str, Any], now: int) -> None:
    phase = case((runs.c.phase == SETTLING, SETTLED), else_=runs.c.phase)
    amend(db, run, state=state, phase=phase, summary=summary, progressed=now)
    db.execute(delete(queue))
    db.execute(delete(workers))
    # Of all other runs, the summary is enough.
    kept = {run, *(each.id for each in (last_published(db), last_settled(db)) if each)}
    db.execute(delete(cuts).where(cuts.c.run.not_in(kept)))
    db.execute(update(runs).where(runs.c.id.not_in(kept), runs.c.context.is_not(None)).values(context=None))
    db.execute(delete(runs).where(runs.c.id <= run - RUNS_KEPT, runs.c.id.not_in(kept)))
