"""Reading the sitemaps that a site publishes."""

import asyncio
import time
from collections.abc import Iterable, Iterator, Mapping
from functools import partial

from sitemapcrawl.crawl.run import Run
from sitemapcrawl.download.redirects import follow_redirects
from sitemapcrawl.download.reply import AuxiliaryRequest, Fetch, Reply
from sitemapcrawl.ledger import queue
from sitemapcrawl.ledger.database import in_batches
from sitemapcrawl.outcomes import Outcome
from sitemapcrawl.protocol.limits import MAX_DOWNLOAD_BYTES
from sitemapcrawl.protocol.reader import Listing, listings_in
from sitemapcrawl.protocol.text import opening_of
from sitemapcrawl.protocol.tree import SitemapFile, SitemapTree
from sitemapcrawl.protocol.writer import is_signed_at_all
from sitemapcrawl.web.dates import evidence
from sitemapcrawl.web.urls import resolve, split_origin


def announced(run: Run) -> list[SitemapFile]:
    """Those that robots.txt names, else the usual place."""
    site = run.site
    robots = f"{site.origin}/robots.txt"
    named = [
        SitemapFile(url, robots, in_robots=True)
        for written in site.policy.ours.sitemaps
        if (url := resolve(robots, written))
    ]
    return named or [SitemapFile(site.origin + folder + "sitemap.xml") for folder in dict.fromkeys(("/", site.folder))]


async def fetch_sitemap(run: Run, fetch: Fetch, url: str, *, retry: bool = True) -> Reply:
    origin, path = split_origin(url)
    if origin == run.site.origin and not run.options.staging and not run.site.policy.ours.allows(path):
        return Reply(url, Outcome.BLOCKED)
    request = AuxiliaryRequest(url, limit=MAX_DOWNLOAD_BYTES, timeout=run.options.timeout * 4, retry=retry)
    return await follow_redirects(fetch, request)


class Discovery:
    """Walks a site's sitemaps and notes their URLs as sources. None is trusted until it has been fetched."""

    def __init__(self, run: Run, fetch: Fetch) -> None:
        self.run = run
        self._fetch = fetch
        self.tree = SitemapTree()

    async def read(self, files: Iterable[SitemapFile]) -> None:
        for file in files:
            self.tree.add(file)
        for file in self.tree:
            reply = await fetch_sitemap(self.run, self._fetch, self.where_to_fetch(file.url))
            self.run.db.transact(partial(self.take_in, file, reply))
            await asyncio.sleep(0)

    def where_to_fetch(self, url: str) -> str:
        """The crawled server's own copy of a file that is named by the site's public origin."""
        scope = self.run.site.scope
        path = scope.path_of(url) if scope.public_url else None
        return scope.url(path) if path else url

    def take_in(self, file: SitemapFile, reply: Reply) -> None:
        if reply.status != 200:
            return
        is_ours, now = is_signed_at_all(opening_of(reply.body)), time.time()
        for batch in in_batches(self.pages_among(file, listings_in(reply.body))):
            dates = {path: None if is_ours else evidence(listing.lastmod, None, now) for path, listing in batch}
            self.note_sources(dates, is_ours=is_ours)

    def pages_among(self, file: SitemapFile, listings: Iterable[Listing]) -> Iterator[tuple[str, Listing]]:
        """The entries in the scope, with their paths. Those that are sitemaps wait their turn."""
        for listing in listings:
            if listing.is_sitemap:
                if listing.loc and (url := resolve(file.url, listing.loc)):
                    self.tree.add(file.child(url))
            elif (
                listing.loc and (place := self.run.site.resolver.place(file.url, listing.loc)) and place.startswith("/")
            ):
                yield place, listing

    def note_sources(self, dates: Mapping[str, str | None], *, is_ours: bool = False) -> None:
        ids = self.run.ids.intern(dates)[0]
        queue.add_sources(self.run.db, {ids[path]: date for path, date in dates.items()}, is_ours=is_ours)
