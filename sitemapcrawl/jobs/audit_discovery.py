"""Reading a site's sitemaps for an audit: as for any crawl, but noting each entry's place and each fault."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import astuple
from io import BytesIO

from sitemapcrawl.audit import files
from sitemapcrawl.audit.inspection import Inspection, protocol_scope
from sitemapcrawl.content.fingerprints import digest
from sitemapcrawl.crawl.discovery import Discovery
from sitemapcrawl.crawl.run import Run
from sitemapcrawl.download.reply import Fetch, Reply
from sitemapcrawl.ledger import findings, listings
from sitemapcrawl.ledger.database import in_batches
from sitemapcrawl.outcomes import Outcome
from sitemapcrawl.protocol.extensions.hreflang import Hreflang
from sitemapcrawl.protocol.finding import Finding
from sitemapcrawl.protocol.reader import Listing, SitemapReader
from sitemapcrawl.protocol.tree import SitemapFile
from sitemapcrawl.web.dates import parse_date

# Of these, one URL may have several that are different faults.
_TOLD_APART_BY_DETAIL = {
    check.name for check in (files.MALFORMED, files.NAMESPACE, files.ENTRY_INVALID, files.HREFLANG_INVALID)
}


def store_findings(run: Run, found: Iterable[Finding]) -> None:
    def key(finding: Finding) -> int:
        """The same for the same fault in every audit, whatever line it has moved to."""
        detail = re.sub(r"\d", "", finding.detail) if finding.check in _TOLD_APART_BY_DETAIL else ""
        return digest(f"{finding.check} {finding.url} {detail}".encode())

    findings.add(run.db, run.id, ((key(finding), finding) for finding in found))


class AuditDiscovery(Discovery):
    def __init__(self, run: Run, fetch: Fetch, serves_anything: bool) -> None:
        super().__init__(run, fetch)
        self._serves_anything = serves_anything
        self._inspection = Inspection()
        self.tree = self._inspection.tree

    def take_in(self, file: SitemapFile, reply: Reply) -> None:
        run, inspection = self.run, self._inspection
        if file.referenced_in is None and self._is_absent(reply):
            return
        if reply.status != 200 or reply.outcome is Outcome.CHALLENGED:
            store_findings(run, [inspection.unreachable(file, reply.problem)])
            return
        public = run.site.scope.public.origin
        scope_rule = protocol_scope(
            file.url, lambda origin: origin == public and (file.in_robots or public != run.site.origin)
        )
        for batch in in_batches(inspection.read(file, BytesIO(reply.body), scope_rule)):
            store_findings(run, (each for each in batch if isinstance(each, Finding)))
            self._note_listings(file, [each for each in batch if isinstance(each, Listing)])

    def _note_listings(self, file: SitemapFile, batch: list[Listing]) -> None:
        pages = [(*pair, list(self._alternates(file, pair[1]))) for pair in self.pages_among(file, batch)]
        # A relative loc has its finding. It counts as listing its page, but is no reason to fetch one.
        wanted = [path for path, listing, _ in pages if "://" in listing.loc]
        self.note_sources(
            dict.fromkeys(wanted + [place for *_, pairs in pages for _, place in pairs if place.startswith("/")])
        )
        ids = self.run.ids.intern(dict.fromkeys(path for path, *_ in pages))[0]
        rows = (
            (ids[path], file.url, each.line, parse_date(each.lastmod or ""), json.dumps(pairs) if pairs else None)
            for path, each, pairs in pages
        )
        listings.add(self.run.db, rows)

    def finish(self) -> None:
        run, inspection = self.run, self._inspection
        listings.add_files(run.db, map(astuple, inspection.files))
        store_findings(run, inspection.nested_indexes())
        if not inspection.files:
            detail = "robots.txt names no sitemap, and there is none at the usual place."
            store_findings(
                run, [files.MISSING.finding(f"{run.site.origin}/sitemap.xml", f"{run.site.origin}/robots.txt", detail)]
            )

    def _is_absent(self, reply: Reply) -> bool:
        """Of a file that nothing names. A site that returns a page for every URL has not tried to serve one."""
        if reply.status != 200:
            return reply.outcome in (Outcome.GONE, Outcome.BLOCKED, Outcome.BAD_STATUS)
        reader = SitemapReader(BytesIO(reply.body))
        next(iter(reader), None)
        return reader.kind is None and self._serves_anything

    def _alternates(self, file: SitemapFile, listing: Listing) -> Iterator[tuple[str, str]]:
        for link in listing.extensions if self.run.options.hreflang else ():
            code, href = link.get("hreflang"), link.get("href", "").strip()
            is_alternate = href and link.tag == f"{{{Hreflang.namespace}}}link"
            if code and is_alternate and (place := self.run.site.resolver.place(file.url, href)):
                yield code, place
