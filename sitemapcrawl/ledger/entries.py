"""What was published. A run changes it inside the transaction that ends with the files in place."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Table, bindparam, case, delete, func, insert, select, update

from sitemapcrawl.ledger import observations
from sitemapcrawl.ledger.database import AnyRow, Database, among
from sitemapcrawl.ledger.history import History
from sitemapcrawl.ledger.schema import changes, entries, history, outbox, pages, site, sources, urls

ADDED, CHANGED, REMOVED = KINDS = "added", "changed", "removed"


Shard = tuple[str, int | None]  # a section, and a number within it


class Entry(NamedTuple):
    section: str
    shard: int | None
    xml: str
    size: int
    lastmod: str | None


class Facts(NamedTuple):
    """What an entry is made from. All None for a page that has never responded."""

    fetched: int | None
    flags: int | None
    declared_date: str | None
    header_date: str | None
    published_date: str | None
    content_hash: int | None
    hash_version: int | None
    fingerprint: int | None
    regions: bytes | None
    extras: str | None
    sitemap_date: str | None


class Draft(NamedTuple):
    id: int
    path: str
    facts: Facts
    entry: Entry | None
    history: History | None


_shard = (entries.c.section, entries.c.shard)
_ENTRY_STARTS = 2 + len(Facts._fields)
_HISTORY_STARTS = _ENTRY_STARTS + len(Entry._fields)
_drafting = (
    select(urls.c.id, urls.c.path, *(pages.c[name] for name in Facts._fields[:-1]), sources.c.lastmod)
    .add_columns(*(entries.c[name] for name in Entry._fields), *(history.c[name] for name in History._fields))
    .add_columns(history.c.id)
    .select_from(
        observations.known_and_listed.outerjoin(history, history.c.id == urls.c.id).outerjoin(
            sources, sources.c.id == urls.c.id
        )
    )
    .where(among(urls.c.id))
)


def count(db: Database) -> int:
    return int(db.execute(select(func.count()).select_from(entries)).scalar_one())


def with_facts(db: Database, ids: Collection[int]) -> list[Draft]:
    db.check_stopping()
    return [
        Draft(
            row[0],
            row[1],
            Facts._make(row[2:_ENTRY_STARTS]),
            None if row[_ENTRY_STARTS] is None else Entry._make(row[_ENTRY_STARTS:_HISTORY_STARTS]),
            None if row[-1] is None else History._make(row[_HISTORY_STARTS:-1]),
        )
        for row in db.execute(_drafting, ids=ids).all()
    ]


def in_section(db: Database, section: str) -> Iterator[int]:
    return (row[0] for row in db.stream(select(entries.c.id).where(entries.c.section == section)))


def extras_of(db: Database, paths: Collection[str]) -> Sequence[AnyRow]:
    """Id, path, extras and, for a page that has never responded, the XML of its entry."""
    xml = case((pages.c.flags.is_(None), entries.c.xml))
    query = select(urls.c.id, urls.c.path, pages.c.extras, xml).select_from(observations.known_and_listed)
    return db.execute(query.where(among(urls.c.path, "paths")), paths=paths).all() if paths else []


def store(db: Database, rows: Iterable[tuple[int, Entry]]) -> None:
    db.put(entries, ("id", *Entry._fields), [(id, *entry) for id, entry in rows])


def remove(db: Database, ids: Collection[int]) -> set[Shard]:
    """Returns the shards that they were in."""
    return set(map(tuple, db.execute(delete(entries).where(among(entries.c.id)).returning(*_shard), ids=ids)))


def clear(db: Database) -> None:
    db.execute(delete(entries))
    set_edition(db, None)


def edition(db: Database) -> Sequence[Any] | None:
    return db.execute(select(site.c.edition)).scalar()


def set_edition(db: Database, value: Sequence[Any] | None) -> None:
    db.execute(update(site).values(edition=value))


def loads(db: Database) -> Sequence[AnyRow]:
    """Section, shard, count and bytes of each shard. The shard is None for entries that have none yet."""
    return db.execute(select(*_shard, func.count(), func.sum(entries.c.size)).group_by(*_shard)).all()


def sizes_in(db: Database, section: str, shard: int | None) -> Iterator[AnyRow]:
    query = select(entries.c.id, entries.c.size).where(entries.c.section == section, entries.c.shard == shard)
    return db.stream(query.order_by(entries.c.xml))


def move(db: Database, ids: Collection[int], shard: int | None) -> None:
    db.execute(update(entries).where(among(entries.c.id)).values(shard=bindparam("to")), ids=ids, to=shard)


def in_file_order(db: Database, shard: Shard | None = None) -> Iterator[AnyRow]:
    """XML and lastmod. The XML begins with the URL, so the order owes nothing to the order of the crawl."""
    query = select(entries.c.xml, entries.c.lastmod).order_by(entries.c.xml)
    return db.stream(query.where(entries.c.section == shard[0], entries.c.shard == shard[1]) if shard else query)


def clear_changes(db: Database) -> None:
    db.execute(delete(changes))


def note_changes(db: Database, kinds: Iterable[tuple[int, str]]) -> None:
    db.put(changes, ("id", "kind"), kinds)


def changed(db: Database, kind: str, limit: int | None = None) -> Iterator[AnyRow]:
    query = select(urls.c.id, urls.c.path).join(changes, changes.c.id == urls.c.id).where(changes.c.kind == kind)
    return db.stream(query.order_by(changes.c.id).limit(limit))


def post_changes(db: Database) -> None:
    """Puts the changes in the outbox."""
    _post_from(db, changes)


def post_all(db: Database) -> None:
    _post_from(db, entries)


def _post_from(db: Database, table: Table) -> None:
    waiting = select(outbox.c.path).where(outbox.c.path == urls.c.path).exists()
    new = select(urls.c.path).join(table, table.c.id == urls.c.id).where(~waiting)
    db.execute(insert(outbox).from_select(["path"], new))


def post(db: Database, paths: Iterable[str]) -> None:
    db.put(outbox, ("path",), [(path,) for path in paths], overwrite=False)


def outbox_head(db: Database, limit: int) -> list[str]:
    return list(db.execute(select(outbox.c.path).order_by(outbox.c.path).limit(limit)).scalars())


def outbox_size(db: Database) -> int:
    return int(db.execute(select(func.count()).select_from(outbox)).scalar_one())


def outbox_sent(db: Database, paths: Collection[str]) -> None:
    db.execute(delete(outbox).where(among(outbox.c.path, "paths")), paths=paths)
