"""Settling, first half: the stored facts and the link graph as a few arrays, indexed by URL id."""

from array import array
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain, compress

from sitemapcrawl.export.walk import BEYOND_LIMIT, FROM_SEEDS, FROM_SITEMAPS, FROM_START, OUTSIDE, Walk
from sitemapcrawl.items import Flag
from sitemapcrawl.ledger import graph, observations
from sitemapcrawl.ledger.database import AnyRow, Database
from sitemapcrawl.ledger.ids import highest_id, ids_of
from sitemapcrawl.outcomes import INCONCLUSIVE, Outcome
from sitemapcrawl.web.dates import DAY
from sitemapcrawl.web.site import Site
from sitemapcrawl.web.traps import pattern_of

GRACE_RUNS, GRACE_SECONDS = 3, 7 * DAY

OK = int(Outcome.OK)


@dataclass(frozen=True)
class Terms:
    """What a run's verdicts depend on besides the facts."""

    site: Site
    run: int
    now: int
    began: int = 0
    barren: frozenset[str] = frozenset()  # the patterns that were cut
    partial: bool = False  # what was not fetched keeps its last verdict
    max_depth: int | None = None
    drop_orphans: bool = False
    count_inbound: bool = False


@dataclass
class Tally:
    """Of the URLs that this run asked for."""

    asked: int = 0
    failed: Counter[Outcome] = field(default_factory=Counter)
    kept_though_failing: int = 0
    compared: int = 0  # with what they were when last published
    edited: int = 0  # of those, with no new date
    shells: int = 0


class Survey:
    """`outcomes` starts as each URL's verdict taken alone; export/verdicts.py then weighs the URLs together."""

    def __init__(self, db: Database, terms: Terms) -> None:
        self.db, self.terms = db, terms
        self.size = highest_id(db) + 1
        self.outcomes = bytearray(self.size)
        self.was_listed = bytearray(self.size)
        self.is_fresh = bytearray(self.size)  # it has a result from this run
        self.has_gist = bytearray(self.size)
        self.noindex_by_header = array("I")
        self.pages_without_that_header = 0
        self.like_missing_page = array("I")
        self.tally = Tally()
        self.walk = Walk(db, self.size, count_inbound=terms.count_inbound)
        self._missing_page = frozenset(terms.site.missing_page)
        self._read_facts()
        self.outcomes_alone = bytes(self.outcomes)
        self._walk_from_roots()

    def gaps(self) -> Iterator[tuple[int, int]]:
        """Id and depth of the URLs that turn out to be in reach, but have no result from this run."""
        walk = self.walk
        for id in self.with_outcome(Outcome.NOT_REACHED):
            if 0 < walk.tiers[id] < BEYOND_LIMIT and not walk.is_only_bred(id):
                yield id, walk.distances[id]

    def with_outcome(self, outcome: int) -> Iterator[int]:
        at = 0
        while (at := self.outcomes.find(outcome, at + 1)) > 0:
            yield at

    def counts(self) -> dict[Outcome, int]:
        return {each: count for each in Outcome if each and (count := self.outcomes.count(each))}

    def _read_facts(self) -> None:
        terms, walk = self.terms, self.walk
        patterns = {pattern: number for number, pattern in enumerate(sorted(terms.barren), 1)}
        walk.cut_patterns = array("I", [0]) * self.size if patterns else None
        for batch in observations.survey_facts(self.db):
            for row in batch:
                self.outcomes[row[0]] = self._verdict_alone(row)
            if walk.cut_patterns:
                for id, address, *_ in batch:
                    if not terms.site.gate.spares(address):
                        walk.cut_patterns[id] = patterns.get(pattern_of(address), 0)

    def _verdict_alone(self, row: AnyRow) -> int:
        (
            id,
            address,
            run,
            fetched,
            outcome,
            flags,
            expires,
            target,
            outside,
            gist,
            content,
            failures,
            since,
            entry,
            edited,
        ) = row
        terms, tally, gate = self.terms, self.tally, self.terms.site.gate
        fresh = self.is_fresh[id] = run == terms.run
        listed = self.was_listed[id] = entry is not None
        if not fresh and not (terms.partial and (run or listed)):
            return Outcome.NOT_REACHED
        self.walk.leads_on[id] = 1
        self.walk.targets[id] = target or (OUTSIDE if outside else 0)
        if fresh and fetched and fetched >= terms.began:  # not one that `recheck_after` skipped
            tally.asked += 1
        if outcome in INCONCLUSIVE:
            if not self._stays_listed(id, Outcome(outcome), failures, since):
                return int(outcome)
        elif outcome != OK and outcome is not None:
            return int(outcome)
        elif fresh and edited is not None:
            tally.compared += 1
            tally.edited += edited

        if refusal := gate.against_listing(address):
            return refusal
        if gist is not None:
            self.has_gist[id] = 1
            if gist in self._missing_page or content in self._missing_page:
                self.like_missing_page.append(id)
        if flags:
            tally.shells += flags & (Flag.SHELL | Flag.RENDERED) == Flag.SHELL
            if flags & Flag.NOINDEX_HEADER:
                self.noindex_by_header.append(id)
        if content is not None and not flags & Flag.NOINDEX_HEADER:
            self.pages_without_that_header += 1
        if (flags or 0) & Flag.NOINDEX_META or (expires is not None and expires <= terms.now):
            return Outcome.NOINDEX
        return OK if gate.includes(address) else Outcome.NOT_INCLUDED

    def _stays_listed(self, id: int, failure: Outcome, failed_runs: int, since: int) -> bool:
        """A listed page stays so, and its links count, until it has failed in three runs and for seven days."""
        in_grace = self.walk.leads_on[id] = failed_runs < GRACE_RUNS or self.terms.now - since < GRACE_SECONDS
        listed = bool(self.was_listed[id])
        if self.is_fresh[id]:
            if listed or failure is not Outcome.FORBIDDEN:  # a members' area is no outage
                self.tally.failed[failure] += 1
            self.tally.kept_though_failing += listed and in_grace
        return listed and in_grace

    def _walk_from_roots(self) -> None:
        db, walk, limit = self.db, self.walk, self.terms.max_depth
        start = ids_of(db, [self.terms.site.start]).values()
        seeds, in_sitemaps = graph.source_ids(db, seeds=True), graph.source_ids(db, seeds=False)
        listed = array("I", compress(range(self.size), self.was_listed))
        walk.vouch_for(chain(start, seeds, in_sitemaps, (id for id in listed if not self.is_fresh[id])))
        walk.spread(start, FROM_START, limit)
        walk.spread(seeds, FROM_SEEDS, limit)
        if limit is None:
            walk.spread(chain(in_sitemaps, listed), FROM_SITEMAPS)
        else:
            walk.close_at_limit(chain(in_sitemaps, listed))
