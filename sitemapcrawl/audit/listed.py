"""Checks on the pages that the sitemaps list, and on those that they leave out."""

import re
from collections.abc import Iterator
from itertools import compress, count
from operator import and_

from sitemapcrawl.audit.chains import Chain
from sitemapcrawl.audit.check import ERROR, NOTICE, WARNING, Check
from sitemapcrawl.audit.crawl import Crawl, Subject
from sitemapcrawl.audit.files import UNVERIFIED
from sitemapcrawl.content.regions import unpack
from sitemapcrawl.items import Flag
from sitemapcrawl.ledger import observations, probes
from sitemapcrawl.ledger.database import in_batches
from sitemapcrawl.ledger.ids import paths_of
from sitemapcrawl.outcomes import Outcome
from sitemapcrawl.protocol.finding import Finding
from sitemapcrawl.web.urls import split_origin

MOST_CLICKS = 5
MOST_CRASHED, SECTION_LETTERS = 2_000, 5
_BY_OUTCOME = {
    Outcome.REDIRECT: "listed-redirect",
    Outcome.NOINDEX: "listed-noindex",
    Outcome.NOT_CANONICAL: "listed-not-canonical",
    Outcome.BLOCKED: "listed-blocked",
}
_SAYS_NOT_FOUND = re.compile(r"\b404\b|not (?:be )?found|nicht gefunden|introuvable|no encontrad", re.IGNORECASE)


@Check(
    "listed-broken",
    ERROR,
    "A listed page is broken",
    why="Engines waste their visits on it, and trust the sitemap less.",
    fix="Restore the page, or take it out of the sitemap.",
)
def listed_broken(crawl: Crawl) -> Iterator[Finding]:
    for each in crawl.subjects(compress(count(), map(and_, crawl.is_broken, crawl.is_listed))):
        yield each.finding(f"It returns {each.page.status}.")
    for batch in in_batches(probes.referenced(crawl.db, probes.LISTED)):
        chains = crawl.chains.of([row.url for row in batch])
        yield from filter(None, (_of_another_origin(chains[url], file, line) for url, file, line in batch))


def _of_another_origin(chain: Chain, file: str, line: int) -> Finding | None:
    """For an entry that the other site's robots.txt allows this sitemap to have."""
    step = chain[0]
    if step.is_unverified:
        return UNVERIFIED.finding(
            step.url, file, f"The last attempt ended in: {step.detail or step.outcome.meaning}.", line
        )
    name = "listed-broken" if step.is_broken else _BY_OUTCOME.get(step.outcome)
    detail = str(chain) if len(chain) > 1 else f"It is listed, but {step.fault}."
    return Finding(step.url, file, detail, line, name) if name else None


@Check(
    "listed-redirect",
    WARNING,
    "A listed URL redirects",
    why="Engines index the target instead, and the entry's date is lost.",
    fix="List the URL at which the redirect ends.",
)
def listed_redirect(crawl: Crawl) -> Iterator[Finding]:
    for each, chain in crawl.with_chains(crawl.having(Outcome.REDIRECT, listed=True)):
        if not chain.loops:
            yield each.finding(f"It redirects: {chain}")


@Check(
    "listed-noindex",
    ERROR,
    "A listed page asks not to be indexed",
    why="The sitemap and the page contradict each other, and the page wins.",
    fix="Remove the `noindex` if the page should be found, or else take it out of the sitemap.",
)
def listed_noindex(crawl: Crawl) -> Iterator[Finding]:
    for each in crawl.subjects(crawl.having(Outcome.NOINDEX, listed=True)):
        if _is_error_page(crawl, each):  # removing its noindex would get that indexed
            yield each.finding("It returns 200, but shows an error or nothing, with `noindex`.")._replace(
                check="soft-404"
            )
        else:
            yield each.finding(f"It has {each.page.detail}")


def _is_error_page(crawl: Crawl, each: Subject) -> bool:
    if each.page.title:
        return bool(_SAYS_NOT_FOUND.search(each.page.title))
    [row] = observations.contents(crawl.db, [each.id])
    return not row.flags & Flag.PDF and crawl.graph.model.template.is_stub(unpack(row.regions))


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
    engines = crawl.site.policy.engines
    for each in crawl.subjects(id for id in crawl.having(Outcome.BLOCKED, listed=True) if not crawl.is_unverified[id]):
        yield each.finding(f"For {engines.agent}, see {engines.forbidding_line(split_origin(each.page.url)[1])}")


@UNVERIFIED
def unverified(crawl: Crawl) -> Iterator[Finding]:
    for each in crawl.subjects(compress(count(), map(and_, crawl.is_unverified, crawl.is_listed))):
        if each.page.outcome == Outcome.BLOCKED.label:
            yield each.finding(f"robots.txt allows it for {crawl.site.engine}, but forbids it for this crawler.")
        else:
            yield each.finding(f"The last attempt ended in: {each.page.detail}.")


def _left_out(crawl: Crawl, *, optional: bool) -> Iterator[Finding]:
    if not any(crawl.is_listed) or crawl.only_listed or crawl.may_miss_entries:
        return  # then the one fault is with the sitemaps
    detail = "It returns 200, may be indexed and is canonical."
    if any(file.kind is None for file in crawl.files):
        detail += " It may belong in a sitemap that is missing."
    by_a_copy = {crawl.records.causes[id] for id in crawl.having(Outcome.DUPLICATE, listed=True)}
    ids = (id for id in crawl.having(Outcome.OK, listed=False) if crawl.is_optional[id] == optional)
    for each in crawl.subjects(id for id in ids if id not in by_a_copy):
        yield each.finding(detail)


@Check(
    "not-listed",
    WARNING,
    "A content page is in no sitemap",
    why="Engines find it only by links, and learn of its changes late.",
    fix="Add it to a sitemap, or mark it `noindex` if it should not be found.",
)
def not_listed(crawl: Crawl) -> Iterator[Finding]:
    return _left_out(crawl, optional=False)


@Check(
    "not-listed-optional",
    NOTICE,
    "An archive, list, form or attachment page is in no sitemap",
    why="That is usual: such pages only lead to others. It matters if you want one of them to rank.",
    fix="Add those that should rank, such as a shop's categories. Leave the rest as they are.",
)
def not_listed_optional(crawl: Crawl) -> Iterator[Finding]:
    return _left_out(crawl, optional=True)


@Check(
    "orphan",
    WARNING,
    "A listed page is an orphan",
    why="People cannot reach it, and engines give little weight to a page that nothing links to.",
    fix="Link to it from a related page, or retire it.",
)
def orphan(crawl: Crawl) -> Iterator[Finding]:
    if not crawl.saw_all_links:
        return
    depth = crawl.graph.walk.depth
    # A page that returns an error shows no links to engines either. But fixing it may be all that its section needs.
    crashed = [id for id in crawl.having(Outcome.SERVER_ERROR) if depth(id) is not None][:MOST_CRASHED]
    sections = {path[:SECTION_LETTERS]: path for path in paths_of(crawl.db, crashed).values()}
    unread = next(iter(paths_of(crawl.db, crawl.hiding_links[:1]).values()), None)
    for each in crawl.subjects(id for id in crawl.having(Outcome.OK, listed=True) if depth(id) is None):
        if failed := sections.get(split_origin(each.page.url)[1][:SECTION_LETTERS], unread):
            detail = f"No link to it was found, but there may be one on {crawl.scope.loc(failed)}, which failed."
            yield each.finding(detail)._replace(check=ORPHAN_UNVERIFIED.name)
        else:
            yield each.finding("No path of followed links reaches it from the start page.")


ORPHAN_UNVERIFIED = Check(
    "orphan-unverified",
    NOTICE,
    "A listed page may be an orphan",
    why="No link to it was found, but some pages could not be read.",
    fix="Audit again when those pages respond.",
)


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
    for each in crawl.subjects(id for id in deep if not crawl.is_optional[id]):
        yield Finding(each.page.url, each.page.linked_from, f"It is {each.page.depth} clicks from the start page.")
