"""Hands each page to the frontier, which writes it to the ledger. A page that fails on the way gets an outcome too."""

from typing import Any, cast

from scrapy import signals
from scrapy.crawler import Crawler
from scrapy.http import Response
from twisted.python.failure import Failure

from sitemapcrawl.crawl.component import Component
from sitemapcrawl.crawl.scheduler import LedgerScheduler
from sitemapcrawl.items import Page
from sitemapcrawl.outcomes import Outcome


class RecordPipeline(Component):
    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        crawler.signals.connect(self._on_error, signals.spider_error)
        crawler.signals.connect(self._on_error, signals.item_error)
        crawler.signals.connect(self._on_dropped, signals.item_dropped)

    def process_item(self, item: Any) -> Any:
        frontier = cast(LedgerScheduler, self.crawler.engine.scheduler).frontier
        if frontier and isinstance(item, Page):
            item.document = None  # the body need not wait for the next write
            frontier.finish(item)
        return item

    def _on_error(self, response: Response | Failure | None, failure: Failure) -> None:
        if response is not None and (lease := response.request.meta.get("lease")):  # type: ignore[union-attr]
            url = self.run.site.scope.url(lease.path)
            self.process_item(Page(url, lease, Outcome.UNREADABLE, detail=repr(failure.value)))

    def _on_dropped(self, item: Any, exception: Exception) -> None:
        if isinstance(item, Page):
            item.outcome, item.detail, item.unchanged = Outcome.DROPPED, str(exception), False
            item.etag = item.last_modified = None
            self.process_item(item)
