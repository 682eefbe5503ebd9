"""The crawl that both spiders share. What is made of it is up to their Job."""

import asyncio
import gc
import sys
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Self, cast

from scrapy import Request, Spider, signals
from scrapy.crawler import Crawler
from scrapy.http import Response
from scrapy.settings import BaseSettings
from twisted.python.failure import Failure

from sitemapcrawl.crawl.entry import check_components, enter_run, written_options
from sitemapcrawl.crawl.frontier import Frontier
from sitemapcrawl.crawl.job import Ending, Job
from sitemapcrawl.crawl.opening import site_at
from sitemapcrawl.crawl.reading import read_page
from sitemapcrawl.crawl.run import Run
from sitemapcrawl.crawl.workers import Workers
from sitemapcrawl.download.answer import Answer
from sitemapcrawl.errors import Interrupted, JobError
from sitemapcrawl.export.records import Records
from sitemapcrawl.items import Lease, Page
from sitemapcrawl.options.loading import for_workers
from sitemapcrawl.outcomes import Outcome
from sitemapcrawl.progress import Progress
from sitemapcrawl.scheduler import LedgerScheduler

if TYPE_CHECKING:
    from sitemapcrawl.rendering.browser import Browser


class LedgerSpider(Spider):
    run: Run
    frontier: Frontier

    def __init__(self, **arguments: Any) -> None:
        super().__init__()
        self.is_quiet = bool(arguments.pop("_worker", False))  # a local worker leaves the talking to its parent
        # Not kept as attributes, as Scrapy would: they are checked first, and some are secret.
        self._arguments = {name: value for name, value in arguments.items() if not name.startswith("_")}
        self._job: Job | None = None
        self._workers = Workers()
        self._browser: Browser | None = None
        self._stage = "Starting"
        self._ending: Ending | None = None
        self._error: JobError | None = None

    @classmethod
    def update_settings(cls, settings: BaseSettings) -> None:
        super().update_settings(settings)
        check_components(settings)

    @classmethod
    def from_crawler(cls, crawler: Crawler, *args: Any, **arguments: Any) -> Self:
        spider = super().from_crawler(crawler, *args, **arguments)
        if crawler.settings.getdict("FEEDS"):
            crawler.settings["EXTENSIONS"]["sitemapcrawl.feeds.RecordFeedExporter"] = 0
        return spider

    def job_for(self, run: Run) -> Job:
        raise NotImplementedError

    async def start(self) -> AsyncIterator[Any]:
        """The whole run. It yields no request: the scheduler makes one for each URL that it leases."""
        try:
            written = written_options(self._arguments, self.settings)
            self.run = await enter_run(written, self.name, is_local_worker=self.is_quiet)
            self.frontier = Frontier(self.run)
            await self._start_browser()
            gc.freeze()  # all that has been imported, which each collection would otherwise go through again
            # Scrapy makes a dozen async generators for each page and finishes them all: the loop need not list them.
            sys.set_asyncgen_hooks(firstiter=None)
            await (self._lead(written) if self.run.is_owner else self._help(written))
        except JobError as error:
            self._error = error
        except Exception as error:
            self.logger.exception("Unexpected error")
            self._error = JobError(f"Unexpected error: {error!r}.")
        finally:
            if self._browser:
                self._browser.stop()  # first, or its pages would be read without the scripts that are given up next
            await self.crawler.engine.downloader.stop()
            if self._browser:
                await self._browser.close()
        return
        yield

    async def _start_browser(self) -> None:
        if self.run.options.render != "off":
            from sitemapcrawl.rendering.browser import Browser  # an extra

            self._browser = Browser(self.crawler, self.run, self.fetch)
            await self._browser.start()

    async def _lead(self, written: dict[str, Any]) -> None:
        job = self._job = self.job_for(self.run)
        job.begin(for_workers(written))
        self._workers.start(self.run, self.name, written, self.settings)
        self._stage = "Reading robots.txt and sitemaps"
        await job.open()
        if self.run.options.max_time:
            asyncio.get_running_loop().call_later(self.run.options.max_time, self.frontier.run_out_of_time)
        survey = await job.crawl(self._drain)
        self._workers.stop()
        await job.finish(survey)
        if job.has_verdicts and self.settings.getdict("FEEDS"):
            await self._feed()

    async def _help(self, written: dict[str, Any]) -> None:
        self._workers.start(self.run, self.name, written, self.settings)
        await self._drain()
        self._ending = Ending(True, [f"The crawl is over. This job did {self.frontier.own_results:,} of its URLs."])

    async def _drain(self) -> str | None:
        self._stage = ""
        renewing = asyncio.create_task(self._renew_robots())
        try:
            await cast(LedgerScheduler, self.crawler.engine.scheduler).drain()
        finally:
            renewing.cancel()
        self._stage = "Settling"
        return self.frontier.limit_reached

    async def _renew_robots(self) -> None:
        run = self.run
        while run.is_owner:
            await asyncio.sleep(self.settings.getfloat("ROBOTSTXT_MAX_AGE"))
            with suppress(JobError):  # RFC 9309 §2.4: the copy that we have stands while a new one cannot be had
                run.share_site(replace(run.site, robots_text=(await site_at(run, self.fetch, run.origin)).robots_text))

    def request_for(self, lease: Lease) -> Request:
        meta = {"lease": lease, "cookies": lease.cookies, "verbatim_url": True}
        return Request(self.run.origin + lease.address, self.parse, errback=self._on_failure, meta=meta)

    async def parse(self, response: Response, **kwargs: Any) -> AsyncIterator[Page]:
        answer = Answer.from_response(response)
        # Not in a downloader middleware, where the page would hold a slot that its own scripts are waiting for.
        if self._browser and self._browser.wants(answer):
            if (rendered := await self._browser.render(answer)) is None:
                return
            answer = rendered
        yield answer.page or read_page(self.run, response.meta["lease"], answer)

    def _on_failure(self, failure: Failure) -> Iterator[Page]:
        request = failure.request  # type: ignore[attr-defined]
        if not isinstance(failure.value, asyncio.CancelledError):
            yield Page(request.url, request.meta["lease"], Outcome.UNREADABLE, detail=repr(failure.value))

    async def fetch(self, url: str, **meta: Any) -> Answer:
        """One request outside the queue, at the run's pace and through its middlewares."""
        answered: asyncio.Future[Answer] = asyncio.get_running_loop().create_future()

        def deliver(result: Response | Failure) -> None:
            if isinstance(result, Failure):
                result = Answer.failure(url, Outcome.UNREADABLE, repr(result.value))
            if not answered.done():
                answered.set_result(Answer.from_response(result))

        parts = {name: meta.pop(name) for name in ("method", "headers", "body") if name in meta}
        self.crawler.engine.crawl(Request(url, deliver, errback=deliver, meta=meta | {"verbatim_url": True}, **parts))
        return await answered

    @property
    def activity(self) -> str:
        """For the progress line."""
        if self._stage:
            return self._stage
        if cast(LedgerScheduler, self.crawler.engine.scheduler).is_waiting_for_site:
            return f"{self.frontier}; paused, since the site does not answer"
        pause = self.run.pace.wait(time.time())
        return f"{self.frontier}; the site asks for a pause of {pause:.0f} s" if pause > 2 else str(self.frontier)

    async def _feed(self) -> None:
        db = self.run.db
        records = db.transact(lambda: Records(db, self.run.site), write=False)
        for ids in records.batches_of_ids():
            for record in db.transact(lambda: records.of(ids), write=False).values():  # noqa: B023
                await self.crawler.signals.send_catch_log_async(
                    signals.item_scraped, item=record, response=None, spider=self
                )

    async def closed(self, reason: str) -> None:
        # A run counts as failed until it is known to be done. Scrapy would exit 0 after a signal or an error.
        self.crawler.stats.set_value("finish_reason_error", True)
        self._workers.stop()
        if self._job:
            await self._job.stop()
        ending = self._ending or (self._job and self._job.ending)
        error = self._error or Interrupted("Stopped by a signal." if reason == "shutdown" else f"Stopped: {reason}.")
        if hasattr(self, "run"):
            if not ending:
                self.run.db.patience = 0
                with suppress(JobError):
                    self.frontier.leave()
                error = self._job.fail(error) if self._job else error
            self.run.db.close()

        progress = self.crawler.get_extension(Progress)
        assert progress
        progress.stop()
        if ending and not self.is_quiet:
            progress.say(ending.lines, to_stderr=not ending.done)
        if self._error or not (ending or self.is_quiet):
            progress.say([f"Error: {error}"], to_stderr=True)
        self.crawler.stats.set_value("finish_reason_error", not (ending and ending.done) or bool(self._error))
