"""The links of each page, as one packed array of ids."""

import sys
from array import array
from collections.abc import Collection, Iterable, Iterator, Sequence

from sqlalchemy import select

from sitemapcrawl.ledger.database import BATCH, AnyRow, Database, among, within
from sitemapcrawl.ledger.schema import links, sources

_of_pages = select(links.c.id, links.c.targets).where(among(links.c.id))


def pack(numbers: "array[int]") -> bytes:
    """Little-endian on any machine, since a ledger may be moved or shared."""
    return _in_file_order(numbers[:] if sys.byteorder == "big" else numbers).tobytes()


def unpack(data: bytes, kind: str = "I") -> "array[int]":
    return _in_file_order(array(kind, data))


def _in_file_order(numbers: "array[int]") -> "array[int]":
    if sys.byteorder == "big":
        numbers.byteswap()
    return numbers


def store(db: Database, linked: Iterable[tuple[int, Sequence[int]]]) -> None:
    db.put(links, ("id", "targets"), [(id, pack(array("I", targets))) for id, targets in linked])


def links_of(db: Database, ids: Sequence[int]) -> Iterator[tuple[int, "array[int]"]]:
    for start in range(0, len(ids), BATCH):
        for id, data in db.execute(_of_pages, ids=ids[start : start + BATCH]).all():
            yield id, unpack(data)


def all_links(db: Database) -> Iterator[tuple[int, "array[int]"]]:
    for id, data in db.stream(select(links.c.id, links.c.targets).order_by(links.c.id)):
        yield id, unpack(data)


def source_ids(db: Database, focus: Collection[int] | None = None) -> Iterator[AnyRow]:
    query = select(sources.c.id, sources.c.is_seed, sources.c.is_ours).where(within(sources.c.id, focus))
    return db.stream(query.order_by(sources.c.id))
