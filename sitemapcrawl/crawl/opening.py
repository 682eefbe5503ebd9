"""Before the crawl: robots.txt, where the start page leads, and what a missing page looks like."""

import time
from dataclasses import replace
from typing import NamedTuple

from sitemapcrawl.content.declarations import MAX_REDIRECTS, canonical_references, feed_of, refresh_target
from sitemapcrawl.content.document import Document
from sitemapcrawl.crawl.config import RunConfig
from sitemapcrawl.crawl.probing import missing_page
from sitemapcrawl.crawl.reading import document_of
from sitemapcrawl.crawl.robots import Barred, read_unbarred_robots
from sitemapcrawl.crawl.run import LiveState, site_of
from sitemapcrawl.download.redirects import follow_redirects, location_of
from sitemapcrawl.download.reply import AuxiliaryRequest, Fetch, Reply
from sitemapcrawl.errors import JobError
from sitemapcrawl.outcomes import Outcome
from sitemapcrawl.web.dates import DAY
from sitemapcrawl.web.headers import PAGE_TYPES, media_type
from sitemapcrawl.web.site import Site
from sitemapcrawl.web.urls import resolve, split_origin

ROBOTS_COPY_STANDS = 30 * DAY


class OpenedSite(NamedTuple):
    site: Site
    feed: str | None = None
    serves_anything: bool = False  # a made-up URL returns 200


class Opener:
    def __init__(self, config: RunConfig, live: LiveState, fetch: Fetch, known: Site | None, notes: list[str]) -> None:
        """`known` is the site as the last run found it."""
        self._config, self._live, self._fetch, self._known, self._notes = config, live, fetch, known, notes
        self._sites: dict[str, Site] = {}  # by origin
        self._visited: list[str] = []

    async def site_at(self, origin: str) -> Site:
        """The site as this run's options and today's robots.txt describe it."""
        unread = site_of(self._config, origin, "")
        robots_origin = unread.scope.public.origin if unread.staging else origin
        try:
            text, when = await read_unbarred_robots(self._fetch, robots_origin), int(time.time())
        except Barred as barred:
            text, when = self._last_good_robots(origin, barred)
        return replace(unread, robots_text=text, robots_read=when)

    def _last_good_robots(self, origin: str, barred: Barred) -> tuple[str, int]:
        """A firewall's refusal is no permission. RFC 9309 §2.3.1.4 lets a copy stand for 30 days."""
        known, now = self._sites.get(origin, self._known), int(time.time())
        if known and known.origin == origin and (when := known.robots_read or now) > now - ROBOTS_COPY_STANDS:
            note = f"{barred}, so the last good copy was obeyed."
            if known.robots_text != barred.text and note not in self._notes:
                self._notes.append(note)
            return known.robots_text, when
        if barred.text is None:
            raise JobError(f"{barred}. Without robots.txt, nothing may be crawled.")
        return barred.text, now

    async def move_to(self, origin: str) -> None:
        """The user's headers go to the crawled origin, so it must be known before robots.txt is asked for."""
        if origin not in self._sites:
            self._live.adopt(replace(self._live.site, origin=origin))
            self._sites[origin] = await self.site_at(origin)
        self._live.adopt(self._sites[origin])

    async def open(self) -> OpenedSite:
        """Follows the start URL to a page, moving to a twin origin if it leads there."""
        url = self._config.options.url
        reply = await follow_redirects(self._visit, AuxiliaryRequest(url, is_start=True), self._onward, MAX_REDIRECTS)
        if len(self._visited) > MAX_REDIRECTS and self._onward(reply):
            raise JobError(f"The start page {url} redirects more than {MAX_REDIRECTS} times.")
        site = self._live.site
        paths = [path for origin, path in map(split_origin, dict.fromkeys(self._visited)) if origin == site.origin]
        missing, is_soft = await missing_page(self._config, site, self._fetch, site.folder)
        site = replace(site, start=paths[0], start_chain=paths, missing_page=[] if missing is None else [missing])
        document = document_of(self._config, reply)
        return OpenedSite(site, feed_of(document) if document else None, is_soft)

    async def _visit(self, request: AuxiliaryRequest) -> Reply:
        origin, path = split_origin(request.url)
        try:
            await self.move_to(origin)
        except JobError as error:
            if not self._visited:
                raise
            raise JobError(f"The start page {self._config.options.url} leads to {origin}. {error}") from None
        policy = self._live.site.policy
        if refusal := policy.fetch_refusal(path):
            rule = policy.rule_behind(refusal, path)
            raise JobError(f"The start page {request.url} cannot be crawled: {refusal.meaning} ({rule}).")
        self._visited.append(request.url)
        return await self._fetch(request)

    def _onward(self, reply: Reply) -> str | None:
        """Where to go next, or None if this is the start page."""
        scope, url, document = self._live.site.scope, reply.url, document_of(self._config, reply)
        if reply.outcome is Outcome.OK:
            if (kind := media_type(reply.headers)) not in PAGE_TYPES:
                raise JobError(f"The start page {url} is not HTML, XHTML or PDF (Content-Type: {kind or 'none'}).")
            if (target := refresh_target(url, reply.headers, document)) is None:
                return self._canonical_twin(reply, document)
        elif (target := location_of(reply)) is None:
            raise JobError(f"Cannot get the start page {url}: {reply.problem}.")
        path, is_twin = scope.path_of(target), scope.is_twin(split_origin(target)[0])
        if path is None:
            where = "outside its folder" if is_twin else "to another site"
            raise JobError(
                f"The start page {url} redirects {where}: {target}. Start there if that is the one you mean."
            )
        return target if is_twin else scope.url(path)

    def _canonical_twin(self, reply: Reply, document: Document | None) -> str | None:
        scope, references = self._live.site.scope, canonical_references(reply.url, reply.headers, document)
        canonicals = {url for base, href in references if (url := resolve(base, href))}
        if len(canonicals) != 1 or scope.public_url:
            return None
        origin = split_origin(canonicals.pop())[0]
        return origin + split_origin(reply.url)[1] if scope.is_twin(origin) and origin not in self._sites else None
