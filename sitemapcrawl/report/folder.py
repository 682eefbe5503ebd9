"""The files of a report, which replace the last ones only when all are complete."""

import csv
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, TextIO

from sitemapcrawl.errors import JobError
from sitemapcrawl.publish.destination import STAGED
from sitemapcrawl.report.safety import cell

INDEX = "index.html"


class ReportFolder:
    def __init__(self, path: Path, closing: ExitStack) -> None:
        self.index = str(path / INDEX)
        self.names: list[str] = []
        self._path, self._closing = path, closing

    def text(self, name: str) -> TextIO:
        self.names.append(name)
        staged = self._path / STAGED.format(name)
        staged.unlink(missing_ok=True)
        return self._closing.enter_context(staged.open("x", encoding="utf-8", newline=""))

    def table(self, name: str, headings: Sequence[str]) -> Callable[[Iterable[Any]], object]:
        """Gives the function that adds a row. Without the byte-order mark, Excel would not read it as UTF-8."""
        file = self.text(name)
        file.write("\ufeff")
        write = csv.writer(file).writerow
        write(headings)
        return lambda row: write(map(cell, row))


@contextmanager
def report_folder(folder: str) -> Iterator[ReportFolder]:
    path, closing = Path(folder).expanduser(), ExitStack()
    files = ReportFolder(path, closing)
    try:
        path.mkdir(parents=True, exist_ok=True)
        with closing:
            yield files
        for name in files.names:
            (path / STAGED.format(name)).replace(path / name)
    except OSError as error:
        raise JobError(f"Cannot write the report to {folder}: {error.strerror or error}.") from None
    finally:
        for name in files.names:
            with suppress(OSError):
                (path / STAGED.format(name)).unlink()
