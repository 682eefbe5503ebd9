"""One process's part in a run, from the options as typed to the exit status."""

import asyncio
import gc
import logging
import time
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, cast

from scrapy import Request
from scrapy.crawler import Crawler

from sitemapcrawl.crawl import stock_settings
from sitemapcrawl.crawl.beginning import Beginning, InStep, begin_run
from sitemapcrawl.crawl.config import RunConfig
from sitemapcrawl.crawl.frontier import Frontier
from sitemapcrawl.crawl.job import Ending, Job
from sitemapcrawl.crawl.joining import join_run
from sitemapcrawl.crawl.run import Run
from sitemapcrawl.crawl.scheduler import LedgerScheduler
from sitemapcrawl.crawl.workers import Workers
from sitemapcrawl.download.reply import AuxiliaryRequest, Fetch, Reply
from sitemapcrawl.errors import Interrupted, JobError
from sitemapcrawl.extensions.feeds import export_records
from sitemapcrawl.extensions.progress import Progress, say
from sitemapcrawl.items import Lease, Page
from sitemapcrawl.ledger import location
from sitemapcrawl.ledger.database import Database
from sitemapcrawl.options.loading import convert, gather

if TYPE_CHECKING:
    from sitemapcrawl.rendering.browser import Browser

logger = logging.getLogger(__name__)

ALLOCATIONS_PER_COLLECTION = 20_000


class Plan(NamedTuple):
    make_job: Callable[[Beginning, Fetch], Job]
    is_in_step: InStep = lambda db: True


class RunSpider(Protocol):
    run: Run

    def prepare_job(self, config: RunConfig) -> Plan: ...

    def request_for(self, lease: Lease) -> Request | Page: ...


class Session:
    def __init__(self, crawler: Crawler, spider: str, arguments: dict[str, Any], changed: dict[str, Any]) -> None:
        self.browser: Browser | None = None
        self._crawler, self._spider, self._changed_settings = crawler, spider, changed
        self._is_local_worker = bool(arguments.get("_worker"))  # which leaves the talking to its parent
        self._arguments = {name: value for name, value in arguments.items() if not name.startswith("_")}
        self._db: Database | None = None
        self._frontier: Frontier[Request] | None = None
        self._job: Job | None = None
        self._workers = Workers()
        self._stage = "Starting"
        self._helper_ending: Ending | None = None
        self._error: JobError | None = None

    @property
    def activity(self) -> str:
        return str(self._frontier) if self._frontier and self._frontier.is_crawling else self._stage

    @property
    def _scheduler(self) -> LedgerScheduler:
        return cast(LedgerScheduler, self._crawler.engine.scheduler)

    @property
    def _ending(self) -> Ending | None:
        return self._job.ending if self._job else self._helper_ending

    @property
    def has_succeeded(self) -> bool:
        return bool(self._ending and self._ending.done and not self._error)

    async def work(self, spider: RunSpider) -> None:
        if not self._is_local_worker:
            for warning in stock_settings.warnings_for(self._changed_settings):
                logger.warning(warning)
            if progress := self._crawler.get_extension(Progress):
                progress.show(lambda: self.activity)
        try:
            written = gather(self._arguments, stock_settings.options_from(self._changed_settings))
            run = spider.run = await self._enter(written, spider)
            # What is loaded by now stays to the end. Walking it again and again took a tenth of a crawl's time.
            gc.freeze()
            gc.set_threshold(ALLOCATIONS_PER_COLLECTION)
            frontier = self._frontier = Frontier(run, time.time)
            self._scheduler.attach(frontier, spider.request_for)
            if run.options.render != "off":
                from sitemapcrawl.rendering.browser import Browser  # an extra

                self.browser = await Browser.start(run, self._scheduler.fetch)
            self._workers.start(run, written, self._crawler.settings)
            if self._job:
                await self._lead(self._job, frontier)
            else:
                await frontier.drain(self._scheduler)
                summary = f"The crawl is over. This job did {frontier.own_results:,} of its URLs."
                self._helper_ending = Ending(True, [summary])
        except JobError as error:
            self._error = error
        except Exception as error:
            logger.exception("Unexpected error")
            self._error = JobError(f"Unexpected error: {error!r}.")

    async def _enter(self, written: dict[str, Any], spider: RunSpider) -> Run:
        config = RunConfig(self._spider, convert(written, self._spider))
        db = self._db = location.connect(config.options.state, location.ledger_name(config.scope.key, self._spider))
        if config.options.join:
            if self._is_local_worker:
                db.patience = config.options.max_pause  # its parent has shown that `state` is right
            return await join_run(config, written, db)
        make_job, is_in_step = spider.prepare_job(config)
        self._job = make_job(begin_run(config, written, db, is_in_step), self._fetch)
        return self._job.run

    async def _fetch(self, request: AuxiliaryRequest) -> Reply:
        reply = await self._scheduler.fetch(request)
        return await self.browser.render_if_wanted(reply) if request.render and self.browser else reply

    async def _lead(self, job: Job, frontier: Frontier[Request]) -> None:
        async def drain() -> str | None:
            renewing = asyncio.create_task(job.renew_robots(self._crawler.settings.getfloat("ROBOTSTXT_MAX_AGE")))
            try:
                return await frontier.drain(self._scheduler)
            finally:
                renewing.cancel()

        self._stage = "Reading robots.txt and sitemaps"
        await job.open()
        if max_time := job.run.options.max_time:
            asyncio.get_running_loop().call_later(max_time, frontier.run_out_of_time)
        self._stage = "Settling"
        settlement = await job.crawl(drain)
        self._workers.stop()
        await job.finish(settlement)
        if job.has_verdicts:
            await export_records(self._crawler, job.run.db, job.run.site)

    async def stop_fetching(self) -> None:
        """Gives up the requests in flight. Their leases go back to the queue."""
        if self.browser:
            self.browser.stop()  # first, or its pages would be read without the scripts that are given up next
        await self._crawler.engine.downloader.stop()
        if self.browser:
            await self.browser.close()

    async def close(self, reason: str) -> None:
        self._workers.stop()
        if self._job:
            await self._job.stop()
        ending = self._ending
        error = self._error or Interrupted("Stopped by a signal." if reason == "shutdown" else f"Stopped: {reason}.")
        if self._db:
            if not ending:
                self._db.patience = 0
                if self._frontier:
                    with suppress(JobError):
                        self._frontier.sync(leaving=True)
                error = self._job.fail(error) if self._job else error
            self._db.close()

        if progress := self._crawler.get_extension(Progress):
            progress.stop()
        if ending and not self._is_local_worker:
            say(self._crawler, ending.lines, to_stderr=not ending.done)
        if self._error or not (ending or self._is_local_worker):
            say(self._crawler, [f"Error: {error}"], to_stderr=True)
        await asyncio.sleep(0)  # CoreStats writes the same stat on the same signal, so it goes first
        # Scrapy would exit 0 after a signal. A number, since logparser cannot read a boolean.
        self._crawler.stats.set_value("finish_reason_error", int(not self.has_succeeded))
