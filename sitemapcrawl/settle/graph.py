"""Settling, first half: the stored facts and the link graph as a few arrays, indexed by URL id."""

from array import array
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain, compress

from sitemapcrawl.items import Flag
from sitemapcrawl.ledger import links as stored_links
from sitemapcrawl.ledger import observations
from sitemapcrawl.ledger.database import Database
from sitemapcrawl.ledger.ids import highest_id, ids_of
from sitemapcrawl.ledger.observations import PageFacts
from sitemapcrawl.outcomes import INCONCLUSIVE, Outcome
from sitemapcrawl.settle.walk import BEYOND_LIMIT, FROM_SEEDS, FROM_SITEMAPS, FROM_START, OUTSIDE, Walk
from sitemapcrawl.web.dates import DAY
from sitemapcrawl.web.site import Site
from sitemapcrawl.web.traps import pattern_of

GRACE_RUNS, GRACE_SECONDS = 3, 7 * DAY

OK = int(Outcome.OK)


@dataclass(frozen=True)
class SettleConfig:
    """What a run's verdicts depend on besides the facts."""

    site: Site
    run: int
    now: int
    began: int = 0
    barren: frozenset[str] = frozenset()  # the patterns that were cut
    only: bool = False
    cut_short_by: str | None = None  # the option that ended the crawl before the queue did
    max_depth: int | None = None
    drop_orphans: bool = False
    count_inbound: bool = False

    @property
    def partial(self) -> bool:
        """Whether URLs that were not fetched in this run keep their last verdict."""
        return self.only or bool(self.cut_short_by)


@dataclass
class Tally:
    """Of the URLs that this run asked for."""

    asked: int = 0
    failed: Counter[Outcome] = field(default_factory=Counter)
    kept_though_failing: int = 0
    compared: int = 0  # with what they were when last published
    edited: int = 0  # of those, with no new date
    shells: int = 0


class SiteGraph:
    """`outcomes` starts as each URL's verdict taken alone; verdicts.py then weighs the URLs together."""

    def __init__(self, db: Database, config: SettleConfig) -> None:
        self.db, self.config = db, config
        self.size = highest_id(db) + 1
        self.outcomes = bytearray(self.size)
        self.was_listed = bytearray(self.size)
        self.is_fresh = bytearray(self.size)  # it has a result from this run
        self.has_gist = bytearray(self.size)
        self.noindex_by_header = array("I")
        self.pages_without_that_header = 0
        self.like_missing_page = array("I")
        self.tally = Tally()
        self.walk = Walk(db, self.size, count_inbound=config.count_inbound)
        self._missing_page = frozenset(config.site.missing_page)
        self._read_facts()
        self.outcomes_alone = bytes(self.outcomes)
        self._walk_from_roots()

    def gaps(self) -> Iterator[tuple[int, int]]:
        """Id and depth of the URLs that turn out to be in reach, but have no result from this run."""
        walk = self.walk
        for id in self.with_outcome(Outcome.NOT_REACHED):
            if 0 < walk.tiers[id] < BEYOND_LIMIT and not walk.is_only_in_traps(id):
                yield id, walk.distances[id]

    def with_outcome(self, outcome: int) -> Iterator[int]:
        at = 0
        while (at := self.outcomes.find(outcome, at + 1)) > 0:
            yield at

    def counts(self) -> dict[Outcome, int]:
        return {each: count for each in Outcome if each and (count := self.outcomes.count(each))}

    def _read_facts(self) -> None:
        config, walk = self.config, self.walk
        patterns = {pattern: number for number, pattern in enumerate(sorted(config.barren), 1)}
        walk.cut_patterns = array("I", [0]) * self.size if patterns else None
        for facts in observations.page_facts(self.db):
            self.outcomes[facts.id] = self._verdict_alone(facts)
            if walk.cut_patterns and not config.site.policy.is_trap_exempt(facts.path):
                walk.cut_patterns[facts.id] = patterns.get(pattern_of(facts.path), 0)

    def _verdict_alone(self, facts: PageFacts) -> int:
        config, tally, policy = self.config, self.tally, self.config.site.policy
        id, outcome, flags = facts.id, facts.outcome, facts.flags or 0
        fresh = self.is_fresh[id] = facts.run == config.run
        listed = self.was_listed[id] = facts.entry is not None
        if not fresh and not (config.partial and (facts.run or listed)):
            return Outcome.NOT_REACHED
        self.walk.leads_on[id] = 1
        self.walk.targets[id] = facts.target or (OUTSIDE if facts.outside_target else 0)
        if fresh and facts.fetched and facts.fetched >= config.began:  # not one that `recheck_after` skipped
            tally.asked += 1
        if outcome in INCONCLUSIVE:
            if not self._stays_listed(id, Outcome(outcome), facts.failed_runs or 0, facts.failing_since or 0):
                return outcome
        elif outcome != OK and outcome is not None:
            return outcome
        elif fresh and facts.edited is not None:
            tally.compared += 1
            tally.edited += facts.edited

        if refusal := policy.listing_refusal(facts.path):
            return refusal
        if facts.gist is not None:
            self.has_gist[id] = 1
            if facts.gist in self._missing_page or facts.content_hash in self._missing_page:
                self.like_missing_page.append(id)
        tally.shells += flags & (Flag.SHELL | Flag.RENDERED) == Flag.SHELL
        if flags & Flag.NOINDEX_HEADER:
            self.noindex_by_header.append(id)
        elif facts.content_hash is not None:
            self.pages_without_that_header += 1
        if flags & Flag.NOINDEX_META or (facts.expires is not None and facts.expires <= config.now):
            return Outcome.NOINDEX
        return OK if policy.includes(facts.path) else Outcome.NOT_INCLUDED

    def _stays_listed(self, id: int, failure: Outcome, failed_runs: int, since: int) -> bool:
        """A listed page stays so, and its links count, until it has failed in three runs and for seven days."""
        in_grace = self.walk.leads_on[id] = failed_runs < GRACE_RUNS or self.config.now - since < GRACE_SECONDS
        listed = bool(self.was_listed[id])
        if self.is_fresh[id]:
            if listed or failure is not Outcome.FORBIDDEN:  # a members' area is no outage
                self.tally.failed[failure] += 1
            self.tally.kept_though_failing += listed and in_grace
        return listed and in_grace

    def _walk_from_roots(self) -> None:
        db, walk, limit = self.db, self.walk, self.config.max_depth
        start = ids_of(db, [self.config.site.start]).values()
        seeds, in_sitemaps = stored_links.source_ids(db, seeds=True), stored_links.source_ids(db, seeds=False)
        listed = array("I", compress(range(self.size), self.was_listed))
        walk.vouch_for(chain(start, seeds, in_sitemaps, (id for id in listed if not self.is_fresh[id])))
        walk.spread(start, FROM_START, limit)
        walk.spread(seeds, FROM_SEEDS, limit)
        if limit is None:
            walk.spread(chain(in_sitemaps, listed), FROM_SITEMAPS)
        else:
            walk.close_at_limit(chain(in_sitemaps, listed))
