"""Ends each lease in a result for the ledger, whatever happened on the way."""

from typing import Any

from scrapy import signals
from scrapy.http import Response
from twisted.python.failure import Failure

from sitemapcrawl.component import Component
from sitemapcrawl.items import Page
from sitemapcrawl.outcomes import Outcome


class RecordPipeline(Component):
    def setup(self) -> None:
        self.crawler.signals.connect(self._on_error, signals.spider_error)
        self.crawler.signals.connect(self._on_error, signals.item_error)
        self.crawler.signals.connect(self._on_dropped, signals.item_dropped)

    def process_item(self, page: Page) -> Page:
        page.document = None  # the body need not wait for the next write
        self.spider.frontier.finish(page)
        return page

    def _on_error(self, response: Response | Failure | None, failure: Failure) -> None:
        if response is not None and (lease := response.request.meta.get("lease")):  # type: ignore[union-attr]
            url = self.run.site.scope.url(lease.address)
            self.spider.frontier.finish(Page(url, lease, Outcome.UNREADABLE, detail=repr(failure.value)))

    def _on_dropped(self, item: Any, exception: Exception) -> None:
        if isinstance(item, Page):
            item.outcome, item.detail, item.unchanged = Outcome.DROPPED, str(exception), False
            item.etag = item.last_modified = None
            self.process_item(item)
