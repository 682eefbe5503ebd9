"""What the checks are given: a finished crawl, and the few questions that they all ask of it."""

import json
from array import array
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from sitemapcrawl.audit.chains import Chain, Chains, is_broken
from sitemapcrawl.audit.coverage import optional_pages
from sitemapcrawl.content.changes import Comparison, Noise
from sitemapcrawl.content.markup_faults import KEY
from sitemapcrawl.content.regions import keys_in
from sitemapcrawl.items import PageRecord
from sitemapcrawl.ledger import listings, observations
from sitemapcrawl.ledger.database import in_batches
from sitemapcrawl.ledger.ids import paths_of
from sitemapcrawl.outcomes import INCONCLUSIVE, UNCLEAR, Outcome
from sitemapcrawl.protocol.finding import Finding
from sitemapcrawl.settle.graph import SiteGraph
from sitemapcrawl.settle.records import Records


class Subject(NamedTuple):
    id: int
    page: PageRecord
    file: str | None  # the sitemap that lists it
    line: int | None

    def finding(self, detail: str) -> Finding:
        """Its source is its sitemap, or else the page that links to it."""
        return Finding(self.page.url, self.file or self.page.linked_from, detail, self.line)


class Crawl:
    """The verdicts must have been stored."""

    def __init__(self, graph: SiteGraph, *, only_listed: bool) -> None:
        self.graph, self.db, self.now = graph, graph.db, graph.config.now
        self.site, self.scope = graph.config.site, graph.config.site.scope
        self.only_listed = only_listed
        self.saw_all_links = not (only_listed or graph.config.partial or Outcome.TOO_DEEP in graph.outcomes)
        self.records, self.chains = Records(self.db, self.site), Chains(graph)
        self.files = listings.files(self.db)
        self.still_stale: set[int] = set()  # their last sighting is kept, so that the finding lasts until lastmod moves
        self.is_listed = bytearray(graph.size)
        for id in listings.ids(self.db):
            self.is_listed[id] = 1
        self.is_broken, self.is_unverified = bytearray(graph.size), bytearray(graph.size)
        for batch in in_batches(self.having(Outcome.GONE, Outcome.BLOCKED, *INCONCLUSIVE)):
            for row in observations.responses(self.db, batch):
                if (outcome := graph.outcomes[row.id]) == Outcome.BLOCKED:
                    self.is_unverified[row.id] = self.site.policy.engine_may_fetch(self.scope.loc(row.path))
                else:
                    self.is_broken[row.id] = is_broken(outcome, row.status or 0)
                    self.is_unverified[row.id] = not self.is_broken[row.id]

    def having(self, *outcomes: Outcome, listed: bool | None = None) -> Iterator[int]:
        for outcome in outcomes:
            yield from (id for id in self.graph.with_outcome(outcome) if listed in (None, self.is_listed[id]))

    def subjects(self, ids: Iterable[int]) -> Iterator[Subject]:
        for batch in in_batches(ids):
            places = listings.places(self.db, batch)
            for id, page in self.records.of(batch).items():
                yield Subject(id, page, *places.get(id, (None, None)))

    def with_chains(self, ids: Iterable[int]) -> Iterator[tuple[Subject, Chain]]:
        for batch in in_batches(self.subjects(ids)):
            chains = self.chains.of([each.page.url for each in batch])
            yield from ((each, chains[each.page.url]) for each in batch)

    def has_links(self, id: int) -> bool:
        """Whether its stored links are those of today."""
        return bool(self.graph.is_fresh[id] and self.graph.outcomes[id] and self.graph.outcomes[id] not in INCONCLUSIVE)

    def urls(self, ids: Iterable[int]) -> dict[int, str]:
        return {id: self.scope.loc(path) for id, path in paths_of(self.db, set(ids)).items()}

    def markup_faults(self) -> Iterator[tuple[int, str, dict[str, str]]]:
        """Id, URL and faults by kind, of the pages that have some."""
        for id, path, extras in observations.with_extra(self.db, KEY):
            if self.has_links(id) and (faults := json.loads(extras).get(KEY)):
                yield id, self.scope.loc(path), faults

    @cached_property
    def is_optional(self) -> bytearray:
        """By id: it can be indexed and is in no sitemap, but is a list or a form that need not be."""
        return optional_pages(self.graph, self.is_listed)

    @cached_property
    def is_edited(self) -> bytearray:
        """By id: its own content has changed since the last audit."""
        noise, edited = Noise(), bytearray(self.graph.size)
        model = self.graph.model
        for _, regions, earlier, _ in listings.comparable(self.db):
            noise.observe(keys_in(regions or b""), earlier and Comparison(earlier, regions, model.template))
        noise.conclude()
        for id, regions, earlier, has_changed in listings.comparable(self.db):
            edited[id] = (
                noise.edit_in(Comparison(earlier, regions, model.template)) is not None if earlier else has_changed
            )
        return edited

    @cached_property
    def may_miss_entries(self) -> bool:
        """Whether a sitemap could not be read this time, so that what it lists is not known."""
        return any(file.is_unverified for file in self.files)

    @cached_property
    def hiding_links(self) -> "array[int]":
        """The linked pages whose own links engines may see, though this audit could not."""
        graph = self.graph
        unread = self.having(Outcome.BLOCKED, *INCONCLUSIVE - UNCLEAR)
        return array("I", (id for id in unread if self.is_unverified[id] and graph.walk.depth(id) is not None))
