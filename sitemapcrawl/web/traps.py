"""Telling an endless URL space from a long one. Losing a real page is worse than fetching a junk one."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from sitemapcrawl.web.urls import parameters, without_parameters

REPEATS = 4
BARREN_RUN = 300
# After this many pages with no new text, a new link to their pattern no longer speaks for the page that gives it.
WORTHLESS_RUN = 2_000
WORTHLESS_RUN_IN_A_SESSION = 100  # where the path holds a token, which may make every link new
WORTHLESS_RUN_IN_A_DULL_FOLDER = 20  # where the top folder as a whole has had a worthless run
OVERRUN = 50  # a pattern that breeds this much after its cut is being fed by the pages that it leads to
SEVERAL = 4
# Plain values, unlike tokens, often name real pages: ?id=1 to ?id=5 may simply all be sold out.
MANY = 100
PATHS_FOR_WHOLE_SITE = 5
MEMORY = 100_000

BARREN, IDLE = "barren run", "idle parameter"
WHOLE_SITE = "*"

_TOKEN = r"(?=[A-Za-z_-]*\d)(?:[A-Za-z0-9]{16,}|[0-9a-fA-F-]{32,})"
_is_token = re.compile(_TOKEN).fullmatch
_has_token = re.compile(rf"(?<=[/=(]){_TOKEN}").search
_MASKED = re.compile(rf"(?<=[/=(]){_TOKEN}|\d+")


class Cut(NamedTuple):
    """A decision of a run to stop following something."""

    rule: str
    pattern: str
    parameter: str = ""

    def __str__(self) -> str:
        if self.rule == IDLE:
            return f"the parameter `{self.parameter}` changes nothing on {self.pattern} ({IDLE})"
        return f"{self.pattern} leads on and on to nothing new ({BARREN})"


def pattern_of(path: str) -> str:
    """The path with its numbers and tokens masked, which is also a pattern for `no_trap`."""
    return _MASKED.sub("*", path.partition("?")[0])


def repeating_part(path: str) -> str | None:
    """The path up to the first segment, or group of them, that stands four times in a row."""
    if path.count("/") < REPEATS:
        return None
    segments = path.partition("?")[0].split("/")[1:]
    if len(segments) - len(set(segments)) < REPEATS - 1:
        return None
    for size in range(1, len(segments) // REPEATS + 1):
        run = 0
        for at in range(size, len(segments)):
            run = run + 1 if segments[at] == segments[at - size] else 0
            if run == size * (REPEATS - 1):
                return "/" + "/".join(segments[: at + 1 - run])
    return None


class Cuts:
    """The cuts of a run, arranged for asking."""

    def __init__(self, cuts: Iterable[Cut] = ()) -> None:
        self.barren: set[str] = set()
        self.idle: dict[str, set[str]] = {}
        for cut in cuts:
            self.add(cut)

    def add(self, cut: Cut) -> None:
        if cut.rule == BARREN:
            self.barren.add(cut.pattern)
        else:
            self.idle.setdefault(cut.pattern, set()).add(cut.parameter)

    def bare(self, path: str) -> str:
        """The path without its idle parameters."""
        if not self.idle or "?" not in path:
            return path
        names = self.idle.get(path.partition("?")[0], set()) | self.idle.get(WHOLE_SITE, set())
        return without_parameters(path, names)


class BarrenRuns:
    """Counts the pages in a row, of each pattern, that bring neither new text nor new ways onward."""

    def __init__(self) -> None:
        self._gists: set[int] = set()
        self._dull: Counter[str] = Counter()  # pages since the pattern, or one that it leads to, had new text
        self._dull_folders: Counter[str] = Counter()
        self._breeding: Counter[str] = Counter()  # barren pages in a row that link to more of their own kind
        self._relays: set[str] = set()  # patterns whose barren pages lead on to another in their folder

    def observe(self, path: str, listable_gist: int | None, new_links: list[str]) -> list[Cut]:
        # Forgetting makes old text look new, which only delays a cut.
        for memory in (self._gists, self._dull, self._dull_folders, self._breeding, self._relays):
            if len(memory) > MEMORY:
                memory.clear()
        if listable_gist is not None and listable_gist not in self._gists:
            self._gists.add(listable_gist)
            if self._dull or self._dull_folders:
                pattern = pattern_of(path)
                del self._dull[pattern], self._breeding[pattern], self._dull_folders[_top_folder(pattern)]
            return []
        pattern, onward = pattern_of(path), set(map(pattern_of, new_links))
        others = onward - {pattern}
        if self._leads_somewhere(path, pattern, others):
            del self._breeding[pattern]
            return []
        # /2031/may leads to /2031/june and on round the year, and never straight to its own pattern.
        if kin := {other for other in others if _top_folder(other) == _top_folder(pattern)}:
            self._relays.add(pattern)
        if pattern not in onward and kin.isdisjoint(self._relays):
            return []
        self._breeding[pattern] += 1
        return [Cut(BARREN, each) for each in self._to_cut(pattern, others)]

    def _leads_somewhere(self, path: str, pattern: str, others: set[str]) -> bool:
        """A pattern takes over the best count of those it leads to, so two dull ones cannot keep each other alive."""
        best = min((self._dull[other] for other in others), default=None)
        self._dull[pattern] = 1 + (self._dull[pattern] if best is None else min(self._dull[pattern], best))
        self._dull_folders[_top_folder(pattern)] += 1
        patience = WORTHLESS_RUN_IN_A_SESSION if others and _has_token(path.partition("?")[0]) else WORTHLESS_RUN
        return any(self._is_promising(other, patience) for other in others)

    def _is_promising(self, pattern: str, patience: int) -> bool:
        if self._dull_folders[_top_folder(pattern)] >= WORTHLESS_RUN:
            patience = WORTHLESS_RUN_IN_A_DULL_FOLDER
        return self._dull[pattern] < patience

    def _to_cut(self, pattern: str, others: set[str]) -> list[str]:
        """The empty days of a calendar go with its months."""
        run = self._breeding[pattern]
        if run == BARREN_RUN:
            worthless = (each for each, dull in self._dull.items() if dull >= WORTHLESS_RUN)
            return sorted({pattern, *(each for each in worthless if _top_folder(each) == _top_folder(pattern))})
        return sorted(others) if run >= BARREN_RUN + OVERRUN else []


def _top_folder(pattern: str) -> str:
    return pattern.split("/", 2)[1]


@dataclass(slots=True)
class _Trial:
    likeness: int
    values: set[str] = field(default_factory=set)


class IdleParameters:
    """Finds parameters whose value changes neither a page's content nor its links."""

    def __init__(self, plain_values: int = MANY) -> None:
        self._plain_values = plain_values
        self._trials: dict[tuple[str, str], _Trial] = {}  # by parameter, and the path without it
        self._working: set[tuple[str, str]] = set()  # path and parameter
        self._token_paths: dict[str, set[str]] = {}

    def observe(self, path: str, likeness: int) -> Iterator[Cut]:
        for memory in (self._trials, self._working):
            if len(memory) > MEMORY:
                memory.clear()
        stem = path.partition("?")[0]
        for name, value in parameters(path):
            if (stem, name) in self._working:
                continue
            trial = self._trials.setdefault((name, without_parameters(path, {name})), _Trial(likeness))
            if trial.likeness != likeness:
                self._working |= {(stem, name), (WHOLE_SITE, name)}
                continue
            trial.values.add(value)
            tokens = all(map(_is_token, trial.values))
            if len(trial.values) == (SEVERAL if tokens else self._plain_values):
                yield Cut(IDLE, stem, name)
                paths = self._token_paths.setdefault(name, set())
                if tokens and len(paths) < PATHS_FOR_WHOLE_SITE:
                    paths.add(stem)
                    if len(paths) == PATHS_FOR_WHOLE_SITE and (WHOLE_SITE, name) not in self._working:
                        yield Cut(IDLE, WHOLE_SITE, name)

    def works(self, cut: Cut) -> bool:
        """Whether a later page has shown that the parameter does matter."""
        return (cut.pattern, cut.parameter) in self._working
