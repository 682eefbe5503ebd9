"""`-O pages.jsonl`: one record a page, written once the verdicts are in."""

import logging
from functools import partial
from pathlib import Path
from typing import Any

from scrapy import Spider, signals
from scrapy.crawler import Crawler
from scrapy.exceptions import CloseSpider
from scrapy.exporters import CsvItemExporter
from scrapy.extensions.feedexport import FeedExporter, FileFeedStorage

from sitemapcrawl.items import PageRecord
from sitemapcrawl.ledger.database import Database
from sitemapcrawl.publish.destination import Folder
from sitemapcrawl.report.safety import cell
from sitemapcrawl.settle.records import Records
from sitemapcrawl.web.site import Site

logger = logging.getLogger(__name__)


class RecordFeedExporter(FeedExporter):
    """While the crawl goes on, a Page's depth and outcome are not final, and a resumed run sees only some."""

    _has_failed = False

    def open_spider(self, spider: Spider) -> None:
        super().open_spider(spider)
        self.crawler.signals.connect(self._set_exit_status, signals.engine_stopped)
        for slot in self.slots:
            slot.store_empty = False  # a run that fails has no records, and must not empty an earlier file
            if isinstance(slot.storage, FileFeedStorage):
                try:
                    _check_writable(Path(slot.storage.path))
                except OSError as error:
                    raise CloseSpider(f"cannot write the records to {slot.uri}: {error.strerror}") from None

    async def item_scraped(self, item: Any, spider: Spider) -> None:
        if isinstance(item, PageRecord) and not self._has_failed:
            try:
                await super().item_scraped(item, spider)
            except OSError as error:
                self._has_failed = True
                logger.error("Cannot write the records: %s", error)

    def _set_exit_status(self) -> None:
        """Scrapy only logs a feed that it could not store."""
        stats = self.crawler.stats
        if self._has_failed or any(name.startswith("feedexport/failed_count/") for name in stats.get_stats()):
            stats.set_value("finish_reason_error", True)


async def export_records(crawler: Crawler, db: Database, site: Site) -> None:
    """They go straight to the exporter, so that Scrapy's stats count each page once."""
    if exporter := crawler.get_extension(RecordFeedExporter):
        assert crawler.spider
        records = db.transact(lambda: Records(db, site), write=False)
        for ids in records.batches_of_ids():
            for record in db.transact(partial(records.of, ids), write=False).values():
                await exporter.item_scraped(record, crawler.spider)


def _check_writable(path: Path) -> None:
    if not path.exists():
        Folder(str(path.parent)).check()
    elif path.is_file() or path.is_dir():  # opening a pipe would end it for its reader
        path.open("ab").close()


class SpreadsheetSafeCsvExporter(CsvItemExporter):
    def serialize_field(self, field: Any, name: str, value: Any) -> Any:
        return cell(super().serialize_field(field, name, value))
