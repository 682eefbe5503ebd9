"""Dating each listed page against its history, and against what happened to the rest of the site."""

from typing import Any

from sitemapcrawl.content.changes import Comparison, Noise
from sitemapcrawl.content.regions import keys_in
from sitemapcrawl.export import lastmod
from sitemapcrawl.export.lastmod import Dates, Dating, Trust
from sitemapcrawl.items import Flag
from sitemapcrawl.ledger import history, runs, verdicts
from sitemapcrawl.ledger.entries import Facts
from sitemapcrawl.ledger.history import History
from sitemapcrawl.options import Options
from sitemapcrawl.outcomes import INCONCLUSIVE, Outcome
from sitemapcrawl.settle.graph import OK, SiteGraph
from sitemapcrawl.settle.masks import ids_in

_WAS_NO_PAGE = (Outcome.GONE, Outcome.SOFT_404, Outcome.REDIRECT)
_WAS_UNSEEN = {*INCONCLUSIVE, Outcome.NOT_REACHED, Outcome.TOO_DEEP, Outcome.TRAP, Outcome.BLOCKED, Outcome.EXCLUDED}


class Dater:
    def __init__(self, graph: SiteGraph, options: Options, coverage: str) -> None:
        """Two complete crawls with the same `coverage` find the same URLs on the same site."""
        self._graph, self._options, self._coverage, db = graph, options, coverage, graph.db
        last = runs.last_published(db)
        self._memory: dict[str, Any] = (last and last.summary.get("memory")) or {}
        self._earlier_outcomes = verdicts.load(db, "published", "B")
        since = last.progressed if last else 0
        self.trust = self._learn_trust(since, has_history=bool(last))
        self.noise = Noise(frozenset(map(tuple, self._memory.get("noise", ()))))
        if last and not options.only:
            for id, regions, earlier in history.comparable(db, since):
                if graph.outcomes[id] == OK:
                    self.noise.observe(keys_in(regions), earlier and self._compare(earlier, regions))
            self.noise.conclude()

    def _learn_trust(self, since: int, *, has_history: bool) -> Trust:
        """After `only` it looks at the fetched pages alone, which cannot clear a source that the crawl distrusted."""
        db, known = self._graph.db, self._memory.get("distrusted") if self._options.only else None
        focus = list(ids_in(self._graph.is_fresh)) if known else None
        stamps, restless = {}, set(known["restless"] if known else ())
        by_hour = {source: history.dates_by_hour(db, at, focus) for at, source in enumerate(lastmod.SOURCES)}
        fewest = lastmod.pages_of_a_stamp(by_hour[lastmod.SITEMAP])
        for at, (source, counts) in enumerate(by_hour.items()):
            is_stamp = known and source in known["stamps"]
            stamps[source] = frozenset(hour for hour, _ in counts) if is_stamp else lastmod.stamp_hours(counts, fewest)
            if has_history and at < 2 and lastmod.is_restless(*history.moved_dates(db, at, since, focus)):
                restless.add(source)
        if self._options.date_selector:
            del stamps[lastmod.PAGE]
        return Trust(stamps, frozenset(restless))

    @property
    def memory(self) -> dict[str, Any]:
        """What the next run needs of this one. It is kept in the run's summary."""
        is_complete = not self._graph.config.partial
        complete = [self._coverage, self._graph.size] if is_complete else self._memory.get("complete")
        stamps = [source for source, hours in self.trust.stamps.items() if hours]
        learned = {"stamps": stamps, "restless": sorted(self.trust.restless)}
        distrusted = self._memory.get("distrusted") if self._options.only else learned
        return {"noise": sorted(self.noise.noisy), "complete": complete, "distrusted": distrusted}

    def date(self, id: int, facts: Facts, before: History | None) -> tuple[History, bool]:
        """Returns the page's new history, and whether it was edited."""
        dates = Dates(facts.declared_date, facts.sitemap_date, facts.header_date, facts.published_date)
        if before is None:
            dating = lastmod.first_date(dates, self.trust, facts.fetched if self._is_new(id) else None)
            after = History(watched_since=facts.fetched)
        elif facts.content_hash is None:  # it has never responded to this ledger
            return before, False
        elif (region := self._edited_region(facts, before)) is None:
            dating = lastmod.date_of_same(dates, before, self.trust)
            after = before._replace(moved_alone=1, changed_region=None) if dating.edited else before
        else:
            dating, after = self._date_edit(dates, facts, before, region)
        return after._replace(
            lastmod=dating.lastmod,
            source=dating.source,
            declared_date=dates.page,
            sitemap_date=dates.sitemap or after.sitemap_date,  # a sitemap may be down for a night
            header_date=dates.header,
            published_date=dates.publication,
            content_hash=facts.content_hash,
            hash_version=facts.hash_version,
            fingerprint=facts.fingerprint,
            regions=facts.regions,
            edits=after.edits + dating.edited,
            watched_since=after.watched_since or facts.fetched,
        ), dating.edited

    def _date_edit(self, dates: Dates, facts: Facts, before: History, region: int) -> tuple[Dating, History]:
        dating = lastmod.date_of_edit(dates, before, facts.fetched)
        if dating.source == lastmod.CHANGE_SEEN:
            if (facts.flags or 0) & Flag.PDF:  # one that is made on request differs each time
                return Dating(before.lastmod, before.source), before
            if facts.fingerprint == before.earlier_fingerprint != before.fingerprint and before.earlier_fingerprint:
                dating = Dating(before.earlier_lastmod, before.earlier_source, edited=True)
        return dating, before._replace(
            changed_region=region,
            moved_alone=0,
            earlier_fingerprint=before.fingerprint,
            earlier_lastmod=before.lastmod,
            earlier_source=before.source,
        )

    def _edited_region(self, facts: Facts, before: History) -> int | None:
        """0 stands for the whole of a PDF."""
        if facts.content_hash == before.content_hash or facts.hash_version != before.hash_version:
            return None
        if facts.regions is None or before.regions is None:
            return 0
        comparison = self._compare(before.regions, facts.regions)
        if self._options.content_selector:
            return next((change.key for change in comparison.changes), None)
        return self.noise.edit_in(comparison)

    def _compare(self, before: bytes, after: bytes) -> Comparison:
        return Comparison(before, after, self._graph.model.template)

    def _is_new(self, id: int) -> bool:
        """Whether a complete crawl would have found this page, had it existed."""
        coverage, size = self._memory.get("complete") or (None, 0)
        if coverage != self._coverage:
            return False
        earlier, parents = self._earlier_outcomes, self._graph.walk.parents
        if id < min(size, len(earlier)) and earlier[id]:
            return earlier[id] in _WAS_NO_PAGE
        for _ in range(100):
            if (id := parents[id]) < len(earlier) and (not id or earlier[id]):
                return earlier[id] not in _WAS_UNSEEN
        return True
