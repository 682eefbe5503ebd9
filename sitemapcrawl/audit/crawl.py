"""What the checks are given: a finished crawl, and the few questions that they all ask of it."""

from array import array
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from sitemapcrawl.items import PageRecord
from sitemapcrawl.ledger import listings
from sitemapcrawl.ledger.database import in_batches
from sitemapcrawl.outcomes import INCONCLUSIVE, Outcome
from sitemapcrawl.protocol.finding import Finding
from sitemapcrawl.settle.graph import SiteGraph
from sitemapcrawl.settle.records import Records
from sitemapcrawl.settle.walk import OUTSIDE

UNAVAILABLE = 503  # a refusal for now, like 429


class Subject(NamedTuple):
    id: int
    page: PageRecord
    file: str | None  # the sitemap that lists it
    line: int | None

    def finding(self, detail: str) -> Finding:
        """Laid at the door of its sitemap, or else of the page that links to it."""
        return Finding(self.page.url, self.file or self.page.linked_from, detail, self.line)


class Crawl:
    """The verdicts must have been stored."""

    def __init__(self, graph: SiteGraph, *, only_listed: bool) -> None:
        self.graph, self.db, self.now = graph, graph.db, graph.config.now
        self.scope = graph.config.site.scope
        self.only_listed = only_listed
        self.saw_all_links = not (only_listed or graph.config.partial or Outcome.TOO_DEEP in graph.outcomes)
        self.records = Records(self.db, graph.config.site)
        self.still_stale: set[int] = set()  # their last sighting is kept, so that the finding lasts until lastmod moves
        self.is_listed = bytearray(graph.size)
        for id in listings.ids(self.db):
            self.is_listed[id] = 1

    def having(self, *outcomes: Outcome, listed: bool | None = None) -> Iterator[int]:
        for outcome in outcomes:
            yield from (id for id in self.graph.with_outcome(outcome) if listed in (None, self.is_listed[id]))

    def subjects(self, ids: Iterable[int]) -> Iterator[Subject]:
        for batch in in_batches(ids):
            places = listings.places(self.db, batch)
            for id, page in self.records.of(batch).items():
                yield Subject(id, page, *places.get(id, (None, None)))

    @cached_property
    def broken(self) -> set[int]:
        """Those that are surely broken, and not only closed to us."""
        errors = self.subjects(self.having(Outcome.SERVER_ERROR))
        sure = (each.id for each in errors if each.page.status != UNAVAILABLE)
        return {*self.having(Outcome.GONE, Outcome.BAD_STATUS), *sure}

    def is_unverified(self, id: int) -> bool:
        return self.graph.outcomes[id] in INCONCLUSIVE and id not in self.broken

    def after_redirects(self, id: int) -> "array[int]":
        """The URLs that its redirects pass, in order. In a loop, the last has stood before."""
        chain, targets = array("I", [id]), self.graph.walk.targets
        while (at := chain[-1]) != OUTSIDE and self.graph.outcomes[at] == Outcome.REDIRECT and targets[at]:
            chain.append(targets[at])
            if targets[at] in chain[:-1]:
                break
        return chain[1:]

    def loops(self, id: int) -> bool:
        end = self.after_redirects(id)[-1:]
        return (
            bool(end)
            and end[0] != OUTSIDE
            and self.graph.outcomes[end[0]] in (Outcome.REDIRECT, Outcome.ENDLESS_REDIRECT)
        )
