"""What the site's own sitemaps say, for an audit."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from sqlalchemy import case, delete, func, insert, select

from sitemapcrawl.ledger.database import AnyRow, Database, among
from sitemapcrawl.ledger.schema import listings, pages, sightings, sitemap_files, urls
from sitemapcrawl.outcomes import Outcome


class Dated(NamedTuple):
    """A listed page that has a lastmod, with the evidence for and against it."""

    id: int
    path: str
    file: str
    line: int
    lastmod: str
    declared_date: str | None
    header_date: str | None
    fetched: int | None
    earlier_lastmod: str | None  # in the last audit
    seen: int | None
    content_changed: int | None  # since then; None if that cannot be told


_responded = (pages.c.id == listings.c.id) & (pages.c.outcome == int(Outcome.OK))
_changed = case(
    (
        pages.c.hash_version == sightings.c.hash_version,
        case((pages.c.content_hash == sightings.c.content_hash, 0), else_=1),
    )
)
_dated = (
    select(listings.c.id, urls.c.path, listings.c.file, listings.c.line, listings.c.lastmod)
    .add_columns(
        pages.c.declared_date, pages.c.header_date, pages.c.fetched, sightings.c.lastmod, sightings.c.seen, _changed
    )
    .select_from(
        listings.join(urls, urls.c.id == listings.c.id)
        .outerjoin(pages, _responded)
        .outerjoin(sightings, sightings.c.id == listings.c.id)
    )
    .where(listings.c.lastmod.is_not(None))
)


def clear(db: Database) -> None:
    db.execute(delete(listings))
    db.execute(delete(sitemap_files))


def add(db: Database, rows: Iterable[tuple[int, str, int, str | None, str | None]]) -> None:
    """Id, file, line, lastmod and alternates. The first entry for a URL stands."""
    db.put(listings, ("id", "file", "line", "lastmod", "alternates"), rows, overwrite=False)


def add_files(db: Database, rows: Iterable[tuple[Any, ...]]) -> None:
    db.put(sitemap_files, ("url", "referenced_in", "kind", "entries", "size", "is_unverified"), rows)


def files(db: Database) -> Sequence[AnyRow]:
    return db.execute(select(sitemap_files).order_by(sitemap_files.c.url)).all()


def ids(db: Database) -> Iterator[int]:
    return (row[0] for row in db.stream(select(listings.c.id)))


def places(db: Database, ids: Collection[int]) -> dict[int, tuple[str, int]]:
    query = select(listings.c.id, listings.c.file, listings.c.line).where(among(listings.c.id))
    return {id: (file, line) for id, file, line in db.execute(query, ids=ids)}


def of_pages(db: Database, ids: Collection[int]) -> dict[int, tuple[str, str | None]]:
    """The file that lists each, and the lastmod that it gives."""
    query = select(listings.c.id, listings.c.file, listings.c.lastmod).where(among(listings.c.id))
    return {id: (file, lastmod) for id, file, lastmod in db.execute(query, ids=ids)}


def has_alternates(db: Database) -> bool:
    return db.execute(select(listings.c.id).where(listings.c.alternates.is_not(None)).limit(1)).first() is not None


def with_alternates(db: Database) -> Iterator[int]:
    on_pages = select(pages.c.id).where(pages.c.extras.is_not(None))
    return (
        row[0] for row in db.stream(on_pages.union(select(listings.c.id).where(listings.c.alternates.is_not(None))))
    )


def alternates(db: Database, ids: Collection[int]) -> Sequence[AnyRow]:
    """Id, the page's extras, and its entry's alternates."""
    query = select(pages.c.id, pages.c.extras, listings.c.alternates).outerjoin(listings, listings.c.id == pages.c.id)
    return db.execute(query.where(among(pages.c.id)), ids=ids).all()


def dated(
    db: Database, *, later_than: str = "", seen_before: bool = False, with_evidence: bool = False
) -> Iterator[Dated]:
    query = _dated.where(listings.c.lastmod > later_than)
    if seen_before:
        query = query.where(_changed.is_not(None))
    if with_evidence:
        query = query.where(pages.c.declared_date.is_not(None) | (_changed == 1))
    return map(Dated._make, db.stream(query))


def dated_by_file(db: Database) -> Iterator[Dated]:
    return map(Dated._make, db.stream(_dated.order_by(listings.c.file, listings.c.lastmod)))


def comparable(db: Database) -> Iterator[AnyRow]:
    """Id, regions and, where they differ, the regions of the last audit; and whether anything has changed."""
    query = select(pages.c.id, pages.c.regions, func.nullif(sightings.c.regions, pages.c.regions), _changed)
    return db.stream(query.join(sightings, sightings.c.id == pages.c.id).where(_changed.is_not(None)))


def note_sightings(db: Database, run: int, but_for: Collection[int]) -> None:
    """Remembers each dated page as this run saw it."""
    current = (
        select(listings.c.id, listings.c.lastmod, pages.c.content_hash, pages.c.hash_version, pages.c.fetched)
        .add_columns(pages.c.regions)
        .join(pages, _responded)
        .where(pages.c.run == run, listings.c.lastmod.is_not(None), ~among(listings.c.id))
    )
    db.execute(delete(sightings).where(sightings.c.id.in_(current.with_only_columns(listings.c.id))), ids=but_for)
    columns = ["id", "lastmod", "content_hash", "hash_version", "seen", "regions"]
    db.execute(insert(sightings).from_select(columns, current), ids=but_for)
