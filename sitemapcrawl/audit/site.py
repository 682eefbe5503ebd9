"""Checks on the site itself."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import compress, count

from sitemapcrawl.audit.chains import Step
from sitemapcrawl.audit.check import NOTICE, WARNING, Check
from sitemapcrawl.audit.crawl import Crawl
from sitemapcrawl.content.cuts import BARREN, IDLE
from sitemapcrawl.content.families import is_token, pattern_of
from sitemapcrawl.ledger import anchors, listings, observations
from sitemapcrawl.ledger import links as stored_links
from sitemapcrawl.ledger.database import in_batches
from sitemapcrawl.ledger.ids import paths_of
from sitemapcrawl.outcomes import Outcome
from sitemapcrawl.protocol.finding import Finding
from sitemapcrawl.settle.traps import traps_of
from sitemapcrawl.web.urls import parameters

ENDLESS_DEPTH = 4  # junk pages in a row, each found only on the one before
ENDLESS_RUN = 20


@Check(
    "broken-link",
    WARNING,
    "A link leads to a broken page",
    why="People and engines who follow it meet an error.",
    fix="Correct or remove the link, or redirect the URL to the page that replaced it.",
)
def broken_link(crawl: Crawl) -> Iterator[Finding]:
    ends: dict[int, str] = {}  # by the id of a redirect: the broken URL at which it ends
    for each, chain in crawl.with_chains(crawl.having(Outcome.REDIRECT)):
        if chain[-1].is_broken:
            ends[each.id] = chain[-1].url
    is_bad = bytearray(crawl.is_broken)
    for id in ends:
        is_bad[id] = 1
    has_alternates = bytearray(len(is_bad))
    for id in listings.with_alternates(crawl.db):
        has_alternates[id] = 1
    sources, counts = array("I", [0]) * len(is_bad), array("I", [0]) * len(is_bad)
    for id, links in stored_links.all_links(crawl.db) if 1 in is_bad else ():
        bad = list(filter(is_bad.__getitem__, links)) if crawl.has_links(id) else []
        for link in _without_alternates(crawl, id, bad) if bad and has_alternates[id] else bad:
            sources[link] = sources[link] or id
            counts[link] += 1
    through: defaultdict[str, list[int]] = defaultdict(list)
    for id, url in ends.items():
        if counts[id]:
            through[url].append(id)

    def finding(step: Step, linked: list[int], source: str) -> Finding:
        total = sum(counts[id] for id in linked)
        others = f" {total:,} pages link to it." if total > 1 else ""
        last = linked[-1]
        by = f" A link reaches it by a redirect from {crawl.urls([last])[last]}" if last in ends else ""
        return Finding(step.url, source, f"It returns {step.status}.{others}{by}", links=total)

    for batch in in_batches(id for id in compress(count(), counts) if id not in ends):
        urls = crawl.urls([*batch, *(sources[id] for id in batch)])
        steps = crawl.chains.steps([urls[id] for id in batch])
        yield from (finding(steps[urls[id]], [id, *through.pop(urls[id], ())], urls[sources[id]]) for id in batch)
    for url, linked in through.items():
        yield finding(crawl.chains.steps([url])[url], linked, *crawl.urls([sources[linked[0]]]).values())


def _without_alternates(crawl: Crawl, page: int, links: list[int]) -> list[int]:
    """The crawl follows alternates as it does links, but a broken one has a check of its own."""
    anchored = {path for _, found in anchors.of_pages(crawl.db, [page]) for path, _, _ in found}
    return [id for id, path in paths_of(crawl.db, links).items() if path in anchored]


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
    for each, chain in crawl.with_chains(_heads_of_redirects(crawl)):
        # Where it goes on within another site is that site's affair.
        if len(chain) > 2 and not chain.loops and crawl.scope.path_of(chain[1].url):
            yield each.finding(f"It takes {len(chain) - 1} redirects: {chain}")


@Check(
    "redirect-loop",
    WARNING,
    "Redirects never reach a page",
    why="Browsers show an error, and engines drop the URL.",
    fix="Find the rules that undo each other, often those for a trailing slash, a language or a login.",
)
def redirect_loop(crawl: Crawl) -> Iterator[Finding]:
    reported = set()  # each loop goes by its least URL
    for each, chain in crawl.with_chains(_heads_of_redirects(crawl)):
        loop = min(step.url for step in chain[chain.index(chain[-1]) :])
        # Another site's loop may only be its test for cookies.
        if chain.loops and loop not in reported and crawl.scope.path_of(chain[-1].url):
            reported.add(loop)
            yield each.finding(f"Its redirects go round, or on for more than ten steps: {chain}")


@Check(
    "canonical-broken",
    WARNING,
    "A canonical names a page that cannot be indexed",
    why="Engines may then index neither the page nor its canonical.",
    fix="Point the canonical at a working, indexable page, usually the page itself.",
)
def canonical_broken(crawl: Crawl) -> Iterator[Finding]:
    for batch in in_batches(crawl.having(Outcome.NOT_CANONICAL)):
        targets = {
            row.path: crawl.scope.loc(row.target) for row in observations.responses(crawl.db, batch) if row.target
        }
        chains = crawl.chains.of(set(targets.values()))
        for path, target in targets.items():
            if (end := chains[target][-1]).fault and end.outcome not in (Outcome.NOT_CANONICAL, Outcome.LOGIN):
                yield Finding(end.url, crawl.scope.loc(path), f"It is named as canonical, but {end.fault}.")


@Check(
    "canonical-ignored",
    WARNING,
    "A canonical is declared in a way that search engines ignore",
    why="They then choose a canonical URL themselves, and it may not be yours.",
    fix="Give the page one canonical, inside `head`, that names a URL which returns 200 and is canonical itself.",
)
def canonical_ignored(crawl: Crawl) -> Iterator[Finding]:
    for id, url, faults in crawl.markup_faults():
        if faults["canonical"] and crawl.graph.outcomes[id] != Outcome.NOINDEX:
            yield Finding(url, url, faults["canonical"])
    for batch in in_batches(id for id in crawl.having(Outcome.OK) if crawl.graph.walk.targets[id]):
        for row in observations.responses(crawl.db, batch):
            url = crawl.scope.loc(row.path)
            yield Finding(url, url, f"Its canonical is {crawl.scope.loc(row.target)}, which leads back to it.")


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
    return (finding for finding, is_endless in _cuts(crawl) if is_endless)


@Check(
    "faceted-urls",
    NOTICE,
    "Filters or parameters multiply the site's URLs",
    why="On a large site they can use up crawl budget.",
    fix="Give such URLs a canonical to the plain page, or disallow their parameters in robots.txt.",
)
def faceted_urls(crawl: Crawl) -> Iterator[Finding]:
    return (finding for finding, is_endless in _cuts(crawl) if not is_endless)


def _cuts(crawl: Crawl) -> Iterator[tuple[Finding, bool]]:
    """A cut saves requests. It shows an endless space only if junk led on and on, or links carry session ids."""
    graph, endless = crawl.graph, set()
    traps = traps_of(graph)
    for batch in in_batches(crawl.having(Outcome.TRAP) if traps else ()):
        for id, path in paths_of(crawl.db, batch).items():
            endless |= {name for name, value in parameters(path) if is_token(value)}
            for _ in range(ENDLESS_DEPTH):
                id = graph.walk.parents[id] if graph.is_cut[id] else 0
            if id:
                endless.add(pattern_of(path))
    # Once an idle parameter is dropped, nothing leads to the URLs that only its other values led to.
    stranded: Counter[str] = Counter()
    for batch in in_batches(id for id in crawl.having(Outcome.UNKNOWN) if traps and graph.is_fresh[id]):
        stranded.update(name for path in paths_of(crawl.db, batch).values() for name, _ in parameters(path))
    endless |= {name for name, number in stranded.items() if number >= ENDLESS_RUN}
    for each in traps:
        cut = each.cut
        is_endless = cut is None or {BARREN: cut.pattern, IDLE: cut.parameter}.get(cut.rule) in endless
        yield (
            Finding(crawl.scope.loc(each.path), None, f"{each.description[0].upper()}{each.description[1:]}."),
            is_endless,
        )
