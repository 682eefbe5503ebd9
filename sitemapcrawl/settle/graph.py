"""Settling, first half: the stored facts and the link graph as a few arrays, indexed by URL id."""

import re
from array import array
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, compress, groupby
from operator import itemgetter

from sitemapcrawl.content.cuts import BARREN, Cuts
from sitemapcrawl.items import Flag
from sitemapcrawl.ledger import links as stored_links
from sitemapcrawl.ledger import observations
from sitemapcrawl.ledger.database import Database, in_batches
from sitemapcrawl.ledger.ids import all_paths, highest_id, ids_of, paths_of
from sitemapcrawl.ledger.observations import PageFacts
from sitemapcrawl.outcomes import INCONCLUSIVE, TEMPORARY_REDIRECTS, UNCLEAR, Outcome
from sitemapcrawl.settle.masks import ids_in
from sitemapcrawl.settle.model import SiteModel
from sitemapcrawl.settle.views import find_views
from sitemapcrawl.settle.walk import BEYOND_LIMIT, FROM_SEEDS, FROM_SITEMAPS, FROM_START, OUTSIDE, Walk
from sitemapcrawl.web.dates import DAY
from sitemapcrawl.web.site import Site

GRACE_RUNS, GRACE_SECONDS = 3, 7 * DAY
MAX_FOLDERS = 100_000

OK = int(Outcome.OK)
_names_a_download = re.compile(r"\.(?:jpe?g|png|gif|webp|avif|svg|mp[34]|webm|zip|gz)(?:\?|$)", re.IGNORECASE).search


def is_in_grace(failed_runs: int, failing_since: int, now: int) -> bool:
    return failed_runs < GRACE_RUNS or now - failing_since < GRACE_SECONDS


@dataclass(frozen=True)
class SettleConfig:
    """What a run's verdicts depend on besides the facts."""

    site: Site
    run: int
    now: int
    began: int = 0
    cuts: Cuts = field(default_factory=Cuts)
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
    failed_examples: dict[Outcome, int] = field(default_factory=dict)
    listed_asked: int = 0
    listed_failed: int = 0
    kept_though_failing: int = 0
    shells: int = 0


class SiteGraph:
    """`outcomes` starts as each URL's verdict taken alone. verdicts.py then weighs the URLs together."""

    focus: list[int] | None = None  # the URLs whose facts are read, if not all

    def __init__(self, db: Database, config: SettleConfig) -> None:
        self.db, self.config = db, config
        self.size = highest_id(db) + 1
        self.model = SiteModel(db, self.size)
        self.outcomes = bytearray(self.size)
        self.flags = array("I", [0]) * self.size
        self.was_listed = bytearray(self.size)
        self.is_fresh = bytearray(self.size)  # it has a result from this run
        self.was_fetched = bytearray(self.size)  # in any run
        self.is_resting = bytearray(self.size)  # its result is that of an earlier run, since its family is sampled
        self.is_endorsed = bytearray(self.size)  # it is seeded, or in a sitemap of the site that is not ours
        self.kept = array("I")  # the listed pages that are failing
        self.is_cut = bytearray(self.size)  # a cut covers it
        self.view_parents = array("I", [0]) * self.size
        self.missing_pages = set(config.site.missing_page)  # word hashes
        self.folder_sizes: Counter[str] = Counter()  # of listable pages
        self.has_page_without_noindex_header = False
        self.tally = Tally()
        self._detours: dict[int, str] = {}
        self._prepare()
        for facts in observations.page_facts(db, self.focus):
            self.outcomes[facts.id] = self._verdict_alone(facts)
        self._find_views()
        self._mark_traps()
        self._mark_detours()
        self._walk_from_roots()
        self.outcomes_alone = bytes(self.outcomes)

    def _prepare(self) -> None:
        self.walk = Walk(self.db, self.size, count_inbound=self.config.count_inbound)

    @property
    def carried(self) -> "dict[str, bytearray | array[int]]":
        """What is stored with a publication, for the next run to build on."""
        of_walk = ("targets", "leads_on", "is_detour", "tiers", "distances", "parents")
        return {"published": self.outcomes, "endorsed": self.is_endorsed} | {
            name: getattr(self.walk, name) for name in of_walk
        }

    @property
    def revised(self) -> set[int] | None:
        """The URLs whose facts or depth may differ from those of the last publication. None stands for all."""
        return None

    def first_causes(self) -> "array[int]":
        return self.walk.targets[:]

    def gaps(self) -> Iterator[tuple[int, int]]:
        """Id and depth of the URLs that turn out to be in reach, but have no result from this run."""
        walk = self.walk
        for id in () if self.config.partial else self.with_outcome(Outcome.NOT_REACHED):
            if 0 < walk.tiers[id] < BEYOND_LIMIT and not walk.is_only_in_traps(id):
                yield id, walk.distances[id]

    def with_outcome(self, outcome: int) -> Iterator[int]:
        return ids_in(self.outcomes, outcome)

    def with_flag(self, bits: int) -> Iterator[int]:
        if self.focus is not None:
            return (id for id in self.focus if self.flags[id] & bits)
        return compress(range(self.size), map(bits.__and__, self.flags))

    def counts(self) -> dict[Outcome, int]:
        return {each: count for each in Outcome if each and (count := self.outcomes.count(each))}

    def count_families(self, outcome: int, families: Collection[str]) -> Counter[str]:
        of_urls = (self.model.families.of(path) for id, path in all_paths(self.db) if self.outcomes[id] == outcome)
        return Counter(family for family in of_urls if family in families)

    def _verdict_alone(self, facts: PageFacts) -> int:
        config, policy, id, outcome = self.config, self.config.site.policy, facts.id, facts.outcome
        fresh = self.is_fresh[id] = facts.run == config.run
        self.was_listed[id] = facts.entry_size is not None
        if not fresh and not (config.partial and (facts.run or facts.entry_size)):
            return Outcome.NOT_REACHED
        self.walk.leads_on[id] = 1
        self.walk.targets[id] = facts.target or (OUTSIDE if facts.outside_target else 0)
        if facts.fetched:
            self.was_fetched[id] = 1
            self.is_resting[id] = fresh and bool(facts.resting)
            if fresh and not facts.resting and facts.fetched >= config.began:
                self.tally.asked += 1
                self.tally.listed_asked += self.was_listed[id]
        if outcome in INCONCLUSIVE:
            if not self._stays_listed(facts, Outcome(outcome)):
                return outcome
        elif outcome != OK and outcome is not None:
            if facts.status in TEMPORARY_REDIRECTS and facts.target and facts.path not in config.site.start_chain:
                self._detours[id] = facts.path
            return outcome

        if refusal := policy.listing_refusal(facts.path):
            return refusal
        if outcome in INCONCLUSIVE and policy.includes(facts.path):
            self.kept.append(id)
        flags = self.flags[id] = facts.flags or 0
        self.has_page_without_noindex_header |= facts.flags is not None and not flags & Flag.NOINDEX_HEADER
        self.tally.shells += flags & (Flag.SHELL | Flag.RENDERED) == Flag.SHELL
        if flags & Flag.NOINDEX_META or (facts.expires is not None and facts.expires <= config.now):
            return Outcome.NOINDEX
        folder = facts.path.partition("?")[0].rstrip("/").rpartition("/")[0]
        if len(self.folder_sizes) < MAX_FOLDERS or folder in self.folder_sizes:
            self.folder_sizes[folder] += 1
        return OK if policy.includes(facts.path) else Outcome.NOT_INCLUDED

    def _stays_listed(self, facts: PageFacts, failure: Outcome) -> bool:
        """A listed page stays so, and its links count, until it has failed in three runs and for seven days."""
        id, failed_runs, since = facts.id, facts.failed_runs or 0, facts.failing_since or 0
        in_grace = self.walk.leads_on[id] = is_in_grace(failed_runs, since, self.config.now)
        listed = bool(self.was_listed[id])
        if self.is_fresh[id]:
            if listed or not (failure in UNCLEAR or _names_a_download(facts.path)):
                self.tally.failed[failure] += 1
                self.tally.failed_examples.setdefault(failure, id)
            self.tally.listed_failed += listed
            self.tally.kept_though_failing += listed and in_grace
        return listed and in_grace

    def _find_views(self) -> None:
        db = self.db
        for batch in in_batches(observations.view_candidates(db, self.focus)):
            ids = {path: id for id, path in batch if self.outcomes[id] == OK}
            views = find_views(db, self.config.site, ids)
            parents = ids_of(db, {view.parent for view in views.values()})
            for path, view in views.items():
                self.view_parents[ids[path]] = parents[view.parent]

    def _mark_traps(self) -> None:
        """A page with words of its own is no part of a trap, and its links count."""
        cuts, policy = self.config.cuts, self.config.site.policy
        if not cuts.stops_links:
            return
        repeats = bytearray(self.size)
        for _, group in groupby(observations.sharing(self.db, "word_hash", self.focus), itemgetter(0)):
            # A variant that names the page as its canonical takes nothing from it.
            rivals = array("I", (id for _, id in group if self.outcomes[id] == OK and not self.walk.targets[id]))
            for id in rivals if len(rivals) > 1 else ():
                repeats[id] = 1
        self.walk.traps = bytearray(self.size)
        for id, path in all_paths(self.db, self.focus):
            if (cut := cuts.covering(path)) and not policy.is_trap_exempt(path):
                self.is_cut[id] = 1
                is_copy = repeats[id] or self.view_parents[id] or self.walk.targets[id]
                if self.outcomes[id] != OK or is_copy or not self.flags[id] & Flag.CONTENT:
                    self.walk.traps[id] = Outcome.TRAP if cut.rule == BARREN else Outcome.VIEW

    def _mark_detours(self) -> None:
        """A temporary redirect to an unrelated URL, such as a link to a random page, is no steady way to it."""
        for batch in in_batches(self._detours):
            targets = paths_of(self.db, {self.walk.targets[id] for id in batch})
            for id in batch:
                stem = self._detours[id].partition("?")[0].rstrip("/")
                self.walk.is_detour[id] = stem not in targets.get(self.walk.targets[id], "")
        self._detours.clear()

    def _walk_from_roots(self) -> None:
        db = self.db
        start = ids_of(db, [self.config.site.start]).values()
        seeds, in_sitemaps = array("I"), array("I")
        for id, is_seed, is_ours in stored_links.source_ids(db, self.focus):
            (seeds if is_seed else in_sitemaps).append(id)
            self.is_endorsed[id] = is_seed or not is_ours
        listed = array("I", filter(self.was_listed.__getitem__, range(self.size) if self.focus is None else self.focus))
        self.walk.vouch_for(chain(start, seeds, in_sitemaps, (id for id in listed if not self.is_fresh[id])))
        self._spread(start, seeds, chain(in_sitemaps, listed))

    def _spread(self, start: Iterable[int], seeds: "array[int]", others: Iterable[int]) -> None:
        walk, limit = self.walk, self.config.max_depth
        walk.spread(start, FROM_START, limit)
        walk.spread(seeds, FROM_SEEDS, limit)
        if limit is None:
            walk.spread(others, FROM_SITEMAPS)
        else:
            walk.close_at_limit(others)
