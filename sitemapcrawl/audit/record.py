"""Storing an audit's findings."""

import re
from collections.abc import Iterable, Sequence

from sitemapcrawl.audit import files
from sitemapcrawl.audit.crawl import Crawl
from sitemapcrawl.content.fingerprints import digest
from sitemapcrawl.ledger import findings
from sitemapcrawl.ledger.database import Database, in_batches
from sitemapcrawl.ledger.ids import ids_of
from sitemapcrawl.options.rules import Mute
from sitemapcrawl.protocol.finding import Finding
from sitemapcrawl.protocol.validation import origin_and_rest
from sitemapcrawl.web.patterns import Patterns

# Of these, one URL may have several that are different faults.
_TOLD_APART_BY_DETAIL = {
    check.name for check in (files.MALFORMED, files.NAMESPACE, files.ENTRY_INVALID, files.HREFLANG_INVALID)
}


def key_of(finding: Finding) -> int:
    """The same for the same fault in every audit, whatever line it has moved to."""
    detail = re.sub(r"\d", "", finding.detail) if finding.check in _TOLD_APART_BY_DETAIL else ""
    return digest(f"{finding.check} {finding.url} {detail}".encode())


def store_findings(db: Database, run: int, found: Iterable[Finding], crawl: Crawl | None = None) -> None:
    """With the crawl, each is stored with the number of pages that link to its URL."""
    for batch in in_batches(found):
        links = {}
        if crawl and (inbound := crawl.graph.walk.inbound):
            urls = {path: each.url for each in batch if (path := crawl.chains.crawled_path(each.url))}
            links = {urls[path]: inbound[id] for path, id in ids_of(db, urls).items()}
        findings.add(
            db, run, ((key_of(each), each._replace(links=each.links or links.get(each.url, 0))) for each in batch)
        )


def apply_mutes(db: Database, run: int, mutes: Sequence[Mute]) -> None:
    for mute in reversed(mutes):  # so that the first gives its reason
        patterns = Patterns(mute.match)
        rows = findings.urls_of(db, run, mute.check)
        keys = [
            key for key, _, url in rows if not patterns or patterns.first_match((origin_and_rest(url) or ("", url))[1])
        ]
        for batch in in_batches(keys):
            findings.mute(db, run, batch, mute.reason)
