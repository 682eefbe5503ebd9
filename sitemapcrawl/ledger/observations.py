"""Reading what was seen of each page."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, bindparam, delete, func, or_, select, update

from sitemapcrawl.items import Flag
from sitemapcrawl.ledger.database import AnyRow, Database, among, in_batches, within
from sitemapcrawl.ledger.schema import anchors, entries, history, links, listings, pages, sightings, sources, urls
from sitemapcrawl.outcomes import INCONCLUSIVE, Outcome

Focus = Collection[int] | None  # the ids of the pages to look at; None stands for all

_these = among(pages.c.id)
_known = urls.outerjoin(pages, pages.c.id == urls.c.id)
known_and_listed = _known.outerjoin(entries, entries.c.id == urls.c.id)


class PageFacts(NamedTuple):
    """What settling reads of a URL. All but `id` and `path` are None if it was never fetched."""

    id: int
    path: str
    run: int | None
    fetched: int | None
    outcome: int | None
    flags: int | None
    expires: int | None
    target: int | None
    outside_target: str | None
    status: int | None
    resting: int | None
    failed_runs: int | None
    failing_since: int | None
    entry_size: int | None  # None if it is not listed, and 0 if only another tool has listed it


def columns_of(db: Database, ids: Collection[int], *columns: Any) -> Sequence[AnyRow]:
    """Id, path, and these columns of `pages` and `entries`."""
    query = select(urls.c.id, urls.c.path, *columns).select_from(known_and_listed)
    return db.execute(query.where(among(urls.c.id)).order_by(urls.c.id), ids=ids).all()


def descriptions(db: Database, ids: Collection[int]) -> Sequence[AnyRow]:
    names = ("outcome", "status", "detail", "failure", "outside_target", "title")
    return columns_of(db, ids, *(pages.c[name] for name in names), entries.c.lastmod)


def responses(db: Database, ids: Collection[int]) -> Sequence[AnyRow]:
    """`target` is a path, or a URL outside the scope."""
    other = urls.alias()
    target = func.coalesce(
        select(other.c.path).where(other.c.id == pages.c.target).scalar_subquery(), pages.c.outside_target
    )
    return columns_of(db, ids, pages.c.outcome, pages.c.status, pages.c.failure, target.label("target"))


def with_extra(db: Database, name: str) -> Iterator[AnyRow]:
    query = select(pages.c.id, urls.c.path, pages.c.extras).join(urls, urls.c.id == pages.c.id)
    return db.stream(query.where(pages.c.extras.contains(f'"{name}":')))


def particulars(db: Database, id: int) -> AnyRow:
    return columns_of(db, [id], pages.c.run, pages.c.fetched, pages.c.extras, entries.c.section, entries.c.shard)[0]


_replayed = select(
    pages.c.id,
    pages.c.target,
    pages.c.word_hash,
    pages.c.name_hash,
    pages.c.variant_hash,
    pages.c.flags,
    pages.c.outcome,
).where(_these)


def replayed_facts(db: Database, ids: Collection[int]) -> Sequence[AnyRow]:
    return db.execute(_replayed, ids=ids).all() if ids else []


_redirect = select(pages.c.target).where(
    pages.c.id == bindparam("id"), pages.c.run == bindparam("run"), pages.c.outcome == int(Outcome.REDIRECT)
)


def redirect_of(db: Database, run: int, id: int) -> int | None:
    return db.execute(_redirect, id=id, run=run).scalar()


def of_earlier_runs(db: Database, run: int, ids: Collection[int]) -> list[int]:
    return list(db.execute(select(pages.c.id).where(_these, pages.c.run != run), ids=ids).scalars())


def page_facts(db: Database, focus: Focus = None) -> Iterator[PageFacts]:
    columns = (*(pages.c[name] for name in PageFacts._fields[2:-1]), entries.c.size)
    query = select(urls.c.id, urls.c.path, *columns).select_from(known_and_listed).order_by(urls.c.id)
    return map(PageFacts._make, db.stream(query.where(within(urls.c.id, focus))))


def fresh_or_expired(db: Database, run: int, now: int) -> Iterator[AnyRow]:
    """Id and flags of this run's pages, and of those whose `unavailable_after` has passed."""
    return db.stream(select(pages.c.id, pages.c.flags).where((pages.c.run == run) | (pages.c.expires <= now)))


def _repeated(name: str, focus: Focus) -> ColumnElement[bool]:
    """Whether another page has the same value in this column, and one of them is in focus."""
    other, chosen = pages.alias(), pages.alias()
    values = select(other.c[name]).where(other.c[name].is_not(None))
    if focus is not None:
        values = values.where(other.c[name].in_(select(chosen.c[name]).where(within(chosen.c.id, focus))))
    return pages.c[name].in_(values.group_by(other.c[name]).having(func.count() > 1))


def contents(db: Database, ids: Collection[int]) -> Sequence[AnyRow]:
    return columns_of(db, ids, pages.c.flags, pages.c.regions, pages.c.extras)


_outlines = (
    select(urls.c.path, pages.c.name_hash, pages.c.fingerprint, pages.c.regions, pages.c.flags)
    .join(pages, pages.c.id == urls.c.id)
    .where(among(urls.c.path, "paths"), pages.c.name_hash.is_not(None))
)


def outlines(db: Database, paths: Collection[str]) -> Sequence[AnyRow]:
    """Of those that last returned a page with content."""
    return db.execute(_outlines, paths=paths).all() if paths else []


def view_candidates(db: Database, focus: Focus) -> Iterator[AnyRow]:
    """Id and path of the pages that have a query, an action form, or the title and heading of another page."""
    is_namesake = (pages.c.flags.bitwise_and(Flag.HEADING) != 0) & _repeated("name_hash", focus)
    query = select(pages.c.id, urls.c.path).join(urls, urls.c.id == pages.c.id).where(within(pages.c.id, focus))
    is_form = pages.c.flags.bitwise_and(Flag.ACTION_FORM) != 0
    return db.stream(query.where(pages.c.variant_hash.is_not(None) | is_namesake | is_form))


def sample(db: Database, one_in: int) -> Iterator[AnyRow]:
    """Regions and extras of one copy of each page, or of a part of them that is chosen by content."""
    chosen = select(func.min(pages.c.id)).where(pages.c.fingerprint % one_in == 0).group_by(pages.c.fingerprint)
    return db.stream(select(pages.c.regions, pages.c.extras).where(pages.c.id.in_(chosen)))


def with_word_hashes(db: Database, hashes: Collection[int], focus: Focus) -> list[int]:
    query = select(pages.c.id).where(among(pages.c.word_hash), within(pages.c.id, focus))
    return list(db.execute(query, ids=hashes).scalars()) if hashes else []


def without_queries(db: Database, word_hashes: Collection[int]) -> Iterator[AnyRow]:
    """Id and word hash of the pages that have one of these, and no query."""
    query = select(pages.c.id, pages.c.word_hash).where(among(pages.c.word_hash), pages.c.variant_hash.is_(None))
    return db.stream(query, ids=word_hashes)


def count_word_hashes(db: Database, hashes: Collection[int]) -> dict[int, int]:
    query = select(pages.c.word_hash, func.count()).where(among(pages.c.word_hash)).group_by(pages.c.word_hash)
    return dict(db.execute(query, ids=hashes).all()) if hashes else {}


def fetch_times(db: Database, ids: Collection[int]) -> Sequence[AnyRow]:
    return db.execute(select(pages.c.id, pages.c.fetched).where(_these), ids=ids).all()


def set_resting(db: Database, ids: Iterable[int], *, resting: bool) -> None:
    for batch in in_batches(ids):
        db.execute(update(pages).where(_these).values(resting=1 if resting else None), ids=batch)


def wake_all(db: Database) -> None:
    db.execute(update(pages).where(pages.c.resting.is_not(None)).values(resting=None))


def unlike_published(db: Database, published_run: int, noindex_flags: int, limit: int) -> list[str]:
    """Paths of listed pages that a later run, which did not publish, found edited or no longer fit to list."""
    page, entry = pages.c, entries.c
    differs = or_(
        page.outcome.not_in([int(each) for each in (Outcome.OK, *INCONCLUSIVE)]),
        page.fingerprint != history.c.fingerprint,
        page.flags.bitwise_and(noindex_flags) != 0,
        page.target.is_not(None),
        page.outside_target.is_not(None),
    )
    query = select(urls.c.path).select_from(
        pages.join(entries, entry.id == page.id)
        .outerjoin(history, history.c.id == page.id)
        .join(urls, urls.c.id == page.id)
    )
    return list(db.execute(query.where(page.run > published_run, differs).limit(limit)).scalars())


def sharing(db: Database, name: str, focus: Focus) -> Iterator[AnyRow]:
    """Hash and id of the pages whose `fingerprint` or `word_hash` another has too, group by group."""
    return db.stream(select(pages.c[name], pages.c.id).where(_repeated(name, focus)).order_by(pages.c[name]))


def with_queries(db: Database, run: int, noindex_flags: int) -> Iterator[AnyRow]:
    """Id, path and variant hash of this run's listable pages that have a query, by path."""
    page = pages.c
    query = select(page.id, urls.c.path, page.variant_hash).join(urls, urls.c.id == page.id)
    query = query.where(page.run == run, page.outcome == int(Outcome.OK), page.variant_hash.is_not(None))
    query = query.where(page.target.is_(None), page.flags.bitwise_and(noindex_flags) == 0)
    # The empty text keeps the database from walking the index of all paths to save sorting a few.
    return db.stream(query.order_by(urls.c.path + ""))


def forget_links(db: Database, ids: Collection[int]) -> None:
    """Their links may name URLs that are about to be pruned, so they must be fetched in full if found again."""
    db.execute(delete(links).where(among(links.c.id)), ids=ids)
    db.execute(update(pages).where(_these).values(reader=None, target=None), ids=ids)


def prune(db: Database, ids: Collection[int], unseen_since_run: int) -> None:
    old = (urls.c.found_in < unseen_since_run, func.coalesce(pages.c.run, 0) < unseen_since_run)
    gone = list(db.execute(select(urls.c.id).select_from(_known).where(among(urls.c.id), *old), ids=ids).scalars())
    for table in (urls, pages, sources, history, listings, sightings, anchors) if gone else ():
        db.execute(delete(table).where(among(table.c.id)), ids=gone)
