"""Gives a page's links their depth, and stops them at `max_depth`."""

from collections.abc import AsyncIterator
from typing import Any

from scrapy.http import Response

from sitemapcrawl.component import Component
from sitemapcrawl.items import Page


class LinkDepthMiddleware(Component):
    """This depth is that of the first path found. Settling finds the shortest, and queues what that brings in reach."""

    async def process_spider_output(self, response: Response, result: AsyncIterator[Any]) -> AsyncIterator[Any]:
        limit = self.run.options.max_depth
        async for item in result:
            if isinstance(item, Page) and (limit is None or item.lease.depth < limit):
                item.link_depth = item.lease.depth + 1
            yield item
