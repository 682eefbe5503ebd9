"""Lists of URLs, and of their visits, as analytics tools and spreadsheets export them."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from io import StringIO
from itertools import islice
from pathlib import Path

from sitemapcrawl.errors import JobError
from sitemapcrawl.options.files import read_text

SAMPLE_ROWS = 500
_SEPARATORS = ("\t", ";", ",", "|")
_is_url = re.compile(r"https?://\S|/(?!\s)|(?:[\w-]+\.)+[a-z]{2,}(?::\d+)?/|www\.\w|[\d.]+:\d+/", re.IGNORECASE).match
_is_number = re.compile(r"\+?\d(?:[\d.,'\u2019\s]*\d)?(?:e\+?\d{1,2}|\s?[km])?", re.IGNORECASE).fullmatch
_NO_NUMBER = frozenset({"", "-", "\u2013", "\u2014", "n/a", "na", "#n/a", "null", "none", "nan"})
# In the order in which a column is preferred.
_VISIT_WORDS = ("visits|besuche|visites|visitas", "views|aufrufe|vues|vistas", "sessions|sitzungen|sesiones",
                "clicks|klicks|clics", "hits|visitors|users|nutzer|traffic")  # fmt: skip
_NOT_A_COUNT = re.compile(r"\b(?:per|pro|par|avg|average|rate|duration|time)\b|[%/]", re.IGNORECASE)
_PAGE_WORDS = re.compile(r"url|page|path|address|loc|seite|pfad", re.IGNORECASE)
_is_comment = re.compile(r'"*#(?!"?[,;\t|]"?\w)').match  # but a column may be called "#"
_is_end_of_url = re.compile(r"\S*(?:\.[a-z]{2,5}|/|=\S*)").fullmatch
_is_relative_path = re.compile(r"[\w.-]+(?:/\S*|\.[a-z]{2,5})").fullmatch

Row = tuple[int, list[str]]  # with its line number


@dataclass
class Table:
    title: str  # for messages
    text: str
    separator: str
    url_column: int = 0
    header: tuple[str, ...] = ()

    def all_rows(self) -> Iterator[Row]:
        lines = ("\n" if _is_comment(line) else line for line in StringIO(self.text, newline=None))
        reader = csv.reader(lines, delimiter=self.separator, skipinitialspace=True)
        try:
            for cells in reader:
                if any(cells := [cell.strip() for cell in cells]):
                    yield reader.line_num, cells
        except csv.Error as error:
            raise JobError(f"{self.title} cannot be read at line {reader.line_num}: {error}.") from None

    def rows(self) -> Iterator[Row]:
        """Those with a URL: not titles, totals or "(not set)"."""
        return (row for row in self.all_rows() if _is_url(_cell(row[1], self.url_column)))


def read_urls(path: Path, option: str) -> list[str]:
    table = _table(path, option)
    if not table.header[1:] and not _is_csv(table):
        return list(_plain_list(table))
    return [cells[table.url_column] for _, cells in table.rows()]


def read_visits(path: Path, option: str) -> Iterator[tuple[str, float]]:
    table = _table(path, option)
    column = _visits_column(table)
    width = max(len(table.header), min(len(cells) for _, cells in table.rows()))
    for line, cells in table.rows():
        written = _cell(cells, column)
        if any(cells[width:]) and table.separator == ",":
            raise JobError(f"{table.title} has more cells at line {line} than columns: quote what holds a comma.")
        if written.lower() not in _NO_NUMBER and not _is_number(written):
            raise JobError(f"{table.title} has {written!r} at line {line}, where a number of visits should be.")
        yield cells[table.url_column], _count(written)


def _plain_list(table: Table) -> Iterator[str]:
    for number, line in enumerate(StringIO(table.text, newline=None), 1):
        written = re.split(r"(?:^|\s)#", line, maxsplit=1)[0].strip()
        if _is_url(written):
            yield from map(str.strip, re.split(r"\s(?=https?://)", written))
        elif _is_relative_path(written) and (written,) != table.header:
            raise JobError(f"{table.title} has {written!r} at line {number}: begin it with a slash or https://.")


def _table(path: Path, option: str) -> Table:
    title, text = f"The `{option}` file {path}", read_text(path, option)
    if text.startswith(("PK\x03\x04", "<")) or "\0" in text:
        raise JobError(f"{title} is not plain text: save it as CSV.")
    table = max((Table(title, text, separator) for separator in _SEPARATORS), key=_fitness)
    sample = [cells for _, cells in islice(table.all_rows(), SAMPLE_ROWS)]
    found = Counter(at for cells in sample for at, cell in enumerate(cells) if _is_url(cell))
    if not found:
        raise JobError(f"{title} holds no URL or path. Paths begin with a slash.")
    columns = sorted(at for at, count in found.items() if count * 2 > max(found.values()))
    first = next(number for number, cells in enumerate(sample) if any(_is_url(_cell(cells, at)) for at in columns))
    headers = [cells for cells in sample[:first] if _cell(cells, columns[0]) and not any(map(_is_number, cells))]
    table.header = tuple(max(reversed(headers), key=lambda cells: sum(map(bool, cells)), default=()))
    named = [at for at in columns if _PAGE_WORDS.search(_cell(table.header, at))]
    if len(columns) > 1 and not named:
        raise JobError(f"{title} has URLs in more than one column: name the one that is meant `url`.")
    table.url_column = (named or columns)[0]
    return table


def _fitness(table: Table) -> int:
    """How many rows with a URL this separator splits alike."""
    try:
        rows = [cells for _, cells in islice(table.all_rows(), SAMPLE_ROWS) if any(map(_is_url, cells))]
    except JobError:
        return -1
    return sum(len(cells) > 1 for cells in rows)


def _is_csv(table: Table) -> bool:
    """With no header to say so: a plain list's URLs may themselves hold commas and semicolons."""
    rows = [cells for _, cells in islice(table.rows(), SAMPLE_ROWS)]
    if table.separator == "\t" and any(any(cells[1:]) for cells in rows):
        return True
    if table.text.lstrip().startswith('"') or '\n"' in table.text:
        return True
    alike = len(rows) > 1 and all(len(cells) == len(rows[0]) > 1 for cells in rows)
    return alike and not (table.url_column == 0 and all(_is_end_of_url(cells[-1]) for cells in rows))


def _visits_column(table: Table) -> int:
    sample = [cells for _, cells in islice(table.rows(), SAMPLE_ROWS)]
    numeric = [
        at
        for at in range(max(len(table.header), min(map(len, sample))))
        if sum(bool(_is_number(_cell(cells, at))) for cells in sample) * 2
        >= sum(_cell(cells, at).lower() not in _NO_NUMBER for cells in sample)
        > 0
    ]
    for words in _VISIT_WORDS if len(numeric) > 1 else ():
        named = [
            at
            for at in numeric
            if re.search(words, name := _cell(table.header, at), re.IGNORECASE) and not _NOT_A_COUNT.search(name)
        ]
        if named:
            return min(named, key=lambda at: len(table.header[at]))
    if not numeric:
        raise JobError(f"{table.title} has no column of numbers beside its URLs.")
    if len(numeric) > 1:
        names = ", ".join(_cell(table.header, at) or f"column {at + 1}" for at in numeric)
        raise JobError(f"{table.title} has several columns of numbers ({names}): name the one that is meant `visits`.")
    return numeric[0]


def _count(written: str) -> float:
    """Visits are whole, so a mark before exactly three digits separates thousands: 1,234 and 1.234 are the same."""
    if not _is_number(written):
        return 0
    digits = re.sub(r"['\u2019\s+]", "", written.lower())
    scale = {"k": 1e3, "m": 1e6}.get(digits[-1], 1)
    if scale > 1 or "e" in digits:
        return float(re.sub(r"[.,](?=.*[.,])", "", digits.rstrip("km")).replace(",", ".")) * scale
    whole, fraction = re.fullmatch(r"(.*?)(?:[.,](\d{1,2}|\d{4,}))?", digits).groups()  # type: ignore[union-attr]
    return float(f"{re.sub('[.,]', '', whole)[:18]}.{fraction or 0}")


def _cell(cells: list[str] | tuple[str, ...], at: int) -> str:
    return cells[at] if at < len(cells) else ""
