"""The files, one at a time and the index last. The same entries give the same bytes."""

from collections.abc import Iterable, Iterator
from gzip import GzipFile
from io import BytesIO
from itertools import chain, groupby
from operator import itemgetter

from sitemapcrawl.errors import JobError
from sitemapcrawl.export.layout import Layout
from sitemapcrawl.export.shards import place_entries
from sitemapcrawl.ledger import entries
from sitemapcrawl.ledger.database import Database, in_batches
from sitemapcrawl.protocol.limits import MAX_URLS
from sitemapcrawl.protocol.writer import URLSET_FOOT, index_document


def export(db: Database, layout: Layout) -> Iterator[tuple[str, bytes]]:
    return _shards_and_index(db, layout) if layout.options.index else _single_file(db, layout)


def _shards_and_index(db: Database, layout: Layout) -> Iterator[tuple[str, bytes]]:
    place_entries(db, layout)
    names = []
    for (section, shard), rows in groupby(entries.in_file_order(db, by_shard=True), itemgetter(0, 1)):
        names.append(name := layout.shard_name(section, shard))
        if len(names) > MAX_URLS:
            raise JobError("An index holds at most 50,000 shards: raise `max_urls` or `max_bytes`.")
        pieces = _urlset(layout, name, map(itemgetter(2), rows))
        yield name, _gzipped(pieces) if layout.options.gzip else b"".join(pieces)
    yield layout.index_name, index_document(layout.options.filename, map(layout.url, names)).encode()


def _single_file(db: Database, layout: Layout) -> Iterator[tuple[str, bytes]]:
    loads = entries.loads(db)
    count, size = sum(load[2] for load in loads), sum(load[3] for load in loads)
    if count > layout.most_urls("") or size > layout.most_bytes(""):
        raise JobError(
            f"{count:,} URLs in {size:,} bytes do not fit one file within `max_urls` and `max_bytes`. "
            "Leave out `index=false` to have shards."
        )
    name = layout.index_name
    data = b"".join(_urlset(layout, name, map(itemgetter(2), entries.in_file_order(db, by_shard=False))))
    if layout.options.gzip:
        yield f"{name}.gz", _gzipped([data])
    yield name, data


def _urlset(layout: Layout, name: str, elements: Iterable[str]) -> Iterator[bytes]:
    for batch in in_batches(chain([layout.head(name)], elements, [URLSET_FOOT])):
        yield "".join(batch).encode()


def _gzipped(pieces: Iterable[bytes]) -> bytes:
    buffer = BytesIO()
    with GzipFile(fileobj=buffer, mode="wb", compresslevel=6, mtime=0) as file:
        file.writelines(pieces)
    return buffer.getvalue()
