"""A run's decisions to stop following something."""

from collections.abc import Iterable
from typing import NamedTuple

from sitemapcrawl.content.families import pattern_of, top_folder
from sitemapcrawl.content.views import ends_in_number
from sitemapcrawl.web.urls import parameters, without_parameters

BARREN, IDLE, VIEWS, ALL_VIEWS = "barren run", "idle parameter", "views", "all views"
WHOLE_SITE = "*"


class Cut(NamedTuple):
    rule: str
    pattern: str
    parameter: str = ""

    def __str__(self) -> str:
        if self.rule == IDLE:
            return f"the parameter `{self.parameter}` changes nothing on {self.pattern} ({IDLE})"
        if self.rule == BARREN:
            return f"{self.pattern} leads on and on to nothing new ({BARREN})"
        views = (
            f"the parameter `{self.parameter}` only filters or sorts" if self.parameter else "paths only filter or sort"
        )
        return f"{views} {'the pages in ' * (self.rule == ALL_VIEWS)}{self.pattern} ({VIEWS})"


class Cuts:
    """The cuts of a run, arranged for asking."""

    def __init__(self, cuts: Iterable[Cut] = ()) -> None:
        self._cuts: set[Cut] = set()
        self._by_rule: dict[str, dict[str, set[str]]] = {rule: {} for rule in (BARREN, IDLE, VIEWS, ALL_VIEWS)}
        self.idle = self._by_rule[IDLE]
        for cut in cuts:
            self.add(cut)

    def __contains__(self, cut: Cut) -> bool:
        return cut in self._cuts

    def add(self, cut: Cut) -> None:
        self._cuts.add(cut)
        self._by_rule[cut.rule].setdefault(cut.pattern, set()).add(cut.parameter)

    @property
    def stops_links(self) -> bool:
        return bool(self._by_rule[BARREN] or self._by_rule[VIEWS])

    def bare(self, path: str) -> str:
        """The path without its idle parameters."""
        if not self.idle or "?" not in path:
            return path
        names = self.idle.get(path.partition("?")[0], set()) | self.idle.get(WHOLE_SITE, set())
        return without_parameters(path, names)

    def covering(self, path: str) -> Cut | None:
        """Links from a covered page that has no content of its own to another covered URL do not count."""
        if views := self._by_rule[VIEWS]:
            stem = path.partition("?")[0]
            if cut := self._by_parameter(VIEWS, stem, path):
                return cut
            folder = stem.rstrip("/")
            while folder := folder.rpartition("/")[0]:
                if "" in views.get(folder + "/", ()) and not ends_in_number(stem):
                    return Cut(VIEWS, folder + "/")
        if self._by_rule[BARREN] and (pattern := pattern_of(path)) in self._by_rule[BARREN]:
            return Cut(BARREN, pattern)
        return None

    def refusing(self, path: str) -> Cut | None:
        """Such a URL is not fetched, whichever page links to it."""
        return self._by_parameter(ALL_VIEWS, top_folder(path), path) if self._by_rule[ALL_VIEWS] else None

    def _by_parameter(self, rule: str, pattern: str, path: str) -> Cut | None:
        names = self._by_rule[rule].get(pattern, ())
        return next((Cut(rule, pattern, name) for name, _ in parameters(path) if name and name in names), None)
