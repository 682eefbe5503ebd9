"""Settling after `only`: the last publication's graph, in which the pages that were fetched are judged anew."""

from array import array
from collections.abc import Iterable, Iterator

from sitemapcrawl.items import Flag
from sitemapcrawl.ledger import observations, verdicts
from sitemapcrawl.ledger.database import Database
from sitemapcrawl.outcomes import Outcome
from sitemapcrawl.settle.graph import OK, SiteGraph
from sitemapcrawl.settle.masks import ids_in, mask_of
from sitemapcrawl.settle.walk import BEYOND_LIMIT, FROM_SITEMAPS, Walk

_OUT_OF_REACH = (Outcome.UNKNOWN, Outcome.ORPHAN, Outcome.TOO_DEEP)


class PatchedWalk(Walk):
    """A new link may shorten a path. One that was removed lengthens none until the next crawl."""

    def __init__(self, db: Database, size: int) -> None:
        super().__init__(db, size, count_inbound=False)
        self.moved: set[int] = set()

    def go_on_from(self, ids: Iterable[int], limit: int | None) -> None:
        self._unseen = mask_of(self.tiers, [0])
        for id in sorted(ids, key=self._standing):
            if 0 < self.tiers[id] < BEYOND_LIMIT:
                self._spread_from(array("I", [id]), *self._standing(id), limit)

    def _standing(self, id: int) -> tuple[int, int]:
        return self.tiers[id], self.distances[id]

    def _reach(self, ids: Iterable[int], parent: int, tier: int, distance: int) -> "array[int]":
        ids = list(ids)
        for id in () if self.is_detour[parent] else ids:
            self._unseen[id] |= (tier, distance) < self._standing(id)
        reached = super()._reach(ids, parent, tier, distance)
        self.moved.update(reached)
        return reached


class PatchedGraph(SiteGraph):
    """It reads no fact of the other pages, so its time hardly grows with the site."""

    walk: PatchedWalk
    focus: list[int]

    @property
    def revised(self) -> set[int]:
        return self.walk.moved.union(self.focus)

    def gaps(self) -> Iterator[tuple[int, int]]:
        """The URLs that were out of reach, and to which a saved page now leads."""
        return ((id, self.walk.distances[id]) for id in self._returned)

    def first_causes(self) -> "array[int]":
        causes = verdicts.load(self.db, "causes", "I", self.size)
        for id in self.focus:
            causes[id] = self.walk.targets[id]
        return causes

    def _prepare(self) -> None:
        db, config = self.db, self.config
        self.walk = PatchedWalk(db, self.size)
        for name, numbers in self.carried.items():
            memoryview(numbers)[:] = verdicts.load(db, name, memoryview(numbers).format, self.size)
        self.was_listed = mask_of(self.outcomes, [OK])
        flags = {id: bits or 0 for id, bits in observations.fresh_or_expired(db, config.run, config.now)}
        focus = {*flags, *range(verdicts.length_of(db, "published"), self.size)}
        if any(each & (Flag.FORM | Flag.ACTION) for each in flags.values()):
            focus.update(ids_in(self.outcomes, Outcome.STUB))  # a stub is known only by its family
        self.focus = sorted(focus)
        for id in focus:
            self.walk.is_detour[id] = 0

    def _spread(self, start: Iterable[int], seeds: "array[int]", others: Iterable[int]) -> None:
        self.walk.go_on_from(filter(self.is_fresh.__getitem__, self.focus), self.config.max_depth)
        super()._spread(start, seeds, others)
        in_reach = (id for id in self.walk.moved if self.walk.tiers[id] < FROM_SITEMAPS)
        self._returned = [id for id in in_reach if self.outcomes[id] in _OUT_OF_REACH]
        for id in self._returned:
            self.outcomes[id] = Outcome.NOT_REACHED
