"""What became of each URL family, and which families need only be sampled from now on."""

import math
from array import array
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import compress

from sitemapcrawl.ledger import observations
from sitemapcrawl.ledger.database import in_batches
from sitemapcrawl.ledger.ids import all_paths, paths_of
from sitemapcrawl.outcomes import INCONCLUSIVE, Outcome
from sitemapcrawl.settle.graph import OK, SiteGraph
from sitemapcrawl.settle.masks import mask_of
from sitemapcrawl.web.patterns import Patterns

LEAST_MEMBERS = 10
LEAST_SAMPLE, RUNS_OF_A_ROTATION = 3, 30
MAX_FAMILIES = 50_000
_MAY_BE_PAGES = {Outcome.OK, Outcome.NOT_INCLUDED, Outcome.ORPHAN, *INCONCLUSIVE}


@dataclass(slots=True)
class Family:
    pattern: str
    left_out: Counter[Outcome] = field(default_factory=Counter)
    fetched: "array[int]" = field(default_factory=lambda: array("I"))  # the ids of its unlisted pages
    is_useful: bool = False  # a member can be listed, or is the way to a page that can


class FamilyTally:
    """Of the families that have members which are not listed. The verdicts must have been reached."""

    def __init__(self, graph: SiteGraph) -> None:
        self._graph, outcomes = graph, graph.outcomes
        self.families: dict[str, Family] = {}
        if graph.config.only or graph.size - outcomes.count(OK) - outcomes.count(Outcome.UNKNOWN) < LEAST_MEMBERS:
            return
        self._is_useful = self._useful_urls()
        useful = set()
        for id, path in all_paths(graph.db):
            if not outcomes[id]:
                continue
            pattern = graph.model.families.of(path)
            if self._is_useful[id]:
                useful.add(hash(pattern))
            if outcomes[id] != OK and (pattern in self.families or len(self.families) < MAX_FAMILIES):
                family = self.families.get(pattern) or self.families.setdefault(pattern, Family(pattern))
                family.left_out[Outcome(outcomes[id])] += 1
                if graph.was_fetched[id]:
                    family.fetched.append(id)
        for pattern, family in self.families.items():
            family.is_useful = hash(pattern) in useful

    def _useful_urls(self) -> bytearray:
        graph, parents = self._graph, self._graph.walk.parents
        useful = mask_of(graph.outcomes, _MAY_BE_PAGES)
        for id in graph.with_outcome(OK):
            while (id := parents[id]) and not useful[id]:
                useful[id] = 1
        return useful

    def largest(self, count: int) -> list[Family]:
        large = (family for family in self.families.values() if family.left_out.total() >= LEAST_MEMBERS)
        return sorted(large, key=lambda family: (-family.left_out.total(), family.pattern))[:count]

    def skipped_wrongly(self) -> Iterator[int]:
        """The resting members of the families that have turned out to be useful after all."""
        for family in self.families.values():
            yield from filter(self._graph.is_resting.__getitem__, family.fetched) if family.is_useful else ()

    def resting_next(self) -> Iterator[int]:
        """All the members of a useless family, except those that were fetched the longest ago."""
        graph = self._graph
        for family in self.families.values():
            if not family.is_useful and len(family.fetched) >= LEAST_MEMBERS:
                times = array("q")
                for batch in in_batches(family.fetched):
                    times.extend(fetched << 32 | id for id, fetched in observations.fetch_times(graph.db, batch))
                sample = max(LEAST_SAMPLE, math.ceil(len(times) / RUNS_OF_A_ROTATION))
                yield from (each & 0xFFFFFFFF for each in sorted(times)[sample:])

    def exclusions(self, families: list[Family]) -> dict[str, str]:
        """By family: a value for `exclude` that would save its requests, and matches no useful URL."""
        wanted = {
            each.pattern: list(_exclusions(each.pattern)) for each in families if each.fetched and not each.is_useful
        }
        safe = {pattern: Patterns([pattern]) for patterns in wanted.values() for pattern in patterns}
        useful = compress(range(self._graph.size), self._is_useful) if safe else ()
        for batch in in_batches(useful):
            paths = paths_of(self._graph.db, batch).values()
            safe = {
                pattern: compiled for pattern, compiled in safe.items() if not any(map(compiled.first_match, paths))
            }
        return {name: found for name, patterns in wanted.items() if (found := next(filter(safe.get, patterns), None))}


def _exclusions(family: str) -> Iterator[str]:
    stem, mark, query = family.partition("?")
    if not mark:
        yield f"{stem}$".removesuffix("*$")
    for pair in sorted(query.split("&"), key=lambda pair: pair.endswith("*")):
        if "=" in pair:
            yield from (f"{each}?*{pair.removesuffix('*')}" for each in ("/*", stem))
