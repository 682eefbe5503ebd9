"""The last good state of each page that has been listed. It outlasts the page's entry."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from sqlalchemy import ColumnElement, case, false, func, select

from sitemapcrawl.ledger.database import AnyRow, Database, among, within
from sitemapcrawl.ledger.schema import entries, history, pages, region_names, sources, urls
from sitemapcrawl.outcomes import Outcome
from sitemapcrawl.web.dates import w3c


class History(NamedTuple):
    lastmod: str | None = None
    source: str | None = None  # of the lastmod
    changed_region: int | None = None  # the key of the region whose edit last moved it
    moved_alone: int = 0  # it last moved with its source, while the content stayed
    # What was known of the page when it was last published.
    declared_date: str | None = None
    sitemap_date: str | None = None
    header_date: str | None = None
    published_date: str | None = None
    content_hash: int | None = None
    hash_version: int | None = None
    fingerprint: int | None = None
    regions: bytes | None = None
    # The version before the last edit, which gets its date back if it returns.
    earlier_fingerprint: int | None = None
    earlier_lastmod: str | None = None
    earlier_source: str | None = None
    edits: int = 0
    watched_since: int | None = None


_DATES = (pages.c.declared_date, sources.c.lastmod, pages.c.header_date, pages.c.published_date)
_with_sources = pages.outerjoin(sources, sources.c.id == pages.c.id)
_is_page = pages.c.outcome == int(Outcome.OK)


def store(db: Database, rows: Iterable[tuple[int, History]]) -> None:
    db.put(history, ("id", *History._fields), [(id, *each) for id, each in rows])


def of_page(db: Database, id: int) -> History | None:
    row = db.execute(select(*(history.c[name] for name in History._fields)).where(history.c.id == id)).first()
    return History._make(row) if row else None


def comparable(db: Database, fetched_since: int) -> Iterator[AnyRow]:
    """Id, regions and, where they differ, earlier regions of the pages that have been looked at again."""
    differing = func.nullif(history.c.regions, pages.c.regions)
    query = select(pages.c.id, pages.c.regions, differing).join(history, history.c.id == pages.c.id)
    known = (pages.c.hash_version == history.c.hash_version, pages.c.regions.is_not(None))
    return db.stream(query.where(_is_page, pages.c.fetched >= fetched_since, *known))


def dates_by_hour(db: Database, source: int, focus: Collection[int] | None = None) -> Sequence[AnyRow]:
    """The number of pages that one source dates in each hour, or on each day."""
    hours = select(func.substr(_DATES[source], 1, 13).label("hour")).select_from(_with_sources)
    dated = hours.where(_is_page, within(pages.c.id, focus), _DATES[source].is_not(None)).subquery()
    return db.execute(select(dated.c.hour, func.count()).group_by(dated.c.hour)).all()


def moved_dates(db: Database, source: int, fetched_since: int, focus: Collection[int] | None = None) -> tuple[int, int]:
    """For how many pages the page's own date (0) or the sitemap's (1) has moved forward, and of how many."""
    moved: ColumnElement[bool] = _DATES[source] > (history.c.declared_date, history.c.sitemap_date)[source]
    query = select(func.count().filter(moved), func.count(moved))
    query = query.select_from(_with_sources.join(history, history.c.id == pages.c.id))
    query = query.where(_is_page, within(pages.c.id, focus))
    forward, dated = db.execute(query if source else query.where(pages.c.fetched >= fetched_since)).one()
    return forward, dated


def count_sources(db: Database) -> dict[str, int]:
    """The number of listed pages that are dated, by the source of their date."""
    query = select(history.c.source, func.count()).join(entries, entries.c.id == history.c.id)
    return dict(db.execute(query.where(history.c.lastmod.is_not(None)).group_by(history.c.source)).all())


def name_regions(db: Database, names: Iterable[tuple[int, str]]) -> None:
    db.put(region_names, ("key", "name"), names, overwrite=False)


def region_name(db: Database, keys: Collection[int]) -> str | None:
    return db.execute(select(region_names.c.name).where(among(region_names.c.key)), ids=keys).scalar()


def of_lost(db: Database, ids: Collection[int]) -> Sequence[AnyRow]:
    """`is_unchanged` is None where the page cannot be compared with what it was when it was listed."""
    comparable = pages.c.hash_version == history.c.hash_version
    is_unchanged = case((comparable, func.coalesce(pages.c.fingerprint == history.c.fingerprint, false())))
    query = select(urls.c.id, urls.c.path, pages.c.status, is_unchanged.label("is_unchanged"))
    joined = urls.outerjoin(pages, pages.c.id == urls.c.id).outerjoin(history, history.c.id == urls.c.id)
    return db.execute(query.select_from(joined).where(among(urls.c.id)), ids=ids).all()


def adopt(db: Database, dates: Mapping[int, str | None], source: str) -> set[int]:
    """Takes over the dates of a published sitemap, where they are newer. Returns the pages of which that is news."""
    known = db.execute(select(history.c.id, history.c.lastmod).where(among(history.c.id)), ids=dates)
    older = {id for id, lastmod in known if (lastmod or "") >= (dates[id] or "")}
    news = {id: History(date, date and source) for id, date in dates.items() if id not in older}
    content = ("content_hash", "hash_version", "fingerprint", "regions")
    seen = select(pages.c.id, pages.c.fetched, *(pages.c[name] for name in content)).where(among(pages.c.id), _is_page)
    for id, fetched, *facts in db.execute(seen, ids=news):
        # What this ledger has seen of the page since that date is the version that was dated.
        if fetched and w3c(fetched) >= (news[id].lastmod or ""):
            news[id] = news[id]._replace(watched_since=fetched, **dict(zip(content, facts, strict=True)))
    store(db, news.items())
    return set(news)


def often_edited(db: Database, least: int) -> Iterator[AnyRow]:
    query = select(history.c.id, history.c.edits, history.c.watched_since).join(entries, entries.c.id == history.c.id)
    return db.stream(query.where(history.c.edits >= least, history.c.watched_since.is_not(None)))


def redated(db: Database) -> Iterator[AnyRow]:
    """Id, date, last known date and time of fetching, where the site's sitemap or feed has a date that is news."""
    query = select(sources.c.id, sources.c.lastmod, history.c.sitemap_date, pages.c.fetched)
    query = query.join(pages, pages.c.id == sources.c.id).outerjoin(history, history.c.id == sources.c.id)
    return db.stream(query.where(sources.c.lastmod > func.coalesce(history.c.sitemap_date, ""), pages.c.fetched > 0))
