"""Gives a page's links their depth, and stops them at `max_depth`."""

from collections.abc import AsyncIterator
from typing import Any

from scrapy.http import Response

from sitemapcrawl.crawl.component import Component
from sitemapcrawl.items import Page


class DepthMiddleware(Component):
    """This depth is that of the first path found. Settling finds the shortest, and queues what that brings in reach."""

    async def process_spider_output(self, response: Response, result: AsyncIterator[Any]) -> AsyncIterator[Any]:
        async for item in result:
            if isinstance(item, Page):
                item.link_depth = self.run.config.link_depth(item.lease)
            yield item
