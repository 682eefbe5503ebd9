"""Putting the files in place, so that the index and the shards that it names are whole at every moment."""

import random
import re
import time
from array import array
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path

from sitemapcrawl.errors import JobError
from sitemapcrawl.export.layout import Layout
from sitemapcrawl.protocol.text import opening_of, unzipped
from sitemapcrawl.protocol.writer import file_digest, interim_name
from sitemapcrawl.publish.destination import Destination, Lock

LOCK_PATIENCE = 300  # seconds
_LOC = re.compile(rb"<url><loc>([^<]*)")

Files = Callable[[], Iterable[tuple[str, bytes]]]  # gives the same each time, with the index last


@dataclass
class Delivery:
    files: dict[str, str] = field(default_factory=dict)  # the `file_digest` of each, by name
    written: list[str] = field(default_factory=list)
    removed: list[str] = field(default_factory=list)
    saved: list[Path] = field(default_factory=list)  # copies of the files of others that were replaced

    def __str__(self) -> str:
        written = sum(name in self.files for name in self.written)
        return f"{written:,} written, {len(self.files) - written:,} unchanged, {len(self.removed):,} removed"


class _Moves:
    """Notes whether any URL leaves one file for another."""

    def __init__(self) -> None:
        self.overwritten: set[str] = set()
        self._leaving, self._arriving = array("q"), array("q")

    def note(self, name: str, old: bytes | None, new: bytes) -> None:
        before, after = (set(map(hash, _LOC.findall(unzipped(data)))) for data in (old or b"", new))
        self._leaving.extend(before - after)
        self._arriving.extend(after - before)
        if old is not None:
            self.overwritten.add(name)

    def __bool__(self) -> bool:
        chunks = (set(self._leaving[at : at + 200_000]) for at in range(0, len(self._leaving), 200_000))
        return any(not chunk.isdisjoint(self._arriving) for chunk in chunks)


class Publisher:
    def __init__(self, destination: Destination, layout: Layout, safe_folder: Path, owner: str) -> None:
        self._destination, self._layout, self._safe_folder, self._owner = destination, layout, safe_folder, owner

    def publish(self, files: Files, last_chance: Callable[[], None], *, dry_run: bool) -> Delivery:
        """`last_chance` may raise, to leave `out` as it was."""
        destination, delivery = self._destination, Delivery()
        with destination.failing_clearly("write to"), self._locked(dry_run=dry_run) as renew:
            present = destination.names()
            try:
                moves = self._stage(files(), present, delivery, renew, dry_run=dry_run)
                delivery.removed = sorted(filter(self._is_our_leftover, present - delivery.files.keys()))
                if dry_run:
                    return delivery
                last_chance()
                copies = self._point_to_copies(files, moves.overwritten, delivery.written, renew) if moves else {}
                for name in [*copies, self._layout.index_name] if copies else delivery.written:
                    renew()
                    destination.swap_in(name)
            finally:
                if not dry_run:
                    self._clear_staged(delivery.written)
            for name in {*delivery.removed, *copies.values()}:
                destination.remove(name)
        return delivery

    @contextmanager
    def _locked(self, *, dry_run: bool) -> Iterator[Callable[[], None]]:
        """Gives a function that keeps the lock from lapsing."""
        if dry_run:
            yield lambda: None
            return
        lock: Lock = self._destination.lock(self._owner)
        deadline = time.monotonic() + LOCK_PATIENCE
        while not lock.acquire():
            if time.monotonic() > deadline:
                raise OSError("another run is publishing to it")
            time.sleep(random.uniform(0.2, 2))
        try:
            yield lock.renew
        finally:
            lock.release()

    def _stage(
        self,
        files: Iterable[tuple[str, bytes]],
        present: set[str],
        delivery: Delivery,
        renew: Callable[[], None],
        *,
        dry_run: bool,
    ) -> _Moves:
        destination, layout, moves = self._destination, self._layout, _Moves()
        for name, data in files:
            renew()
            delivery.files[name] = file_digest(data)
            old = destination.read(name) if name in present else None
            if old == data:
                continue
            delivery.written.append(name)
            if dry_run:
                continue
            if old is not None and not layout.is_ours(name, opening_of(old)):
                delivery.saved.append(self._save(name, old))
                old = None
            if layout.options.index and layout.index_name in present and layout.could_be_ours(name):
                moves.note(name, old, data)
            destination.stage(name, data)
        return moves

    def _point_to_copies(
        self, files: Files, overwritten: set[str], staged: list[str], renew: Callable[[], None]
    ) -> dict[str, str]:
        """Two files cannot be replaced at one moment. So the index names copies of the new shards in the meantime."""
        copies: dict[str, str] = {}
        for name, data in files():
            renew()
            if name == self._layout.index_name:
                interim = data
                for original, copy in copies.items():
                    interim = interim.replace(f"/{original}</loc>".encode(), f"/{copy}</loc>".encode())
                self._put(name, interim)
                self._destination.stage(name, data)
            elif name in overwritten:
                copies[name] = interim_name(name, file_digest(data))
                self._put(copies[name], data)
            elif name in staged:
                self._destination.swap_in(name)
        return copies

    def _put(self, name: str, data: bytes) -> None:
        self._destination.stage(name, data)
        self._destination.swap_in(name)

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
