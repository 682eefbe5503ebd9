"""The course of a run for the process that owns it: open, fetch, settle, conclude."""

import asyncio
import time
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from sitemapcrawl.crawl.fetching import Fetch
from sitemapcrawl.crawl.opening import open_site, site_at
from sitemapcrawl.crawl.run import Run
from sitemapcrawl.crawl.seeding import doubted_addresses, fill_queue, read_seeds, required_addresses
from sitemapcrawl.crawl.settling import survey_if_done
from sitemapcrawl.errors import Interrupted, JobError
from sitemapcrawl.export.survey import Survey
from sitemapcrawl.ledger import frontier, location, runs
from sitemapcrawl.ledger.database import AnyRow
from sitemapcrawl.web.scope import Scope
from sitemapcrawl.web.site import Site

T = TypeVar("T")


@dataclass
class Ending:
    """What is printed last, and whether the job was done."""

    done: bool
    lines: list[str] = field(default_factory=list)


class Job(ABC):
    """Subclasses say where else to look for URLs, and what to make of the verdicts."""

    spider_name: str

    def __init__(self, run: Run, fetch: Fetch) -> None:
        """Checks all that can be checked before a request is sent."""
        self.run, self.fetch = run, fetch
        self.ending: Ending | None = None
        self.has_verdicts = False
        self.previous: AnyRow | None = None  # the last run that was published
        self.began = self.fetched_until = time.monotonic()
        self.scope = Scope.of(run.options.url, run.options.public_url)
        self._seeds = read_seeds(self.scope, run.options.seeds, run.notes)
        self._only = required_addresses(self.scope, run.options.only, "only")
        self._is_seeded = False
        self._has_begun = False
        self._thread: asyncio.Future[Any] | None = None

    @property
    def duration(self) -> str:
        now = time.monotonic()
        settling = now - self.fetched_until
        return f"{now - self.began:.1f} s" + (f", of which {settling:.1f} s settling" if settling > 2 else "")

    @abstractmethod
    async def discover(self) -> None:
        """Reads the sitemaps that tell a new run where to look."""

    @abstractmethod
    def conclude(self, survey: Survey) -> Ending:
        """Publishes or reports, and ends the run in the ledger. It is called in a thread."""

    async def follow_up(self, ending: Ending) -> None:  # noqa: B027
        """What comes after the run has ended, and cannot undo it."""

    def begin(self, options_for_workers: dict[str, Any]) -> None:
        run, db = self.run, self.run.db
        if not db.lock():
            raise JobError(
                f"Another run is already in progress on {db.label}, so this one stops. To help it, set join=true."
            )

        def start() -> AnyRow:
            location.set_up(db, self.scope.key, self.spider_name)
            self.previous = runs.last_published(db)
            return runs.begin(
                db, run.worker, run.purpose, options_for_workers, int(time.time()), fresh=run.options.fresh
            )

        row = db.transact(start)
        run.id, self._is_seeded, self._has_begun = row.id, bool(row.seeded), True
        db.patience = run.options.max_pause
        if row.recorded:
            run.notes.append(f"Resumed an unfinished run, which had done {row.recorded:,} URLs.")
        if self._only:
            self._widen_only()

    def _widen_only(self) -> None:
        """`only` trusts what is stored of the other pages, which is safe only where that is what was published."""
        run, previous = self.run, self.previous
        doubted = run.db.transact(lambda: doubted_addresses(run, previous.id), write=False) if previous else None
        if doubted is not None:
            self._only += doubted
            return
        reason = "a run that was not published saw many pages change" if previous else "this state has no publication"
        run.notes.append(f"The whole site was crawled in spite of `only`, since {reason}.")
        run.options = replace(run.options, only=(), recheck_after=0)
        self._seeds, self._only = self._seeds + self._only, []

    async def open(self) -> None:
        run, db = self.run, self.run.db
        if self._only and self.previous:
            # The rest is taken as the last run found it, so that saving a page costs the site two requests.
            known = Site(**self.previous.context)
            site = await site_at(run, self.fetch, known.origin)
            run.share_site(replace(site, start=known.start, missing_page=known.missing_page))
        else:
            run.share_site(await open_site(run, self.fetch))
        if not self._is_seeded:
            if run.fetched_early:
                db.transact(lambda: frontier.clear_sources(db))
                await self.discover()
            db.transact(lambda: fill_queue(run, self._seeds, self._only))
            self._is_seeded = True
        db.transact(lambda: runs.amend(db, run.id, phase=runs.FETCHING))

    async def crawl(self, drain: Callable[[], Awaitable[str | None]]) -> Survey:
        """`drain` fetches what is queued, and gives the option that stopped it, if one did."""
        while True:
            limit = await drain()
            self.fetched_until = time.monotonic()
            if survey := await self.in_thread(lambda: self.run.db.transact(lambda: survey_if_done(self.run, limit))):  # noqa: B023
                return survey

    async def finish(self, survey: Survey) -> None:
        def conclude() -> None:
            self.ending = self.conclude(survey)  # kept even if a signal has cancelled the wait for it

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
        if not self._has_begun:
            return error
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
