"""Putting the files in place: all are staged, then swapped in with the index last, then old shards are removed."""

import zlib
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from hashlib import sha256
from pathlib import Path

from sitemapcrawl.errors import JobError
from sitemapcrawl.export.layout import Layout
from sitemapcrawl.protocol.text import GZIP_MAGIC
from sitemapcrawl.publish.destination import Destination


@dataclass
class Delivery:
    files: dict[str, str] = field(default_factory=dict)  # the `file_digest` of each, by name
    written: list[str] = field(default_factory=list)
    removed: list[str] = field(default_factory=list)
    saved: list[Path] = field(default_factory=list)  # copies of the files of others that were replaced


def file_digest(data: bytes) -> str:
    return sha256(data).hexdigest()


def opening_of(data: bytes) -> bytes:
    if data.startswith(GZIP_MAGIC):
        with suppress(zlib.error):
            return zlib.decompressobj(wbits=31).decompress(data, 1000)
    return data[:1000]


class Publisher:
    def __init__(self, destination: Destination, layout: Layout, safe_folder: Path) -> None:
        self._destination, self._layout, self._safe_folder = destination, layout, safe_folder

    def publish(
        self, files: Iterable[tuple[str, bytes]], last_chance: Callable[[], None], *, dry_run: bool
    ) -> Delivery:
        """`last_chance` may raise, to leave `out` as it was."""
        destination, delivery = self._destination, Delivery()
        with destination.failing_clearly("write to"):
            present = destination.names()
            try:
                for name, data in files:
                    delivery.files[name] = file_digest(data)
                    old = destination.read(name) if name in present else None
                    if old == data:
                        continue
                    delivery.written.append(name)
                    if not dry_run:
                        if old is not None and not self._layout.is_ours(name, opening_of(old)):
                            delivery.saved.append(self._save(name, old))
                        destination.stage(name, data)
                delivery.removed = sorted(filter(self._is_our_leftover, present - delivery.files.keys()))
                if dry_run:
                    return delivery
                last_chance()
                for name in delivery.written:
                    destination.swap_in(name)
            finally:
                if not dry_run:
                    self._clear_staged(delivery.written)
            for name in delivery.removed:
                destination.remove(name)
        return delivery

    def _is_our_leftover(self, name: str) -> bool:
        if not self._layout.could_be_ours(name):
            return False
        try:
            return self._layout.is_ours(name, opening_of(self._destination.read(name)))
        except (FileNotFoundError, IsADirectoryError, PermissionError):  # ours are readable files
            return False

    def _clear_staged(self, written: list[str]) -> None:
        with suppress(OSError):  # if the destination has gone, the next run clears them
            for name in self._destination.staged_names():
                if name in written or name == self._layout.index_name or self._layout.could_be_ours(name):
                    self._destination.unstage(name)

    def _save(self, name: str, data: bytes) -> Path:
        path = self._safe_folder / f"{datetime.now(UTC):%Y-%m-%dT%H%M%S}" / name
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)
        except OSError as error:
            raise JobError(f"Cannot save the {name} that is to be replaced to {path}: {error.strerror}.") from None
        return path
