"""Comparing an audit with the last one. Only what was checked again can have been fixed."""

from collections.abc import Iterator, Sequence

from sitemapcrawl.audit.check import CHECKS
from sitemapcrawl.audit.crawl import Crawl
from sitemapcrawl.audit.record import key_of
from sitemapcrawl.ledger import findings, probes
from sitemapcrawl.ledger.database import AnyRow, in_batches
from sitemapcrawl.outcomes import Outcome
from sitemapcrawl.protocol.finding import Finding
from sitemapcrawl.settle import junk

_OF_FILES = ("sitemap-", "entry-", "media-", "lastmod-uniform", "lastmod-future", "robots-")
_OF_LINKS = ("broken-link", "not-listed", "orphan", "too-deep", "trap", "facet", "duplicate-content", "redirect-")


_OTHER_GRADE = {
    "not-listed": "not-listed-optional",
    "not-listed-optional": "not-listed",
    "trap": "faceted-urls",
    "faceted-urls": "trap",
    "duplicate-content": "faceted-urls",
}


def carry_unchecked(crawl: Crawl, previous: int, run: int) -> None:
    """The last audit's findings that this one could not check stay on record, so that they are not new later."""
    for batch in in_batches(findings.missing_from(crawl.db, previous, run)):
        findings.forget(crawl.db, previous, list(_regraded(crawl, run, batch)))
        findings.carry(crawl.db, previous, run, list(_unchecked(crawl, batch)))


def _regraded(crawl: Crawl, run: int, batch: Sequence[AnyRow]) -> Iterator[int]:
    """A page that has only come under another check, or is now taken for a view or a form, was not fixed."""
    rows = [row for row in batch if row.check_name in _OTHER_GRADE]
    steps = crawl.chains.steps({row.url for row in rows})
    others = [key_of(Finding(row.url, check=_OTHER_GRADE[row.check_name])) for row in rows]
    present = findings.present(crawl.db, run, others)
    for row, other in zip(rows, others, strict=True):
        if other in present or steps[row.url].outcome in junk.OUTCOMES:
            yield row.key


def _unchecked(crawl: Crawl, batch: Sequence[AnyRow]) -> Iterator[int]:
    read = {file.url for file in crawl.files if file.kind}
    unread = {file.url for file in crawl.files if file.is_unverified}
    read_all = bool(read) and len(read) == len(crawl.files)
    saw_all_links = crawl.saw_all_links and not crawl.hiding_links
    has_old_urls = next(probes.referenced(crawl.db, probes.OLD), None) is not None
    chains = crawl.chains.of({url for row in batch for url in (row.url, row.source) if url} - read)
    for key, name, url, source, line in batch:
        ends = [chains[each][-1] for each in (url, source) if each in chains]
        has_failed = any(end.is_unverified and end.outcome is not Outcome.NOT_REACHED for end in ends)
        was_fetched = url in chains and not chains[url][-1].is_unverified
        if name not in CHECKS:
            continue
        if name.startswith("old-url-"):
            is_checked = has_old_urls and not has_failed
        elif name.startswith(_OF_FILES):
            is_checked = url in read or source in read or read_all or (line is None and bool(read) and not unread)
        elif name.startswith(_OF_LINKS):
            is_checked = not has_failed and (
                saw_all_links or (was_fetched and name.startswith(("broken-", "redirect-")))
            )
            is_checked &= name not in ("not-listed", "not-listed-optional", "orphan") or (bool(read) and not unread)
        else:
            has_left = saw_all_links or (line is not None and not crawl.graph.config.partial)
            is_checked = not has_failed and (was_fetched or has_left) and (line is None or source in read or read_all)
        if not is_checked or url in unread:
            yield key
