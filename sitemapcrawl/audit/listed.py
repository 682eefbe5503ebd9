"""Checks on the pages that the sitemaps list, and on those that they leave out."""

from collections.abc import Iterator

from sitemapcrawl.audit.check import ERROR, NOTICE, WARNING, Check
from sitemapcrawl.audit.crawl import Crawl
from sitemapcrawl.ledger import listings
from sitemapcrawl.outcomes import INCONCLUSIVE, Outcome
from sitemapcrawl.protocol.finding import Finding

MOST_CLICKS = 5


@Check(
    "listed-broken",
    ERROR,
    "A listed page is broken",
    why="Engines waste their visits on it, and trust the sitemap less.",
    fix="Restore the page, or take it out of the sitemap.",
)
def listed_broken(crawl: Crawl) -> Iterator[Finding]:
    for each in crawl.subjects(sorted(id for id in crawl.broken if crawl.is_listed[id])):
        yield each.finding(f"It returns {each.page.detail}.")


@Check(
    "listed-redirect",
    WARNING,
    "A listed URL redirects",
    why="Engines index the target instead, and the entry's date is lost.",
    fix="List the URL at which the redirect ends.",
)
def listed_redirect(crawl: Crawl) -> Iterator[Finding]:
    for each in crawl.subjects(id for id in crawl.having(Outcome.REDIRECT, listed=True) if not crawl.loops(id)):
        yield each.finding(f"It redirects: {each.page.detail}")


@Check(
    "listed-noindex",
    ERROR,
    "A listed page asks not to be indexed",
    why="The sitemap and the page contradict each other, and the page wins.",
    fix="Remove the `noindex` if the page should be found, or else take it out of the sitemap.",
)
def listed_noindex(crawl: Crawl) -> Iterator[Finding]:
    for each in crawl.subjects(crawl.having(Outcome.NOINDEX, listed=True)):
        yield each.finding(f"It has {each.page.detail}")


@Check(
    "listed-not-canonical",
    WARNING,
    "A listed page names another as canonical",
    why="Engines get conflicting signals on which URL should be shown.",
    fix="List the canonical URL, or correct the page's canonical.",
)
def listed_not_canonical(crawl: Crawl) -> Iterator[Finding]:
    for each in crawl.subjects(crawl.having(Outcome.NOT_CANONICAL, listed=True)):
        yield each.finding(f"It is listed, but {each.page.detail}")


@Check(
    "listed-blocked",
    ERROR,
    "A listed page is blocked by robots.txt",
    why="Engines are asked to index a page that they may not read.",
    fix="Allow the page in robots.txt, or take it out of the sitemap.",
)
def listed_blocked(crawl: Crawl) -> Iterator[Finding]:
    for number, each in enumerate(crawl.subjects(crawl.having(Outcome.BLOCKED, listed=True))):
        # Finding the line means reading robots.txt again, so it is done for the first few.
        path = crawl.scope.path_of(each.page.url) if number < 50 else None
        rule = path and crawl.graph.config.site.policy.rule_behind(Outcome.BLOCKED, path)
        yield each.finding(f"robots.txt forbids it {rule}" if rule else "robots.txt forbids it.")


@Check(
    "unverified",
    NOTICE,
    "A listed page could not be checked",
    why="The site refused this crawler or did not respond in time. That is not proof that the page is broken.",
    fix="Make sure that engines are let in. To check these pages, audit again more slowly or with credentials.",
)
def unverified(crawl: Crawl) -> Iterator[Finding]:
    for each in crawl.subjects(filter(crawl.is_unverified, crawl.having(*sorted(INCONCLUSIVE), listed=True))):
        yield each.finding(f"The last attempt ended in: {each.page.detail}.")


@Check(
    "not-listed",
    WARNING,
    "An indexable page is in no sitemap",
    why="Engines find it only by links, and learn of its changes late.",
    fix="Add it to a sitemap, or mark it `noindex` if it should not be found.",
)
def not_listed(crawl: Crawl) -> Iterator[Finding]:
    if not any(crawl.is_listed) or crawl.only_listed:
        return  # then the one fault is that there is no sitemap
    detail = "It returns 200, may be indexed and is canonical."
    if any(file.kind is None for file in listings.files(crawl.db)):
        detail += " It may be in a sitemap that could not be read."
    by_a_copy = {crawl.records.causes[id] for id in crawl.having(Outcome.DUPLICATE, listed=True)}
    for each in crawl.subjects(id for id in crawl.having(Outcome.OK, listed=False) if id not in by_a_copy):
        yield each.finding(detail)


@Check(
    "orphan",
    WARNING,
    "A listed page is an orphan",
    why="People cannot reach it, and engines give little weight to a page that nothing links to.",
    fix="Link to it from a related page, or retire it.",
)
def orphan(crawl: Crawl) -> Iterator[Finding]:
    if crawl.saw_all_links:
        depth = crawl.graph.walk.depth
        for each in crawl.subjects(id for id in crawl.having(Outcome.OK, listed=True) if depth(id) is None):
            yield each.finding("No path of followed links reaches it from the start page.")


@Check(
    "too-deep",
    NOTICE,
    f"A page lies more than {MOST_CLICKS} clicks deep",
    why="Engines visit deep pages seldom, and few people get that far.",
    fix="Link to it from a category or another page nearer the start.",
)
def too_deep(crawl: Crawl) -> Iterator[Finding]:
    depth = crawl.graph.walk.depth
    deep = (id for id in crawl.having(Outcome.OK) if (depth(id) or 0) > MOST_CLICKS and not crawl.only_listed)
    for each in crawl.subjects(deep):
        yield Finding(each.page.url, each.page.linked_from, f"It is {each.page.depth} clicks from the start page.")
