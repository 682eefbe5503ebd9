"""Applies robots meta tags and X-Robots-Tag headers."""

from collections.abc import AsyncIterator
from typing import Any

from scrapy.http import Response

from sitemapcrawl.component import Component
from sitemapcrawl.items import Flag, Page
from sitemapcrawl.outcomes import Outcome
from sitemapcrawl.web.directives import read_directives
from sitemapcrawl.web.headers import robots_headers


class MetaRobotsMiddleware(Component):
    async def process_spider_output(self, response: Response, result: AsyncIterator[Any]) -> AsyncIterator[Any]:
        async for item in result:
            if isinstance(item, Page) and item.outcome is Outcome.OK:
                self._apply(item)
            yield item

    def _apply(self, page: Page) -> None:
        if "x-robots-tag" in page.headers:
            for content in robots_headers(page.headers, self.run.agents):
                # A staging server's "noindex, nofollow" would end the crawl at the start page.
                _obey(page, content, Flag.NOINDEX_HEADER, "X-Robots-Tag: {}", links_too=not self.run.options.staging)
        if page.document:
            for name in ("robots", *self.run.agents):
                for content in page.document.metas.get(name, ()):
                    _obey(page, content, Flag.NOINDEX_META, f'<meta name="{name}" content="{{}}">', links_too=True)


def _obey(page: Page, content: str, noindex_flag: int, quotation: str, *, links_too: bool) -> None:
    directives = read_directives(content)
    if directives.noindex or directives.expires is not None:
        page.detail = quotation.format(content.strip())
    page.flags |= noindex_flag * directives.noindex | Flag.NOIMAGEINDEX * directives.noimageindex
    page.nofollow |= directives.nofollow and links_too
    if directives.expires is not None:
        page.expires = min(directives.expires, page.expires or directives.expires)
