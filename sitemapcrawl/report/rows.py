"""The rows that a report's page can search. They are compressed as they come, and unpacked by its script."""

import json
import zlib
from base64 import b64encode
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from sitemapcrawl.report.safety import printable

MOST_ROWS = 250_000  # of each table
LONGEST_TEXT = 2_100
PIECE = 3 << 16  # bytes; base64 pads no multiple of three

_encode = json.JSONEncoder(separators=(",", ":")).encode


class Column(NamedTuple):
    key: str
    label: str
    kind: str = "text"  # or url or number; a `filter` is not shown, and a `choice` is shown by its label
    choices: Mapping[str, str] | None = None  # labels by value, for a column that has a menu


class Rows:
    def __init__(self, name: str, title: str, download: str, columns: Sequence[Column]) -> None:
        self.name, self.title, self.download, self.columns = name, title, download, columns
        self.kept = self.total = 0
        self._packer, self._packed = zlib.compressobj(4), bytearray()
        self._waiting: list[list[Any]] = []

    def add(self, values: Iterable[Any], *, has_room: bool = True) -> None:
        self.total += 1
        if has_room and self.kept < MOST_ROWS:
            self.kept += 1
            self._waiting.append([_shown(each) if type(each) is str else each for each in values])
            if len(self._waiting) == 1000:
                self._pack()

    def _pack(self) -> None:
        self._packed += self._packer.compress(f"{_encode(self._waiting)}\n".encode())
        self._waiting = []

    @property
    def outline(self) -> dict[str, Any]:
        return {"name": self.name, "columns": [each._asdict() for each in self.columns]}

    def pieces(self) -> Iterator[str]:
        """All the rows in base64, a little at a time. No row can be added after this."""
        self._pack()
        self._packed += self._packer.flush()
        return (b64encode(self._packed[at : at + PIECE]).decode() for at in range(0, len(self._packed), PIECE))


def _shown(text: str) -> str:
    return text[:LONGEST_TEXT] if text.isprintable() else printable(text[:LONGEST_TEXT])
