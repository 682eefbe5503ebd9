"""Captures a page's Last-Modified, where it is reliable, and the validators for the next run."""

import time
from collections.abc import AsyncIterator
from typing import Any

from scrapy.http import Response

from sitemapcrawl.crawl.component import Component
from sitemapcrawl.items import Flag, Page
from sitemapcrawl.outcomes import Outcome
from sitemapcrawl.web.dates import evidence
from sitemapcrawl.web.headers import MAX_CLOCK_ERROR, clock_error, last, speaks_for_the_page

MAX_VALIDATOR_LENGTH = 500


class LastModifiedMiddleware(Component):
    async def process_spider_output(self, response: Response, result: AsyncIterator[Any]) -> AsyncIterator[Any]:
        async for item in result:
            # A rendered page changes with the data that it loads, for which its own headers do not vouch.
            if isinstance(item, Page) and item.outcome is Outcome.OK and not item.flags & Flag.RENDERED:
                self._capture(item)
            yield item

    def _capture(self, page: Page) -> None:
        headers, now = page.headers, time.time()
        date = evidence(last(headers, "last-modified"), last(headers, "date"), now)
        page.header_date = date if date and clock_error(headers, now) < MAX_CLOCK_ERROR else None
        if not speaks_for_the_page(headers, self.run.config.agents):
            page.etag = _validator(last(headers, "etag"))
            # A date from the second in which it was served would hide an edit made in that same second.
            page.last_modified = _validator(last(headers, "last-modified")) if date else None


def _validator(value: str | None) -> str | None:
    return value if value and len(value) <= MAX_VALIDATOR_LENGTH else None
