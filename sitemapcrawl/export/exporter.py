"""The files, one at a time and the index last. The same entries give the same bytes."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import nullcontext
from gzip import GzipFile
from io import BytesIO
from typing import NamedTuple

from sitemapcrawl.errors import JobError
from sitemapcrawl.export.layout import Layout
from sitemapcrawl.export.shards import place_entries
from sitemapcrawl.ledger import entries
from sitemapcrawl.ledger.database import Database, in_batches
from sitemapcrawl.ledger.entries import Shard
from sitemapcrawl.protocol.limits import MAX_URLS
from sitemapcrawl.protocol.writer import URLSET_FOOT, edition_of, file_digest, index_document
from sitemapcrawl.web.dates import w3c


class Edition(NamedTuple):
    """One version of a site's files."""

    tag: str  # as `edition_of` reads it from the index
    shards: Mapping[str, Sequence[str | None]]  # by name: the digest, and the lastmod in the index


class Exporter:
    edition: Edition  # known once all the files have been made

    def __init__(
        self,
        db: Database,
        layout: Layout,
        earlier: Edition | None,
        now: int,
        touched: set[Shard] | None = None,
        read: Callable[[str], bytes | None] = lambda name: None,
    ) -> None:
        """Where it is known which shards were `touched` since the earlier edition, the others are `read` back."""
        self._db, self._layout, self._earlier, self._now = db, layout, earlier, now
        self._touched, self._read = touched, read

    def files(self) -> Iterator[tuple[str, bytes]]:
        if self._layout.options.index:
            yield from self._shards_and_index()
            return
        for name, data in _single_file(self._db, self._layout):
            self.edition = Edition(edition_of(data), {})
            yield name, data

    def _shards_and_index(self) -> Iterator[tuple[str, bytes]]:
        db, layout = self._db, self._layout
        placed = place_entries(db, layout)
        if len(placed) > MAX_URLS:
            raise JobError("An index holds at most 50,000 shards: raise `max_urls` or `max_bytes`.")
        if self._touched is not None:
            self._touched.update(shard for shard, has_changed in placed.items() if has_changed)
        shards: dict[str, tuple[str, str | None]] = {}
        for shard in sorted(placed):
            name = layout.shard_name(shard[0], shard[1] or 0)
            data, newest = self._unchanged(shard, name) or _urlset(db, layout, name, shard, layout.options.gzip)
            if data:
                shards[name] = (digest := file_digest(data)), self._lastmod(name, digest, newest)
                yield name, data
        tag = file_digest("".join(digest for digest, _ in shards.values()).encode())[:16]
        self.edition = Edition(tag, shards)
        dated = [(layout.url(name), lastmod) for name, (_, lastmod) in shards.items()]
        yield layout.index_name, index_document(layout.options.filename, dated, tag).encode()

    def _unchanged(self, shard: Shard, name: str) -> tuple[bytes, str | None] | None:
        if self._touched is None or shard in self._touched or self._earlier is None:
            return None
        data, (digest, lastmod) = self._read(name), self._earlier.shards.get(name, (None, None))
        return (data, lastmod) if data and file_digest(data) == digest else None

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
    data = _urlset(db, layout, name, None, zipped=False)[0]
    if layout.options.gzip:
        with _zipping(buffer := BytesIO()) as file:
            file.write(data)
        yield f"{name}.gz", buffer.getvalue()
    yield name, data


def _urlset(db: Database, layout: Layout, name: str, shard: Shard | None, zipped: bool) -> tuple[bytes, str | None]:
    """The file, which is empty if it would have no entries, and its newest lastmod."""
    buffer, dates = BytesIO(), []
    with _zipping(buffer) if zipped else nullcontext(buffer) as file:
        file.write(layout.head(name).encode())
        for batch in in_batches(entries.in_file_order(db, shard)):
            file.write("".join([xml for xml, _ in batch]).encode())
            dates.append(max(lastmod or "" for _, lastmod in batch))
        file.write(URLSET_FOOT.encode())
    return (buffer.getvalue(), max(dates) or None) if dates else (b"", None)


def _zipping(buffer: BytesIO) -> GzipFile:
    return GzipFile(fileobj=buffer, mode="wb", compresslevel=6, mtime=0)
