"""Checks on the site itself."""

from array import array
from collections import Counter
from collections.abc import Iterator

from sitemapcrawl.audit.check import NOTICE, WARNING, Check
from sitemapcrawl.audit.crawl import Crawl
from sitemapcrawl.audit.hreflang import alternates_of
from sitemapcrawl.ledger import links as stored_links
from sitemapcrawl.ledger.ids import paths_of
from sitemapcrawl.outcomes import Outcome
from sitemapcrawl.protocol.finding import Finding
from sitemapcrawl.settle.traps import traps_of
from sitemapcrawl.settle.verdicts import end_of_chain
from sitemapcrawl.settle.walk import OUTSIDE

_UNFIT_AS_CANONICAL = (Outcome.NOINDEX, Outcome.BLOCKED, Outcome.SOFT_404, Outcome.REDIRECT, Outcome.ENDLESS_REDIRECT)


@Check(
    "broken-link",
    WARNING,
    "A link leads to a broken page",
    why="People and engines who follow it meet an error.",
    fix="Correct or remove the link, or redirect the URL to the page that replaced it.",
)
def broken_link(crawl: Crawl) -> Iterator[Finding]:
    ends = {id: id for id in crawl.broken}
    for id in crawl.having(Outcome.REDIRECT):
        if (chain := crawl.after_redirects(id)) and chain[-1] in crawl.broken:
            ends[id] = chain[-1]
    sources: dict[int, int] = {}
    counts: Counter[int] = Counter()
    for id, links in stored_links.all_links(crawl.db) if ends else ():
        if crawl.graph.is_fresh[id] and (hit := ends.keys() & links):
            counts.update({ends[link] for link in hit})
            if new := [link for link in hit if ends[link] not in sources]:
                # An alternate that is broken is reported as that.
                alternates = {place for _, place in alternates_of(crawl, [id]).get(id, ())}
                sources |= {ends[link]: id for link, path in paths_of(crawl.db, new).items() if path not in alternates}
    paths = paths_of(crawl.db, set(sources.values()))
    for each in crawl.subjects(sorted(sources)):
        others = f" {counts[each.id]:,} pages link to it." if counts[each.id] > 1 else ""
        yield Finding(
            each.page.url, crawl.scope.loc(paths[sources[each.id]]), f"It returns {each.page.detail}.{others}"
        )


def _heads_of_redirects(crawl: Crawl) -> Iterator[int]:
    """Those that were not themselves found by a redirect, so that a chain is reported once."""
    parents, outcomes = crawl.graph.walk.parents, crawl.graph.outcomes
    return (id for id in crawl.having(Outcome.REDIRECT) if outcomes[parents[id]] != Outcome.REDIRECT)


@Check(
    "redirect-chain",
    NOTICE,
    "A redirect leads to another redirect",
    why="Each step slows people down, and engines give up after ten.",
    fix="Redirect straight to the last URL.",
)
def redirect_chain(crawl: Crawl) -> Iterator[Finding]:
    long = (id for id in _heads_of_redirects(crawl) if len(crawl.after_redirects(id)) > 1 and not crawl.loops(id))
    for each in crawl.subjects(long):
        yield each.finding(f"It takes {len(crawl.after_redirects(each.id))} redirects. The first: {each.page.detail}")


@Check(
    "redirect-loop",
    WARNING,
    "Redirects never reach a page",
    why="Browsers show an error, and engines drop the URL.",
    fix="Find the rules that undo each other, often those for a trailing slash, a language or a login.",
)
def redirect_loop(crawl: Crawl) -> Iterator[Finding]:
    ways_in: dict[int, int] = {}  # one for each loop, which goes by its least id
    for id in filter(crawl.loops, _heads_of_redirects(crawl)):
        chain = array("I", [id]) + crawl.after_redirects(id)
        ways_in.setdefault(min(chain[chain.index(chain[-1]) :]), id)
    for each in crawl.subjects(ways_in.values()):
        yield each.finding(f"Its redirects go round, or on for more than ten steps. The first: {each.page.detail}")


@Check(
    "canonical-broken",
    WARNING,
    "A canonical names a page that cannot be indexed",
    why="Engines may then index neither the page nor its canonical.",
    fix="Point the canonical at a working, indexable page, usually the page itself.",
)
def canonical_broken(crawl: Crawl) -> Iterator[Finding]:
    graph = crawl.graph
    sources: dict[int, int] = {}
    for id in crawl.having(Outcome.NOT_CANONICAL):
        end = end_of_chain(graph, id)
        if end != OUTSIDE and (end in crawl.broken or graph.outcomes[end] in _UNFIT_AS_CANONICAL):
            sources.setdefault(end, id)
    paths = paths_of(crawl.db, set(sources.values()))
    for each in crawl.subjects(sorted(sources)):
        detail = f"It is named as canonical, but {Outcome(graph.outcomes[each.id]).meaning}."
        yield Finding(each.page.url, crawl.scope.loc(paths[sources[each.id]]), detail)


@Check(
    "duplicate-content",
    NOTICE,
    "Two URLs serve the same page",
    why="Engines pick one, perhaps not yours, and links are split between them.",
    fix="Redirect one to the other, or give both the same canonical.",
)
def duplicate_content(crawl: Crawl) -> Iterator[Finding]:
    for each in crawl.subjects(crawl.having(Outcome.DUPLICATE)):
        yield each.finding(f"Its content is {each.page.detail}")


@Check(
    "soft-404",
    WARNING,
    "A missing page returns 200",
    why="Engines spend their visits on error pages, and links that are broken look fine.",
    fix="Reply with 404 or 410 for URLs that do not exist.",
)
def soft_404(crawl: Crawl) -> Iterator[Finding]:
    for each in crawl.subjects(crawl.having(Outcome.SOFT_404)):
        yield each.finding("It shows what the site shows for a made-up URL.")


@Check(
    "trap",
    WARNING,
    "Links lead into an endless space of URLs",
    why="Engines spend their visits there instead of on real pages.",
    fix="Stop linking onward from empty pages, keep session ids out of URLs, or forbid the pattern in robots.txt.",
)
def trap(crawl: Crawl) -> Iterator[Finding]:
    for each in traps_of(crawl.graph):
        yield Finding(crawl.scope.loc(each.path), None, f"The crawl was cut here: {each.description}.")
