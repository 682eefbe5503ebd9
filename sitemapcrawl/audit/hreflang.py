"""Checks on language alternates, whether a page or a sitemap declares them."""

import json
from collections.abc import Collection, Iterator

from sitemapcrawl.audit.check import WARNING, Check
from sitemapcrawl.audit.crawl import Crawl
from sitemapcrawl.audit.files import HREFLANG_INVALID
from sitemapcrawl.ledger import listings
from sitemapcrawl.ledger.database import in_batches
from sitemapcrawl.ledger.ids import ids_of, paths_of
from sitemapcrawl.outcomes import INCONCLUSIVE, Outcome
from sitemapcrawl.protocol.extensions.hreflang import Hreflang, is_language_code
from sitemapcrawl.protocol.finding import Finding

Alternates = list[tuple[str, str]]  # code and place
_UNJUDGED = {*INCONCLUSIVE, Outcome.UNKNOWN, Outcome.NOT_REACHED, Outcome.TOO_DEEP, Outcome.EXCLUDED}
# A translation that is yet to be made is often a copy, and engines accept that.
_FIT = (Outcome.OK, Outcome.NOT_INCLUDED, Outcome.DUPLICATE)


def alternates_of(crawl: Crawl, ids: Collection[int], *, in_sitemaps_too: bool = False) -> dict[int, Alternates]:
    found = {}
    for id, extras, listed in listings.alternates(crawl.db, ids):
        pairs = json.loads(extras or "{}").get(Hreflang.name, []) + json.loads((in_sitemaps_too and listed) or "[]")
        if pairs:
            found[id] = [(code, place) for code, place in pairs]
    return found


def _declarations(crawl: Crawl, *, in_sitemaps_too: bool) -> Iterator[tuple[dict[int, str], dict[int, Alternates]]]:
    """Batches of indexable pages: their paths and their alternates, by id."""
    for batch in in_batches(id for id in listings.with_alternates(crawl.db) if crawl.graph.outcomes[id] in _FIT):
        yield paths_of(crawl.db, batch), alternates_of(crawl, batch, in_sitemaps_too=in_sitemaps_too)


def _pairs(crawl: Crawl) -> Iterator[tuple[str, int, str, Alternates]]:
    """A page's path, and for each of its alternates on this site: the id, the path and its own alternates."""
    for paths, declared in _declarations(crawl, in_sitemaps_too=True):
        ids = ids_of(crawl.db, {place for pairs in declared.values() for _, place in pairs if place.startswith("/")})
        theirs = alternates_of(crawl, ids.values(), in_sitemaps_too=True)
        for id, pairs in declared.items():
            for place in dict.fromkeys(place for _, place in pairs if ids.get(place, id) != id):
                yield paths[id], ids[place], place, theirs.get(ids[place], [])


@Check(
    "hreflang-no-return",
    WARNING,
    "A language alternate does not link back",
    why="Engines ignore a pair unless each page names the other.",
    fix="Give every version of the page the same full set of alternates.",
)
def no_return(crawl: Crawl) -> Iterator[Finding]:
    for path, id, alternate, theirs in _pairs(crawl):
        if crawl.graph.outcomes[id] in _FIT and all(place != path for _, place in theirs):
            source = crawl.scope.loc(path)
            yield Finding(crawl.scope.loc(alternate), source, f"It has no alternate that leads back to {source}")


@Check(
    "hreflang-target",
    WARNING,
    "A language alternate cannot be indexed",
    why="Engines drop it from the set, and people get another language.",
    fix="Name each version by its canonical URL, which must return 200.",
)
def target(crawl: Crawl) -> Iterator[Finding]:
    for path, id, alternate, _ in _pairs(crawl):
        outcome = Outcome(crawl.graph.outcomes[id])
        if id in crawl.broken or (outcome not in _FIT and outcome not in _UNJUDGED):
            detail = f"It is named as an alternate, but {outcome.meaning}."
            yield Finding(crawl.scope.loc(alternate), crawl.scope.loc(path), detail)


@HREFLANG_INVALID
def invalid_on_pages(crawl: Crawl) -> Iterator[Finding]:
    """Those in sitemaps are found while the files are read."""
    for paths, declared in _declarations(crawl, in_sitemaps_too=False):
        for id, pairs in declared.items():
            url = crawl.scope.loc(paths[id])
            places: dict[str, str] = {}
            faults = [
                f"`{code}` is not a language code with an optional region."
                for code, _ in pairs
                if not is_language_code(code)
            ]
            faults += [
                f"`{code}` is given to two URLs."
                for code, place in pairs
                if places.setdefault(code.lower(), place) != place
            ]
            if faults:
                yield Finding(url, url, " ".join(dict.fromkeys(faults)))
