"""The text and `rel` of each page's links, for an audit."""

import json
import zlib
from collections.abc import Collection, Iterable, Iterator, Sequence

from sqlalchemy import select

from sitemapcrawl.ledger.database import Database, among
from sitemapcrawl.ledger.schema import anchors

Anchor = tuple[str, str, str]  # path, text and rel


def store(db: Database, pages: Iterable[tuple[int, Sequence[Anchor], bool]]) -> None:
    """Takes each page's id and anchors, and whether the crawl leaves any of them unfollowed."""
    rows = [(id, zlib.compress(json.dumps(found).encode(), 1), int(unfollowed)) for id, found, unfollowed in pages]
    db.put(anchors, ("id", "data", "has_unfollowed"), rows)


def with_unfollowed(db: Database) -> Iterator[int]:
    return (row[0] for row in db.stream(select(anchors.c.id).where(anchors.c.has_unfollowed == 1)))


def of_pages(db: Database, ids: Collection[int]) -> Iterator[tuple[int, list[Anchor]]]:
    query = select(anchors.c.id, anchors.c.data).where(among(anchors.c.id)).order_by(anchors.c.id)
    return ((id, json.loads(zlib.decompress(data))) for id, data in db.execute(query, ids=ids).all())
