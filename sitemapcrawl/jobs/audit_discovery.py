"""Reading a site's sitemaps for an audit: as for any crawl, but noting each entry's place and each fault."""

import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import astuple
from functools import partial
from io import BytesIO

from sitemapcrawl.audit import files
from sitemapcrawl.audit.chains import UNAVAILABLE
from sitemapcrawl.audit.inspection import Inspection, ScopeRule, protocol_scope
from sitemapcrawl.audit.record import store_findings
from sitemapcrawl.crawl.discovery import Discovery
from sitemapcrawl.crawl.robots import read_robots
from sitemapcrawl.crawl.run import Run
from sitemapcrawl.download.reply import Fetch, Reply
from sitemapcrawl.errors import JobError
from sitemapcrawl.ledger import findings, listings, probes
from sitemapcrawl.ledger.database import in_batches
from sitemapcrawl.outcomes import INCONCLUSIVE, Outcome
from sitemapcrawl.protocol.extensions.hreflang import Hreflang
from sitemapcrawl.protocol.finding import Finding
from sitemapcrawl.protocol.reader import Listing, SitemapReader, split_tag
from sitemapcrawl.protocol.tree import SitemapFile
from sitemapcrawl.web.dates import parse_date
from sitemapcrawl.web.headers import media_type
from sitemapcrawl.web.robots import AGENT, RobotsRules
from sitemapcrawl.web.urls import absolute, resolve, split_origin

MOST_OTHER_ORIGINS = 50
_OUR_TROUBLE = {Outcome.BLOCKED, Outcome.CHALLENGED, Outcome.RATE_LIMITED, Outcome.TIMEOUT, Outcome.PRIVATE_ADDRESS}
_MEDIA = {"loc": "image", "thumbnail_loc": "image", "content_loc": "video", "player_loc": "video"}


class AuditDiscovery(Discovery):
    def __init__(self, run: Run, fetch: Fetch, serves_anything: bool) -> None:
        super().__init__(run, fetch)
        self._serves_anything = serves_anything
        self._inspection = Inspection()
        self.tree = self._inspection.tree
        self.robots: dict[str, str] = {}  # of other origins
        self._strays: dict[str, set[SitemapFile]] = {}  # by origin: the files that list URLs of it

    def _store(self, found: Iterable[Finding]) -> None:
        store_findings(self.run.db, self.run.id, found)

    def take_in(self, file: SitemapFile, reply: Reply) -> None:
        site, inspection = self.run.site, self._inspection
        if file.referenced_in is None and self._is_absent(reply):
            return
        is_barred = not site.policy.engine_may_fetch(file.url)
        if is_barred:
            rule = site.policy.engines.forbidding_line(split_origin(file.url)[1])
            detail = f"robots.txt forbids {site.engine} to fetch it ({rule})."
            self._store([files.UNREACHABLE.finding(file.url, file.referenced_in, detail)])
        if reply.status != 200 or reply.outcome is Outcome.CHALLENGED:
            may_pass = reply.outcome in {Outcome.BLOCKED, *INCONCLUSIVE}
            finding = inspection.unreachable(file, reply.problem, may_pass=may_pass)
            if reply.outcome in _OUR_TROUBLE or reply.status == UNAVAILABLE:
                finding = finding._replace(check=files.UNVERIFIED.name)
            if not is_barred:
                self._store([finding])
            return
        for batch in in_batches(inspection.read(file, BytesIO(reply.body), self._scope_rule(file))):
            self._store(each for each in batch if isinstance(each, Finding))
            entries = [each for each in batch if isinstance(each, Listing)]
            self._note_listings(file, entries)
            self._store(finding for each in entries if each.extensions for finding in self._barred_media(file, each))
            strays = ((absolute(each.loc), each) for each in entries if self._strays)
            rows = ((url, file.url, each.line) for url, each in strays if url and split_origin(url)[0] in self._strays)
            probes.add_references(self.run.db, probes.LISTED, rows)
        if inspection.files[-1].kind and media_type(reply.headers) == "text/html":
            self._store([files.SERVED_AS_HTML.finding(file.url, file.referenced_in, "Its Content-Type is text/html.")])

    def _scope_rule(self, file: SitemapFile) -> ScopeRule:
        site, public = self.run.site, self.run.site.scope.public.origin

        def also_allowed(origin: str) -> bool:
            is_foreign = origin != public and not site.scope.is_twin(origin)
            if is_foreign and (origin in self._strays or len(self._strays) < MOST_OTHER_ORIGINS):
                self._strays.setdefault(origin, set()).add(file)
            return origin == public and (file.in_robots or public != site.origin)

        return protocol_scope(file.url, also_allowed)

    def _barred_media(self, file: SitemapFile, listing: Listing) -> Iterator[Finding]:
        for element in (child for extension in listing.extensions for child in extension):
            kind, url = _MEDIA.get(split_tag(element.tag)[1]), absolute((element.text or "").strip())  # type: ignore[arg-type]
            if kind and url and not self.run.site.policy.engine_may_fetch(url, kind):
                rule = self.run.site.policy.engines_for(kind).forbidding_line(split_origin(url)[1])
                yield files.MEDIA_BLOCKED.finding(
                    url, file.url, f"It is listed for {listing.loc}. See {rule}", listing.line
                )

    async def accept_cross_submissions(self) -> None:
        """A sitemap may list the URLs of another site whose robots.txt names it, or its index."""
        db = self.run.db
        for origin, listing in self._strays.items():
            with suppress(JobError):
                self.robots[origin] = await read_robots(self._fetch, origin, retry=False)
            named = set(map(absolute, RobotsRules(self.robots.get(origin, ""), AGENT).sitemaps))
            accepted = [file for file in listing if not named.isdisjoint((file.url, file.referenced_in))]
            for file in accepted:
                db.transact(partial(findings.withdraw, db, self.run.id, files.OUT_OF_SCOPE.name, file.url, origin))
            if not accepted:
                db.transact(partial(probes.drop_references, db, probes.LISTED, origin))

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
        self._store(inspection.nested_indexes())
        robots = f"{run.site.origin}/robots.txt"
        relative = (written for written in run.site.policy.ours.sitemaps if not absolute(written))
        self._store(
            files.ROBOTS_RELATIVE.finding(resolve(robots, each) or robots, robots, f"It has `Sitemap: {each}`.")
            for each in relative
        )
        if not inspection.files:
            detail = "robots.txt names no sitemap, and there is none at the usual place."
            self._store([files.MISSING.finding(f"{run.site.origin}/sitemap.xml", robots, detail)])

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
