"""Checks on the URLs that a site had before a migration."""

from collections.abc import Iterator

from sitemapcrawl.audit.chains import Chain
from sitemapcrawl.audit.check import ERROR, NOTICE, WARNING, Check
from sitemapcrawl.audit.crawl import Crawl
from sitemapcrawl.ledger import probes
from sitemapcrawl.ledger.database import in_batches
from sitemapcrawl.outcomes import TEMPORARY_REDIRECTS, Outcome
from sitemapcrawl.protocol.finding import Finding
from sitemapcrawl.web.urls import split_origin

LOST = Check(
    "old-url-lost",
    ERROR,
    "An old URL is lost",
    why="Its rankings and its backlinks go to waste, and visitors get an error.",
    fix="Redirect it with a 301 to the page that replaced it.",
)
TEMPORARY = Check(
    "old-url-temporary",
    WARNING,
    "An old URL has a temporary redirect",
    why="Search engines may keep the old URL in their index, and not pass its signals on.",
    fix="Make every step of the redirect a 301 or a 308.",
)
CHAINED = Check(
    "old-url-chain",
    NOTICE,
    "An old URL takes several redirects",
    why="Each step slows visitors down, and uses crawl budget.",
    fix="Redirect it straight to the final URL.",
)
TO_HOME = Check(
    "old-url-to-home",
    WARNING,
    "An old URL redirects to the home page",
    why="Google treats that as a soft 404, so the page's rankings are lost.",
    fix="Redirect it to the closest equivalent page, or return 410 if there is none.",
)
NOT_INDEXABLE = Check(
    "old-url-not-indexable",
    WARNING,
    "An old URL ends on a page that cannot be indexed",
    why="Its rankings pass to no page.",
    fix="Redirect it to an indexable, canonical URL, or make its target one.",
)
UNVERIFIED = Check(
    "old-url-unverified",
    NOTICE,
    "An old URL could not be checked",
    why="The server refused this crawler or did not respond. That is not proof that the URL is lost.",
    fix="Make sure that the old host still responds, and that its robots.txt allows crawling. Then audit again.",
)


def faults_of(chain: Chain, home: str) -> Iterator[tuple[Check, str]]:
    first, end = chain[0], chain[-1]
    if end.is_broken or chain.loops or end.outcome is Outcome.SOFT_404:
        cause = "Its redirects never reach a page" if chain.loops else "It ends on an error page"
        yield LOST, f"{cause}: {chain}" if len(chain) > 1 else f"It is not redirected, and {end.fault}."
        return
    if end.is_unverified:
        yield UNVERIFIED, f"{chain}: {end.detail or end.outcome.meaning}"
    elif end.fault:
        yield NOT_INDEXABLE, f"{chain}: {end.fault}"
    if any(step.status in TEMPORARY_REDIRECTS for step in chain):
        yield TEMPORARY, str(chain)
    if len(chain) > 2:
        yield CHAINED, str(chain)
    was_home = split_origin(first.url)[1].partition("?")[0].partition(".")[0] in ("/", "/index", "/home", "/default")
    if (
        len(chain) > 1
        and (end.url == home or split_origin(end.url)[1] == "/")
        and not (was_home and "?" not in first.url)
    ):
        yield TO_HOME, str(chain)


@LOST
def old_urls(crawl: Crawl) -> Iterator[Finding]:
    """One pass serves all the checks of this module."""
    home = crawl.scope.loc(crawl.site.start_page)
    for batch in in_batches(probes.referenced(crawl.db, probes.OLD)):
        chains = crawl.chains.of([row.url for row in batch])
        for url, source, _ in batch:
            yield from (check.finding(url, source, detail) for check, detail in faults_of(chains[url], home))
