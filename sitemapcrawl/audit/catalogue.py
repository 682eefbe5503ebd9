"""All checks, in the order in which they are presented."""

from collections.abc import Iterator

from sitemapcrawl.audit import dates, files, hreflang, listed, migration, site  # noqa: F401 - importing declares their checks
from sitemapcrawl.audit.check import CHECKS, SEVERITIES, Check
from sitemapcrawl.audit.crawl import Crawl
from sitemapcrawl.protocol.finding import Finding


def all_checks() -> list[Check]:
    """The gravest first."""
    return sorted(CHECKS.values(), key=lambda check: (SEVERITIES.index(check.severity), check.name))


def examine(crawl: Crawl) -> Iterator[Finding]:
    for check in all_checks():
        if check.find:
            yield from (finding._replace(check=finding.check or check.name) for finding in check.find(crawl))
