"""The crawl that both spiders share: which URLs may be requested, and what each response becomes."""

import time
from collections.abc import AsyncIterator, Iterator
from typing import Any, Self, cast

from scrapy import Request, Spider
from scrapy.crawler import Crawler
from scrapy.exceptions import CloseSpider
from scrapy.http import Response
from scrapy.settings import BaseSettings
from twisted.python.failure import Failure

from sitemapcrawl.content.cuts import IDLE
from sitemapcrawl.crawl import stock_settings
from sitemapcrawl.crawl.config import RunConfig
from sitemapcrawl.crawl.reading import document_of, read_page, response_hash
from sitemapcrawl.crawl.rechecking import has_turn
from sitemapcrawl.crawl.run import Run
from sitemapcrawl.crawl.scheduler import LedgerScheduler
from sitemapcrawl.download.handler import reply_of, reply_of_error
from sitemapcrawl.items import Lease, Page
from sitemapcrawl.jobs.session import Plan, Session
from sitemapcrawl.outcomes import Outcome


class LedgerSpider(Spider):
    run: Run  # set by the session before the first request is made
    _session: Session

    def __init__(self, **arguments: Any) -> None:
        super().__init__()
        # Scrapy would keep them as attributes, but they are checked first, and some are secret.
        self._arguments = arguments
        self._is_stopping = False

    @classmethod
    def update_settings(cls, settings: BaseSettings) -> None:
        super().update_settings(settings)
        stock_settings.check_components(settings)

    @classmethod
    def from_crawler(cls, crawler: Crawler, *args: Any, **arguments: Any) -> Self:
        spider = super().from_crawler(crawler, *args, **arguments)
        changed = stock_settings.changed_settings(crawler.settings)
        stock_settings.add_components(crawler.settings)
        stock_settings.hand_pace_to_scheduler(crawler.settings, changed)
        spider._session = Session(crawler, spider.name, spider._arguments, changed)
        return spider

    def prepare_job(self, config: RunConfig) -> Plan:
        """Checks all that can be checked before the ledger is touched or a request is sent."""
        raise NotImplementedError

    async def start(self) -> AsyncIterator[Any]:
        """This lasts for the whole run, and yields no request: the scheduler asks `request_for` for each lease."""
        try:
            await self._session.work(self)
        finally:
            self._is_stopping = True
            await self._session.stop_fetching()
        if not self._session.has_succeeded:
            raise CloseSpider("failed", error=True)
        return
        yield

    def request_for(self, lease: Lease) -> Request | Page:
        """Obeys robots.txt and the run's other rules. A URL that is not to be requested has its Page at once."""
        run, options = self.run, self.run.options
        url = run.site.origin + lease.path
        if refusal := run.site.policy.fetch_refusal(lease.path):
            return Page(url, lease, refusal, requested=False)
        if (bare := run.live.without_idle_parameters(lease.path)) != lease.path:
            return Page(url, lease, Outcome.TRAP, detail=IDLE, requested=False, target=bare)
        if (
            not lease.is_vouched
            and (cut := run.live.cuts.refusing(lease.path))
            and not run.site.policy.is_trap_exempt(lease.path)
        ):
            return Page(url, lease, Outcome.VIEW, detail=str(cut), requested=False)
        meta = cast(LedgerScheduler, self.crawler.engine.scheduler).meta_for(lease.cookies) | {"lease": lease}
        if lease.reader == run.reader_signature and not options.fresh:
            if self._can_wait(lease):
                depth = run.config.link_depth(lease)
                return Page(url, lease, Outcome.OK, requested=False, unchanged=True, link_depth=depth)
            meta["response_hash"] = lease.response_hash
            if lease.etag or lease.last_modified:
                meta["validators"] = lease.etag, lease.last_modified
        return Request(url, self.parse, errback=self._on_failure, meta=meta)

    def _can_wait(self, lease: Lease) -> bool:
        """Whether what the ledger holds of it will do for this run."""
        options = self.run.options
        if options.only or lease.is_due or lease.fetched is None or lease.path in self.run.site.start_chain:
            return False
        if lease.is_resting and not lease.is_vouched:
            return True
        return options.recheck_after > 0 and not has_turn(lease.id, lease.fetched, time.time(), options.recheck_after)

    async def parse(self, response: Response, **kwargs: Any) -> AsyncIterator[Page]:
        if (lease := response.meta.get("lease")) is None:
            return
        config, browser, reply = self.run.config, self._session.browser, reply_of(response)
        reply.url = self.run.site.origin + lease.path  # a middleware may have fetched it by way of another
        same_as = response_hash(reply) if reply.outcome is Outcome.OK and not browser else None
        is_same = same_as and same_as == response.meta.get("response_hash")
        if is_same or (response.status == 304 and "validators" in response.meta):
            yield Page(reply.url, lease, Outcome.OK, response.status, unchanged=True)
            return
        document = document_of(config, reply)
        # Not in a downloader middleware, where the page would hold a slot that its own scripts are waiting for.
        if browser and document and browser.wants(document):
            if (rendered := await browser.render(reply, document)) is None:
                return
            reply, document = rendered
        page = read_page(config, lease, reply, document)
        page.response_hash = same_as
        yield page

    def _on_failure(self, failure: Failure) -> Iterator[Page]:
        request = failure.request  # type: ignore[attr-defined]
        if failure.value and not self._is_stopping:  # a download that was given up is fetched again on resuming
            reply = reply_of_error(request.url, failure.value)
            yield read_page(self.run.config, request.meta["lease"], reply, None)

    async def closed(self, reason: str) -> None:
        await self._session.close(reason)
