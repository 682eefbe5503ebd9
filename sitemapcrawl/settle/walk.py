"""The fewest clicks to each URL, whatever order the responses came in."""

from array import array
from collections.abc import Iterable, Sequence
from itertools import compress, count

from sitemapcrawl.ledger import links as stored_links
from sitemapcrawl.ledger.database import Database

# What a URL was reached from. 0 is not at all.
FROM_START, FROM_SEEDS, FROM_SITEMAPS, BEYOND_LIMIT = 1, 2, 3, 4
OUTSIDE = 0xFFFFFFFF  # as a target: a URL outside the scope


class Walk:
    """A breadth-first walk in which a redirect or a canonical costs no click."""

    def __init__(self, db: Database, size: int, *, count_inbound: bool) -> None:
        self._db = db
        # Given by the caller.
        self.targets = array("I", [0]) * size  # where it redirects or is canonical to
        self.leads_on = bytearray(size)  # whether its stored links and target count
        self.is_detour = bytearray(size)  # its redirect counts only if nothing else leads to the target
        self.traps = bytearray()  # the outcome that a cut gives it, if one covers it; empty with no cuts
        # Found by walking.
        self.tiers = bytearray(size)
        self.distances = array("I", [0]) * size
        self.parents = array("I", [0]) * size
        self.inbound = array("I", [0]) * size if count_inbound else None
        self._vouched = bytearray(size)  # something outside the patterns that were cut leads to it
        self._unseen = bytearray(b"\1") * size

    def depth(self, id: int) -> int | None:
        """Clicks from the start page."""
        return self.distances[id] if self.tiers[id] == FROM_START else None

    def is_only_in_traps(self, id: int) -> bool:
        """Whether it lies in a pattern that was cut, and only such patterns lead to it."""
        return bool(self.traps and self.traps[id] and not self._vouched[id])

    def vouch_for(self, ids: Iterable[int]) -> None:
        if self.traps:
            for id in ids:
                self._vouched[id] = 1

    def spread(self, roots: Iterable[int], tier: int, limit: int | None = None) -> None:
        self._spread_from(self._reach(roots, 0, tier, 0), tier, 0, limit)

    def _spread_from(self, level: "array[int]", tier: int, distance: int, limit: int | None) -> None:
        detours: list[int] = []
        self._spread(level, tier, distance, limit, detours)
        for id in detours:  # which grows on the way
            distance = self.distances[id]
            self._spread(self._reach((self.targets[id],), id, tier, distance), tier, distance, limit, detours)

    def _spread(self, level: "array[int]", tier: int, distance: int, limit: int | None, detours: list[int]) -> None:
        while level:
            self._db.check_stopping()
            for id in level:  # which grows on the way
                if (target := self.targets[id]) and target != OUTSIDE and self.leads_on[id]:
                    if self.is_detour[id]:
                        self.vouch_for([target] * (not self.traps or not self.traps[id]))
                        detours.append(id)
                    else:
                        self._note_links(id, (target,))
                        level += self._reach((target,), id, tier, distance)
            onward = array("I")
            for id, links in stored_links.links_of(self._db, array("I", filter(self.leads_on.__getitem__, level))):
                self._note_links(id, links)
                if distance == limit:
                    for link in filter(self._unseen.__getitem__, links):
                        self.parents[link] = id
                else:
                    onward += self._reach(links, id, tier, distance + 1)
            level, distance = onward, distance + 1

    def close_at_limit(self, others: Iterable[int]) -> None:
        """With a depth limit, a page that no link path reaches cannot be told from one that lies deeper."""
        for id in filter(self._unseen.__getitem__, compress(count(), self.parents)):
            self._reach((id,), self.parents[id], BEYOND_LIMIT, 0)
        self._reach(others, 0, BEYOND_LIMIT, 0)

    def _reach(self, ids: Iterable[int], parent: int, tier: int, distance: int) -> "array[int]":
        reached = array("I")
        for id in filter(self._unseen.__getitem__, ids):
            self._unseen[id] = 0
            self.tiers[id], self.distances[id], self.parents[id] = tier, distance, parent
            reached.append(id)
        return reached

    def _note_links(self, id: int, links: Sequence[int]) -> None:
        if self.traps and not self.traps[id]:
            self.vouch_for(filter(self.traps.__getitem__, links))
        if self.inbound is not None:
            for link in links:
                self.inbound[link] += link != id
