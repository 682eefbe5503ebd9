"""Telling an endless URL space from a long one. Losing a real page is worse than fetching a junk one."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from sitemapcrawl.web.urls import parameters, without_parameters

REPEATS = 4
BARREN_RUN = 300
# After this many barren pages in a row, a new link to their pattern no longer speaks for the page that gives it.
WORTHLESS_RUN = 2_000
SEVERAL = 4
# Plain values, unlike tokens, often name real pages: ?id=1 to ?id=5 may simply all be sold out.
MANY = 100
PATHS_FOR_WHOLE_SITE = 5
MEMORY = 100_000

BARREN, IDLE = "barren run", "idle parameter"
WHOLE_SITE = "*"

_TOKEN = r"(?=[A-Za-z_-]*\d)(?:[A-Za-z0-9]{16,}|[0-9a-fA-F-]{32,})"
_is_token = re.compile(_TOKEN).fullmatch
_MASKED = re.compile(rf"(?<=[/=]){_TOKEN}|\d+")


class Cut(NamedTuple):
    """A decision of a run to stop following something."""

    rule: str
    pattern: str
    parameter: str = ""

    def __str__(self) -> str:
        if self.rule == IDLE:
            return f"the parameter `{self.parameter}` changes nothing on {self.pattern} ({IDLE})"
        return f"{self.pattern} leads on and on to nothing new ({BARREN})"


def pattern_of(address: str) -> str:
    """The path with its numbers and tokens masked, which is also a pattern for `no_trap`."""
    return _MASKED.sub("*", address.partition("?")[0])


def repeating_part(address: str) -> str | None:
    """The path up to the first segment, or group of them, that stands four times in a row."""
    if address.count("/") < REPEATS:
        return None
    segments = address.partition("?")[0].split("/")[1:]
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

    def bare(self, address: str) -> str:
        """The address without its idle parameters."""
        if not self.idle or "?" not in address:
            return address
        names = self.idle.get(address.partition("?")[0], set()) | self.idle.get(WHOLE_SITE, set())
        return without_parameters(address, names)


class BarrenRuns:
    """Counts the pages in a row, of each pattern, that bring neither new text nor new ways onward."""

    def __init__(self) -> None:
        self._gists: set[int] = set()
        self._barren: Counter[str] = Counter()
        self._breeding: Counter[str] = Counter()  # of those, the ones that link to more of their own kind

    def observe(self, address: str, listable_gist: int | None, new_links: list[str]) -> Cut | None:
        # Forgetting makes old text look new, which only delays a cut.
        for memory in (self._gists, self._barren, self._breeding):
            if len(memory) > MEMORY:
                memory.clear()
        fresh = listable_gist is not None and listable_gist not in self._gists
        if listable_gist is not None:
            self._gists.add(listable_gist)
        if fresh and not self._barren:
            return None
        pattern = pattern_of(address)
        onward = set() if fresh else set(map(pattern_of, new_links))
        if fresh or any(other != pattern and self._barren[other] < WORTHLESS_RUN for other in onward):
            del self._barren[pattern], self._breeding[pattern]
            return None
        self._barren[pattern] += 1
        self._breeding[pattern] += pattern in onward
        return Cut(BARREN, pattern) if self._breeding[pattern] >= BARREN_RUN else None


@dataclass(slots=True)
class _Trial:
    likeness: int
    values: set[str] = field(default_factory=set)


class IdleParameters:
    """Finds parameters whose value changes neither a page's content nor its links."""

    def __init__(self, plain_values: int = MANY) -> None:
        self._plain_values = plain_values
        self._trials: dict[tuple[str, str], _Trial] = {}  # by parameter, and the address without it
        self._working: set[tuple[str, str]] = set()  # path and parameter
        self._token_paths: dict[str, set[str]] = {}

    def observe(self, address: str, likeness: int) -> Iterator[Cut]:
        for memory in (self._trials, self._working):
            if len(memory) > MEMORY:
                memory.clear()
        path = address.partition("?")[0]
        for name, value in parameters(address):
            if (path, name) in self._working:
                continue
            trial = self._trials.setdefault((name, without_parameters(address, {name})), _Trial(likeness))
            if trial.likeness != likeness:
                self._working |= {(path, name), (WHOLE_SITE, name)}
                continue
            trial.values.add(value)
            tokens = all(map(_is_token, trial.values))
            if len(trial.values) == (SEVERAL if tokens else self._plain_values):
                yield Cut(IDLE, path, name)
                paths = self._token_paths.setdefault(name, set())
                if tokens and len(paths) < PATHS_FOR_WHOLE_SITE:
                    paths.add(path)
                    if len(paths) == PATHS_FOR_WHOLE_SITE and (WHOLE_SITE, name) not in self._working:
                        yield Cut(IDLE, WHOLE_SITE, name)

    def works(self, cut: Cut) -> bool:
        """Whether a later page has shown that the parameter does matter."""
        return (cut.pattern, cut.parameter) in self._working
