"""URLs that an audit looks at once, outside its crawl: those on other origins, and those from before a migration."""

from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from sqlalchemy import delete, select

from sitemapcrawl.ledger.database import AnyRow, Database, among
from sitemapcrawl.ledger.schema import pages, probes, references
from sitemapcrawl.outcomes import Outcome

LISTED, OLD = "listed", "old"  # the kinds of reference


class Probe(NamedTuple):
    url: str
    hops: int = 0  # the redirects that led here
    outcome: int = Outcome.NOT_REACHED.value
    status: int = 0
    detail: str | None = None
    target: str | None = None  # the URL that it redirects or is canonical to
    alternates: str | None = None  # their URLs, one to a line


def clear(db: Database) -> None:
    db.execute(delete(probes))


def want(db: Database, wanted: Iterable[Probe]) -> None:
    db.put(probes, (*Probe._fields, "is_done"), [(*each, 0) for each in wanted], overwrite=False)


def waiting(db: Database, count: int) -> list[Probe]:
    query = select(*(probes.c[name] for name in Probe._fields)).where(probes.c.is_done == 0).limit(count)
    return list(map(Probe._make, db.execute(query)))


def store(db: Database, done: Iterable[Probe]) -> None:
    db.put(probes, (*Probe._fields, "is_done"), [(*each, 1) for each in done])


def of_urls(db: Database, urls: Collection[str]) -> dict[str, Probe]:
    query = select(*(probes.c[name] for name in Probe._fields)).where(among(probes.c.url, "urls"))
    return {row.url: Probe._make(row) for row in db.execute(query, urls=urls)} if urls else {}


def outside_targets(db: Database, run: int) -> Iterator[str]:
    query = select(pages.c.outside_target).where(pages.c.run == run, pages.c.outside_target.is_not(None))
    return (row[0] for row in db.stream(query))


def add_references(db: Database, kind: str, rows: Iterable[tuple[str, str | None, int | None]]) -> None:
    """Takes the URL, and the file and line that name it."""
    db.put(references, ("kind", "url", "source", "line"), [(kind, *row) for row in rows], overwrite=False)


def drop_references(db: Database, kind: str, origin: str = "") -> None:
    on_origin = references.c.url.startswith(origin and f"{origin}/", autoescape=True)
    db.execute(delete(references).where(references.c.kind == kind, on_origin))


def referenced(db: Database, kind: str) -> Iterator[AnyRow]:
    query = select(references.c.url, references.c.source, references.c.line).where(references.c.kind == kind)
    return db.stream(query.order_by(references.c.url))
