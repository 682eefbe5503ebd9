"""The course of a run for the process that owns it: open, fetch, settle, conclude."""

import asyncio
import time
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, TypeVar

from sitemapcrawl.crawl.beginning import Beginning
from sitemapcrawl.crawl.opening import OpenedSite, Opener
from sitemapcrawl.crawl.probing import missing_pages_of_folders
from sitemapcrawl.crawl.seeding import fill_queue
from sitemapcrawl.crawl.settling import Settlement, graph_if_done, settle
from sitemapcrawl.download.reply import Fetch
from sitemapcrawl.errors import Interrupted, JobError
from sitemapcrawl.ledger import observations, queue, runs
from sitemapcrawl.settle.graph import SiteGraph

T = TypeVar("T")


@dataclass
class Ending:
    """What is printed last, and whether the job was done."""

    done: bool
    lines: list[str] = field(default_factory=list)


class Job(ABC):
    """Subclasses say where else to look for URLs, and what to make of the verdicts."""

    def __init__(self, beginning: Beginning, fetch: Fetch) -> None:
        self.run, self.fetch = beginning.run, fetch
        self.previous = beginning.previous
        self.notes = list(beginning.notes)  # for the summary
        self.ending: Ending | None = None
        self.has_verdicts = False
        self._beginning, self._is_seeded = beginning, beginning.is_seeded
        self._opener = Opener(self.run.config, self.run.live, fetch, beginning.known_site, self.notes)
        self._began = self._fetched_until = time.monotonic()
        self._thread: asyncio.Future[Any] | None = None

    @property
    def duration(self) -> str:
        now = time.monotonic()
        settling = now - self._fetched_until
        return f"{now - self._began:.1f} s" + (f", of which {settling:.1f} s settling" if settling > 2 else "")

    @abstractmethod
    async def discover(self, opened: OpenedSite) -> None:
        """Reads the sitemaps that tell a new run where to look."""

    @abstractmethod
    def conclude(self, settlement: Settlement) -> Ending:
        """Publishes or reports, and ends the run in the ledger. It is called in a thread."""

    async def catch_up(self) -> None:  # noqa: B027
        """Reads what a new run is to be compared with."""

    async def look_further(self, settlement: Settlement) -> None:  # noqa: B027
        """Fetches what else is needed, now that the crawl is over."""

    async def follow_up(self, ending: Ending) -> None:  # noqa: B027
        """Does what comes after the run has ended, and cannot undo it."""

    async def open(self) -> None:
        run, db, seeds, only = self.run, self.run.db, self._beginning.seeds, self._beginning.only
        if only and (known := self._beginning.known_site):
            # The rest is taken as the last run found it, so that saving a page costs the site two requests.
            await self._opener.move_to(known.origin)
            opened = OpenedSite(replace(run.site, start=known.start, start_chain=known.start_chain))
        else:
            opened = await self._opener.open()
        run.share_site(opened.site)
        if not self._is_seeded:
            await self.catch_up()
            if not only:
                db.transact(lambda: queue.clear_sources(db))
                await self.discover(opened)
            db.transact(lambda: fill_queue(run, seeds, only))
            self._is_seeded = True
        db.transact(lambda: runs.amend(db, run.id, phase=runs.FETCHING))

    async def renew_robots(self, interval: float) -> None:
        run = self.run
        while True:
            await asyncio.sleep(interval)
            with suppress(JobError):  # RFC 9309 §2.4: our copy stands while a new one cannot be fetched
                renewed = await self._opener.site_at(run.site.origin)
                run.share_site(replace(run.site, robots_text=renewed.robots_text))

    async def crawl(self, drain: Callable[[], Awaitable[str | None]]) -> Settlement:
        """`drain` fetches what is queued, and returns the option that stopped it, if one did."""
        run, has_probed = self.run, False
        while True:
            limit = await drain()
            self._fetched_until = time.monotonic()
            if not (graph := await self._transact(partial(graph_if_done, run, limit, time.time()))):
                continue
            if not has_probed:
                await self._probe_folders(graph)
                graph.missing_pages, has_probed = set(run.site.missing_page), True
            if settlement := await self._transact(partial(settle, run, graph)):
                return settlement
            del graph

    async def _probe_folders(self, graph: SiteGraph) -> None:
        """A section may have a "not found" page of its own. A run that is kept short goes by the last one's."""
        run, db = self.run, self.run.db
        if graph.config.partial:
            found = self.previous.context["missing_page"] if self.previous else []
        else:
            sizes = await missing_pages_of_folders(run.config, run.site, self.fetch, graph.folder_sizes)
            alike = db.transact(lambda: observations.count_word_hashes(db, sizes), write=False)
            # Where most of a folder's pages look like it, the folder makes a page for any name.
            found = [each for each, size in sizes.items() if alike.get(each, 0) * 2 < size]
        run.share_site(replace(run.site, missing_page=sorted({*run.site.missing_page, *found})))

    async def _transact(self, work: Callable[[], T]) -> T:
        return await self.in_thread(lambda: self.run.db.transact(work))

    async def finish(self, settlement: Settlement) -> None:
        def conclude() -> None:
            self.ending = self.conclude(settlement)  # kept even if a signal has cancelled the wait for it

        await self.look_further(settlement)
        self.run.ids.release()
        await self.in_thread(conclude)
        assert self.ending
        await self.follow_up(self.ending)

    async def in_thread(self, work: Callable[[], T]) -> T:
        """Long work leaves the event loop free, to show progress and to hear Ctrl-C."""
        self._thread = asyncio.ensure_future(asyncio.to_thread(work))
        return await asyncio.shield(self._thread)  # type: ignore[no-any-return]

    async def stop(self) -> None:
        if self._thread:
            self.run.db.stopping.set()
            with suppress(Exception):
                await self._thread
            self.run.db.stopping.clear()

    def fail(self, error: JobError) -> JobError:
        """Notes the failure in the ledger. A run that has work to keep stays resumable, and the error says so."""
        run, db = self.run, self.run.db
        if self._is_seeded and not isinstance(error, Interrupted):
            error = Interrupted(str(error))
        summary = {"result": "interrupted" if self._is_seeded else "failed", "message": str(error)}

        def note() -> None:
            runs.claim(db, run.id, run.worker)
            if self._is_seeded:
                runs.amend(db, run.id, summary=summary)
            else:
                runs.end(db, run.id, runs.REFUSED, summary, int(time.time()))

        with suppress(JobError):
            db.transact(note)
        return error
