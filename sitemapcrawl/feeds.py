"""`-O pages.jsonl`: one record a page, written once the verdicts are in."""

from collections.abc import Iterable
from typing import Any

from scrapy.exporters import CsvItemExporter
from scrapy.extensions.feedexport import FeedExporter

from sitemapcrawl.items import PageRecord
from sitemapcrawl.report.safety import cell


class RecordFeedExporter(FeedExporter):
    """While the crawl goes on, a Page's depth and outcome are not final, and a resumed run sees only some."""

    async def item_scraped(self, item: Any, spider: Any) -> None:
        if isinstance(item, PageRecord):
            await super().item_scraped(item, spider)


class SpreadsheetSafeCsvExporter(CsvItemExporter):
    def _build_row(self, values: Iterable[Any]) -> Iterable[Any]:
        return map(cell, super()._build_row(values))
