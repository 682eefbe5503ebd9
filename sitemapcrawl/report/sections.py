"""The site as a tree of folders, in bounded memory."""

from collections import defaultdict
from enum import IntEnum
from operator import add
from typing import NamedTuple

LEVELS = 3
MOST_KEPT = 20_000
MOST_SHOWN = (40, 15, 8)  # below each section, by level


class Standing(IntEnum):
    """How the sitemap and the crawl compare on one URL."""

    COVERED, MISSING, OPTIONAL, UNFIT, UNCHECKED, LEFT_OUT = range(6)

    @property
    def key(self) -> str:
        return _STANDINGS[self][0]

    @property
    def label(self) -> str:
        return _STANDINGS[self][1]

    @property
    def tone(self) -> str:
        return _STANDINGS[self][2]


_STANDINGS = (
    ("covered", "Listed, indexable", "good"),
    ("missing", "Content, not listed", "warning"),
    ("optional", "Optional, not listed", "faint"),
    ("unfit", "Listed, not indexable", "error"),
    ("unchecked", "Listed, not checked", "notice"),
    ("left-out", "Not indexable, not listed", "muted"),
)


class Section(NamedTuple):
    path: str  # below the scope's folder, such as "docs/api/"
    counts: list[int]  # by Standing, with all that lies below
    children: list["Section"]
    hidden: int  # children that are not shown


def _parent(path: str) -> str:
    return path[: path.rfind("/", 0, -1) + 1]


class Sections:
    def __init__(self, base: str) -> None:
        self._base = base
        self._own = {"": [0] * len(Standing)}
        # "docs" and "docs/" belong to their own section if that proves to have pages, but "post/" is only a page.
        self._fronts: dict[str, list[int]] = {}

    def add(self, url: str, standing: Standing) -> None:
        path = url[len(self._base) :].partition("?")[0] if url.startswith(self._base) else ""
        path = path if not path or path.endswith("/") else f"{path}/"
        if path.count("/") > LEVELS:
            counts = self._open("/".join(path.split("/", LEVELS)[:LEVELS]) + "/")
        elif not (counts := self._own.get(path) or self._fronts.get(path, [])):
            has_room = len(self._fronts) < MOST_KEPT
            counts = self._fronts.setdefault(path, [0] * len(Standing)) if has_room else self._open(_parent(path))
        counts[standing] += 1

    def _open(self, path: str) -> list[int]:
        """When there is no more room, a new section is counted with its parent. The top level has room of its own."""
        if path in self._own:
            return self._own[path]
        above = self._open(_parent(path))
        if len(self._own) >= MOST_KEPT * (2 if path.count("/") == 1 else 1):
            return above
        return self._own.setdefault(path, [0] * len(Standing))

    def tree(self) -> Section:
        for path in sorted(self._fronts, key=len, reverse=True):  # "blog/post/" may be what makes "blog/" a section
            counts = self._own.get(path) or self._open(_parent(path))
            counts[:] = map(add, counts, self._fronts.pop(path))
        below = defaultdict(list)
        for path in filter(None, self._own):
            below[_parent(path)].append(path)

        def section(path: str) -> Section:
            children = sorted(map(section, below[path]), key=lambda child: (-sum(child.counts), child.path))
            counts = [sum(each) for each in zip(self._own[path], *(child.counts for child in children), strict=True)]
            shown = children[: MOST_SHOWN[path.count("/")]] if children else []
            return Section(path, counts, shown, len(children) - len(shown))

        return section("")
