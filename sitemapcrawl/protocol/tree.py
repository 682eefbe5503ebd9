"""The files of a site's sitemaps, as indexes lead from one to the next."""

from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from sitemapcrawl.protocol.limits import MAX_INDEX_NESTING, MAX_SITEMAP_FILES


class SitemapFile(NamedTuple):
    url: str
    referenced_in: str | None = None  # robots.txt, an index or an option; None if it is only where sitemaps usually are
    nesting: int = 0
    in_robots: bool = False  # robots.txt names it or its index, which lets it list URLs outside its own folder

    def child(self, url: str) -> "SitemapFile":
        return SitemapFile(url, self.url, self.nesting + 1, self.in_robots)


class SitemapTree:
    """Gives each file once, including those that are added on the way, within the limits on nesting and number."""

    def __init__(self) -> None:
        self._waiting: deque[SitemapFile] = deque()
        self._seen: set[str] = set()

    def add(self, file: SitemapFile) -> None:
        if file.url not in self._seen and file.nesting <= MAX_INDEX_NESTING and len(self._seen) < MAX_SITEMAP_FILES:
            self._seen.add(file.url)
            self._waiting.append(file)

    def __iter__(self) -> Iterator[SitemapFile]:
        while self._waiting:
            yield self._waiting.popleft()
