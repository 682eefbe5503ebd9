"""Joining the run that another process has begun."""

import asyncio
import time
from typing import Any

from sitemapcrawl.crawl.config import RunConfig
from sitemapcrawl.crawl.run import Run
from sitemapcrawl.errors import JobError
from sitemapcrawl.ledger import location, runs, workers
from sitemapcrawl.ledger.database import AnyRow, Database
from sitemapcrawl.options.loading import WITHHELD, convert, for_workers

WAIT_FOR_A_RUN = 15.0  # jobs that are scheduled together start in any order


async def join_run(config: RunConfig, written: dict[str, Any], db: Database) -> Run:
    row = await _run_in_progress(db, config.options.url)
    config = RunConfig(config.spider, convert(_options_of(row, written), config.spider))
    db.patience = config.options.max_pause
    return Run.of(config, db, row.id, workers.new_id(), is_owner=False)


async def _run_in_progress(db: Database, url: str) -> AnyRow:
    deadline = time.monotonic() + WAIT_FOR_A_RUN
    while time.monotonic() < deadline:
        if row := db.transact(lambda: runs.unfinished(db) if location.is_current(db) else None, write=False):
            return row
        await asyncio.sleep(0.25)
    raise JobError(f"There is no run in progress for {url} on {db.label} to join.")


def _options_of(row: AnyRow, written: dict[str, Any]) -> dict[str, Any]:
    """The run's own options, except for what belongs to this machine and the secrets that were not stored."""
    shared, as_stored = dict(row.options), for_workers(written)
    for name, value in shared.items():
        if name in written and value in (WITHHELD, as_stored.get(name)):
            shared[name] = written[name]
        elif value == WITHHELD:
            raise JobError(f"The run uses `{name}`, which is secret and so was not stored: give it to this job too.")
    return {name: value for name, value in written.items() if name not in as_stored} | shared
