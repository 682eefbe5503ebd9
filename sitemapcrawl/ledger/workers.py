"""The workers of a run, and the pace that they share."""

import secrets
from collections.abc import Collection

from sqlalchemy import bindparam, delete, select, update

from sitemapcrawl.ledger.database import AnyRow, Database, among
from sitemapcrawl.ledger.schema import queue, runs, workers
from sitemapcrawl.web.pace import PaceState

_all = select(workers).order_by(workers.c.id)
_pace = select(runs.c.pace).where(runs.c.id == bindparam("run"))


def new_id() -> int:
    return 1 + secrets.randbelow(2**31 - 1)


def all_of(db: Database) -> list[AnyRow]:
    return list(db.execute(_all))


def report(db: Database, worker: int, beat: int, slots: int) -> None:
    db.put(workers, ("id", "beat", "slots"), [(worker, beat, slots)])


def dismiss(db: Database, gone: Collection[int]) -> None:
    """Their leases go back to the queue."""
    db.execute(delete(workers).where(among(workers.c.id)), ids=gone)
    db.execute(update(queue).where(among(queue.c.worker)).values(worker=0), ids=gone)


def shared_pace(db: Database, run: int) -> PaceState | None:
    stored = db.execute(_pace, run=run).scalar()
    return PaceState(*stored) if stored else None
