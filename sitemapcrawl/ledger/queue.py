"""The queue and its leases."""

from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from sqlalchemy import Select, bindparam, case, delete, exists, func, insert, literal, select, update

from sitemapcrawl.items import Lease
from sitemapcrawl.ledger.database import AnyRow, Database, among
from sitemapcrawl.ledger.schema import due, entries, pages, queue, sources, urls

FIRST = -1  # a rank before all others


class Waiting(NamedTuple):
    """A row of the queue. The lowest rank is leased first, then the lowest id."""

    id: int
    rank: int = 0
    depth: int = 0
    hops: int = 0
    cookies: str | None = None
    discovered_by: str | None = None
    worker: int = 0


_is_vouched = exists().where(entries.c.id == urls.c.id) | exists().where(sources.c.id == urls.c.id)
_free = (
    select(queue.c.id, urls.c.path, queue.c.depth, queue.c.hops, queue.c.cookies)
    .add_columns(case((pages.c.failed_runs == 0, pages.c.fetched)), pages.c.reader, pages.c.etag, pages.c.last_modified)
    .add_columns(queue.c.discovered_by, _is_vouched, pages.c.resting.is_not(None), pages.c.word_hash)
    .add_columns(pages.c.response_hash, queue.c.rank == FIRST)
    .select_from(queue.join(urls, urls.c.id == queue.c.id).outerjoin(pages, pages.c.id == queue.c.id))
    .where(queue.c.worker == 0)
    .order_by(queue.c.rank, queue.c.id)
    .limit(bindparam("count"))
    .with_for_update(skip_locked=True, of=queue)
)
_hand_to = update(queue).where(among(queue.c.id)).values(worker=bindparam("holder"))
_remove = delete(queue).where(among(queue.c.id))
_unseen = (
    select(urls.c.id, urls.c.path, pages.c.run, pages.c.fetched, _is_vouched)
    .select_from(urls.outerjoin(pages, pages.c.id == urls.c.id))
    .where(among(urls.c.id), urls.c.found_in != bindparam("run"))
)
_mark_found = update(urls).where(among(urls.c.id)).values(found_in=bindparam("run"))
_leased = select(func.count()).where(queue.c.worker > 0)
_any = select(exists().select_from(queue))


def enqueue(db: Database, waiting: Iterable[Waiting]) -> None:
    db.put(queue, Waiting._fields, waiting, overwrite=False)


def enqueue_known(db: Database, run: int) -> None:
    """What the last run listed and what the site's sitemaps name: new URLs first, then the stalest."""
    known = select(entries.c.id).union(select(sources.c.id)).subquery()
    rows: Select[int, int, int, int, int] = (
        select(known.c.id, literal(0), func.coalesce(pages.c.fetched, 0), literal(0), literal(0))
        .select_from(known.outerjoin(pages, pages.c.id == known.c.id))
        .where(func.coalesce(pages.c.run, 0) != run, ~exists().where(queue.c.id == known.c.id))
    )
    db.execute(insert(queue).from_select(["id", "worker", "rank", "depth", "hops"], rows))


def note_due(db: Database, ids: Iterable[int]) -> None:
    db.put(due, ("id",), [(id,) for id in ids])


def enqueue_due(db: Database, began: int) -> bool:
    """Those that have not been fetched since the run began. Returns whether there were any."""
    skipped = list(
        db.execute(select(due.c.id).join(pages, pages.c.id == due.c.id).where(pages.c.fetched < began)).scalars()
    )
    db.execute(delete(due))
    enqueue(db, (Waiting(id, FIRST) for id in skipped))
    return bool(skipped)


def lease(db: Database, worker: int, count: int) -> list[Lease]:
    leases = [Lease(*row) for row in db.execute(_free, count=count).all()]
    if leases:
        db.execute(_hand_to, ids=[each.id for each in leases], holder=worker)
    return leases


def give_back(db: Database, ids: Collection[int]) -> None:
    db.execute(_hand_to, ids=ids, holder=0)


def give_back_all(db: Database, worker: int) -> None:
    db.execute(update(queue).where(queue.c.worker == worker).values(worker=0))


def remove(db: Database, ids: Collection[int]) -> None:
    db.execute(_remove, ids=ids)


def meet(db: Database, run: int, ids: Collection[int]) -> list[AnyRow]:
    """Marks URLs as found in this run. Returns those that were not yet: id, path, run, fetched and is_vouched."""
    first_found = list(db.execute(_unseen, ids=ids, run=run).all()) if ids else []
    if first_found:
        db.execute(_mark_found, ids=[row[0] for row in first_found], run=run)
    return first_found


def discovered_by(db: Database, groups: Collection[str]) -> list[AnyRow]:
    """Id and path of the URLs that wait because junk pages of these groups led to them."""
    query = select(queue.c.id, urls.c.path).join(urls, urls.c.id == queue.c.id)
    return list(db.execute(query.where(queue.c.discovered_by.in_(groups), queue.c.worker + 0 == 0)))


def count_leased(db: Database) -> int:
    return int(db.execute(_leased).scalar_one())


def count_waiting(db: Database) -> int:
    return int(db.execute(select(func.count()).select_from(queue)).scalar_one())


def is_empty(db: Database) -> bool:
    return not db.execute(_any).scalar()


def clear_sources(db: Database) -> None:
    db.execute(delete(sources))


def add_seeds(db: Database, ids: Iterable[int]) -> None:
    db.put(sources, ("id", "is_seed"), [(id, 1) for id in ids])


def add_sources(db: Database, dates: Mapping[int, str | None], *, is_ours: bool) -> None:
    """Our own sitemap says nothing that the ledger does not know, so any other wins over it."""
    columns = ("id", "is_seed", "is_ours")
    db.put(sources, columns, [(id, 0, int(is_ours)) for id, date in dates.items() if not date], overwrite=not is_ours)
    db.put(sources, (*columns, "lastmod"), [(id, 0, 0, date) for id, date in dates.items() if date])
