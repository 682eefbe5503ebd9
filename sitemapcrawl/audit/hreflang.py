"""Checks on language alternates, whether a page or a sitemap declares them."""

import json
from collections.abc import Collection, Iterator

from sitemapcrawl.audit.check import WARNING, Check
from sitemapcrawl.audit.crawl import Crawl
from sitemapcrawl.audit.files import HREFLANG_INVALID, UNVERIFIED
from sitemapcrawl.ledger import listings, probes
from sitemapcrawl.ledger.database import Database, in_batches
from sitemapcrawl.ledger.ids import ids_of, paths_of
from sitemapcrawl.outcomes import Outcome
from sitemapcrawl.protocol.extensions.hreflang import Hreflang, is_language_code
from sitemapcrawl.protocol.finding import Finding
from sitemapcrawl.settle.graph import SiteGraph

Alternates = list[tuple[str, str]]  # code and place
# A translation that is yet to be made is often a copy, and engines accept that.
_FIT = (Outcome.OK, Outcome.NOT_INCLUDED, Outcome.DUPLICATE)
PAGES_AT_ONCE = 100  # each may have hundreds of alternates


def _alternates_of(db: Database, ids: Collection[int], *, in_sitemaps_too: bool = True) -> dict[int, Alternates]:
    found = {}
    for id, extras, listed in listings.alternates(db, ids):
        pairs = json.loads(extras or "{}").get(Hreflang.name, []) + json.loads((in_sitemaps_too and listed) or "[]")
        if pairs:
            found[id] = pairs
    return found


def _declarations(graph: SiteGraph, *, in_sitemaps_too: bool = True) -> Iterator[dict[str, Alternates]]:
    """Batches of indexable pages: their alternates, by path."""
    for batch in in_batches(
        (id for id in listings.with_alternates(graph.db) if graph.outcomes[id] in _FIT), PAGES_AT_ONCE
    ):
        paths = paths_of(graph.db, batch)
        yield {
            paths[id]: pairs for id, pairs in _alternates_of(graph.db, batch, in_sitemaps_too=in_sitemaps_too).items()
        }


def outside_alternates(graph: SiteGraph) -> Iterator[str]:
    for declared in _declarations(graph):
        yield from {place for pairs in declared.values() for _, place in pairs if not place.startswith("/")}


def _named_back(crawl: Crawl, places: set[str]) -> dict[str, set[str]]:
    """By place: the places of its own alternates."""
    ids = ids_of(crawl.db, {place for place in places if place.startswith("/")})
    theirs = _alternates_of(crawl.db, ids.values())
    named = {path: {place for _, place in theirs.get(id, ())} for path, id in ids.items()}
    for url, probe in probes.of_urls(crawl.db, places - ids.keys()).items():
        named[url] = {crawl.scope.path_of(each) or each for each in (probe.alternates or "").splitlines()}
    return named


@Check(
    "hreflang-no-return",
    WARNING,
    "A language alternate does not link back",
    why="Engines ignore a pair unless each page names the other.",
    fix="Give every version of the page the same full set of alternates.",
)
def no_return(crawl: Crawl) -> Iterator[Finding]:
    """One pass serves the check below as well."""
    loc = crawl.scope.loc
    by_sitemap = listings.has_alternates(crawl.db)  # then another site may name them back in its own, which is not read
    for declared in _declarations(crawl.graph):
        places = {place for pairs in declared.values() for _, place in pairs}
        steps, named_back = crawl.chains.steps([loc(place) for place in places]), _named_back(crawl, places)
        for path, pairs in declared.items():
            source = loc(path)
            for place in dict.fromkeys(place for _, place in pairs if place != path):
                step, is_outside = steps[loc(place)], not place.startswith("/")
                if step.fault:
                    yield TARGET.finding(step.url, source, f"It is named as an alternate, but {step.fault}.")
                elif step.is_unverified and is_outside:
                    yield UNVERIFIED.finding(
                        step.url, source, f"It is an alternate: {step.detail or step.outcome.meaning}"
                    )
                elif step.outcome in _FIT and path not in named_back.get(place, ()) and not (is_outside and by_sitemap):
                    yield Finding(step.url, source, f"It has no alternate that leads back to {source}")


TARGET = Check(
    "hreflang-target",
    WARNING,
    "A language alternate cannot be indexed",
    why="Engines drop it from the set, and people get another language.",
    fix="Name each version by its canonical URL, which must return 200.",
)


@HREFLANG_INVALID
def invalid_on_pages(crawl: Crawl) -> Iterator[Finding]:
    """Those in sitemaps are found while the files are read."""
    for declared in _declarations(crawl.graph, in_sitemaps_too=False):
        for path, pairs in declared.items():
            if faults := dict.fromkeys(_faults(path, pairs)):
                yield Finding(url := crawl.scope.loc(path), url, " ".join(faults))
    for id, url, markup in crawl.markup_faults():
        if markup["hreflang"] and crawl.graph.outcomes[id] in _FIT:
            yield Finding(url, url, markup["hreflang"])


def _faults(path: str, pairs: Alternates) -> Iterator[str]:
    places: dict[str, str] = {}
    for code, place in pairs:
        if not is_language_code(code):
            yield f"`{code}` is not a language code with an optional region."
        if places.setdefault(code.lower(), place) != place:
            yield f"`{code}` is given to two URLs."
    # A variant with a query rightly carries the alternates of the plain page.
    if all(place != path for _, place in pairs) and "?" not in path:
        yield "The page does not list itself among its alternates."
