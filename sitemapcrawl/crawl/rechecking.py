"""With `recheck_after`: which of the known pages a run asks for."""

import heapq
from array import array
from collections.abc import Iterator
from itertools import compress, count

from sitemapcrawl.content.views import is_later_page
from sitemapcrawl.export.lastmod import is_restless
from sitemapcrawl.ledger import entries, history, verdicts
from sitemapcrawl.ledger.database import Database, in_batches
from sitemapcrawl.ledger.ids import paths_of
from sitemapcrawl.settle.graph import OK, SiteGraph
from sitemapcrawl.web.dates import DAY, w3c

MARGIN = 13 / 14  # so that a run which comes a little early does not make a page wait a whole run longer
LEAST_WAIT = 1 / 30  # of the period
LEAST_HUBS, SHARE_OF_HUBS, CHILDREN_OF_A_HUB = 200, 0.01, 3
LEADS_COUNT_FOR = 14  # days
EDITS_OF_A_BUSY_PAGE = 3


def has_turn(id: int, fetched: int, now: float, period: float) -> bool:
    """Each page has its own moment in the period, so that a site which was crawled at once is rechecked evenly."""
    cycle = period * MARGIN
    phase = (id * 0.6180339887498949) % 1 * cycle  # the golden ratio spreads any run of ids evenly
    return now - fetched > period * LEAST_WAIT and (now + phase) // cycle > (fetched + phase) // cycle


def remember_leads(graph: SiteGraph, *, is_first: bool) -> None:
    """Notes, as a sitemap is published, where new pages have appeared and where they are likely to."""
    db, parents = graph.db, graph.walk.parents
    led = verdicts.load(db, "led", "H", graph.size)  # by id: the last day on which it led to a new page
    for id, _ in () if is_first else entries.changed(db, entries.ADDED):
        if graph.was_listed[parents[id]] or graph.outcomes[parents[id]] != OK:
            led[parents[id]] = graph.config.now // DAY
    verdicts.store(db, {"led": led} if graph.config.only else {"led": led, "hubs": array("I", _hubs(graph))})


def _hubs(graph: SiteGraph) -> Iterator[int]:
    """The lists that are nearest to the start page. Of a paginated one, new items come on the first page."""
    children, walk = bytearray(graph.size), graph.walk
    for id in graph.with_outcome(OK):
        children[walk.parents[id]] = min(CHILDREN_OF_A_HUB, children[walk.parents[id]] + 1)
    most = max(LEAST_HUBS, int(SHARE_OF_HUBS * graph.size))
    lists = (id for id in range(1, graph.size) if children[id] == CHILDREN_OF_A_HUB)
    for batch in in_batches(heapq.nsmallest(3 * most, lists, key=walk.distances.__getitem__)):
        paths = paths_of(graph.db, batch)
        first_pages = [id for id in batch if not is_later_page(paths[id])][:most]
        most -= len(first_pages)
        yield from first_pages


def promising(db: Database, now: float, period: float) -> Iterator[int]:
    """The pages that are fetched whether or not it is their turn."""
    yield from verdicts.load(db, "hubs", "I")
    since = now // DAY - LEADS_COUNT_FOR
    yield from filter(None, compress(count(), (day > since for day in verdicts.load(db, "led", "H"))))
    for id, edits, watched_since in history.often_edited(db, EDITS_OF_A_BUSY_PAGE):
        if (now - watched_since) / edits < period / 2:
            yield id
    # Of all pages, since a feed has only those that changed.
    if not is_restless(history.moved_dates(db, 1, 0)[0], entries.count(db)):
        for id, lastmod, was, fetched in history.redated(db):
            if was or lastmod >= w3c(fetched)[: len(lastmod)]:
                yield id
