"""The files, one at a time and the index last. The same entries give the same bytes."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from gzip import GzipFile
from io import BytesIO
from itertools import chain, groupby
from operator import itemgetter
from typing import NamedTuple

from sitemapcrawl.errors import JobError
from sitemapcrawl.export.layout import Layout
from sitemapcrawl.export.shards import place_entries
from sitemapcrawl.ledger import entries
from sitemapcrawl.ledger.database import Database, in_batches
from sitemapcrawl.protocol.limits import MAX_URLS
from sitemapcrawl.protocol.writer import URLSET_FOOT, edition_of, file_digest, index_document
from sitemapcrawl.web.dates import w3c


class Edition(NamedTuple):
    """One version of a site's files."""

    tag: str  # as `edition_of` reads it from the index
    shards: Mapping[str, Sequence[str | None]]  # by name: the digest, and the lastmod in the index


class Exporter:
    edition: Edition  # known once all the files have been made

    def __init__(self, db: Database, layout: Layout, earlier: Edition | None, now: int) -> None:
        self._db, self._layout, self._earlier, self._now = db, layout, earlier, now

    def files(self) -> Iterator[tuple[str, bytes]]:
        if self._layout.options.index:
            yield from self._shards_and_index()
            return
        for name, data in _single_file(self._db, self._layout):
            self.edition = Edition(edition_of(data), {})
            yield name, data

    def _shards_and_index(self) -> Iterator[tuple[str, bytes]]:
        db, layout = self._db, self._layout
        place_entries(db, layout)
        newest = entries.newest_by_shard(db)
        shards: dict[str, tuple[str, str | None]] = {}
        for (section, shard), rows in groupby(entries.in_file_order(db, by_shard=True), itemgetter(0, 1)):
            if len(shards) == MAX_URLS:
                raise JobError("An index holds at most 50,000 shards: raise `max_urls` or `max_bytes`.")
            pieces = _urlset(layout, name := layout.shard_name(section, shard), map(itemgetter(2), rows))
            data = _gzipped(pieces) if layout.options.gzip else b"".join(pieces)
            shards[name] = (digest := file_digest(data)), self._lastmod(name, digest, newest[section, shard])
            yield name, data
        tag = file_digest("".join(digest for digest, _ in shards.values()).encode())[:16]
        self.edition = Edition(tag, shards)
        dated = [(layout.url(name), lastmod) for name, (_, lastmod) in shards.items()]
        yield layout.index_name, index_document(layout.options.filename, dated, tag).encode()

    def _lastmod(self, name: str, digest: str, newest: str | None) -> str | None:
        """A first sitemap goes by its entries alone, so that the same site gives the same bytes."""
        if self._earlier is None:
            return newest
        was, lastmod = self._earlier.shards.get(name, (None, None))
        return lastmod or newest if was == digest else w3c(self._now)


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
