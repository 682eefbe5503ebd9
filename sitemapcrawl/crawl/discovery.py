"""Reading the sitemaps that a site publishes."""

import asyncio
from collections.abc import Iterable, Iterator
from functools import partial

from sitemapcrawl.crawl.fetching import Fetch, fetch_following
from sitemapcrawl.crawl.run import Run
from sitemapcrawl.download.answer import Answer
from sitemapcrawl.ledger import frontier
from sitemapcrawl.ledger.database import in_batches
from sitemapcrawl.outcomes import Outcome
from sitemapcrawl.protocol.limits import MAX_DOWNLOAD_BYTES
from sitemapcrawl.protocol.reader import Listing, listings_in
from sitemapcrawl.protocol.tree import SitemapFile, SitemapTree
from sitemapcrawl.web.urls import resolve, split_origin


def announced(run: Run) -> list[SitemapFile]:
    """Those that robots.txt names, else the usual place."""
    site = run.site
    robots = f"{site.origin}/robots.txt"
    named = [
        SitemapFile(url, robots, in_robots=True)
        for written in site.gate.ours.sitemaps
        if (url := resolve(robots, written))
    ]
    return named or [SitemapFile(site.origin + folder + "sitemap.xml") for folder in dict.fromkeys(("/", site.folder))]


async def fetch_sitemap(run: Run, fetch: Fetch, url: str, **meta: object) -> Answer:
    origin, address = split_origin(url)
    if origin == run.origin and not run.options.staging and not run.site.gate.ours.allows(address):
        return Answer.unasked(url, Outcome.BLOCKED)
    timeout = run.options.timeout * 4
    return await fetch_following(fetch, url, max_bytes=MAX_DOWNLOAD_BYTES, download_timeout=timeout, **meta)


class Discovery:
    """Walks a site's sitemaps and notes their URLs as sources. None is believed until it has been fetched."""

    def __init__(self, run: Run, fetch: Fetch) -> None:
        self.run = run
        self._fetch = fetch
        self.tree = SitemapTree()

    async def read(self, files: Iterable[SitemapFile]) -> None:
        for file in files:
            self.tree.add(file)
        for file in self.tree:
            answer = await fetch_sitemap(self.run, self._fetch, self.where_to_fetch(file.url))
            self.run.db.transact(partial(self.take_in, file, answer))
            await asyncio.sleep(0)

    def where_to_fetch(self, url: str) -> str:
        """The crawled server's own copy of a file that is named by the site's public origin."""
        scope = self.run.site.scope
        address = scope.address_of(url) if scope.public_url else None
        return scope.url(address) if address else url

    def take_in(self, file: SitemapFile, answer: Answer) -> None:
        if answer.status != 200:
            return
        for batch in in_batches(self.pages_among(file, listings_in(answer.body))):
            self.note_sources([address for address, _ in batch])

    def pages_among(self, file: SitemapFile, listings: Iterable[Listing]) -> Iterator[tuple[str, Listing]]:
        """The entries in the scope, with their addresses. Those that are sitemaps wait their turn."""
        for listing in listings:
            if listing.is_sitemap:
                if listing.loc and (url := resolve(file.url, listing.loc)):
                    self.tree.add(file.child(url))
            elif listing.loc and (place := self.run.resolver.place(file.url, listing.loc)) and place.startswith("/"):
                yield place, listing

    def note_sources(self, addresses: list[str]) -> dict[str, int]:
        ids = self.run.ids.intern(dict.fromkeys(addresses))[0]
        frontier.add_sources(self.run.db, ids.values(), seeds=False)
        return ids
