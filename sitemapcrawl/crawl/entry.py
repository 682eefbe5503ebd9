"""From what the user typed to a Run: of one's own, or joined."""

import asyncio
import time
from collections.abc import Mapping
from typing import Any

from scrapy.exceptions import UsageError
from scrapy.settings import SETTINGS_PRIORITIES, BaseSettings
from scrapy.utils.misc import load_object

from sitemapcrawl.crawl.run import Run
from sitemapcrawl.errors import JobError
from sitemapcrawl.ledger import location, runs
from sitemapcrawl.ledger.database import AnyRow, Database
from sitemapcrawl.options import DECLARATIONS, Options
from sitemapcrawl.options.loading import WITHHELD, convert, for_workers, gather
from sitemapcrawl.web.scope import Scope

WAIT_FOR_A_RUN = 15.0  # jobs that are scheduled together start in any order


def check_components(settings: BaseSettings) -> None:
    """Scrapy would answer a misspelt path with a long traceback."""
    for name in ("DOWNLOADER_MIDDLEWARES", "SPIDER_MIDDLEWARES", "ITEM_PIPELINES", "EXTENSIONS"):
        for path in (path for path, order in settings.getdict(name).items() if order is not None):
            try:
                load_object(path)
            except (ImportError, NameError, ValueError) as error:
                raise UsageError(f"Cannot load {path}, which {name} names: {error}", print_help=False) from None


def written_options(arguments: Mapping[str, Any], settings: BaseSettings) -> dict[str, Any]:
    """Scrapy's own settings stand in for options where a user has set them. For Scrapy, 0 means no limit."""
    fallbacks = {
        name: settings[declared.setting]
        for name, declared in DECLARATIONS.items()
        if declared.setting and (settings.getpriority(declared.setting) or 0) > SETTINGS_PRIORITIES["default"]
        if not (name.startswith("max_") and str(settings[declared.setting]) == "0")
    }
    return gather(arguments, fallbacks)


async def enter_run(written: dict[str, Any], spider: str, *, is_local_worker: bool) -> Run:
    options = convert(written, spider)
    db = location.connect(options.state, location.ledger_name(Scope.of(options.url).key, spider))
    if not options.join:
        run = Run(options, db, is_owner=True)
        foreign = [name for name in written if DECLARATIONS[name].spider not in (None, spider) and not options.config]
        run.notes += [f"`{name}` is not an option of the {spider} spider, and had no effect." for name in foreign]
        return run
    if is_local_worker:
        db.patience = options.max_pause  # its parent has shown that `state` is right
    try:
        row = await _run_in_progress(db, options)
        run = Run(_options_of(row, written, spider), db, is_owner=False)
    except BaseException:
        db.close()
        raise
    run.id, run.share, db.patience = row.id, 0, run.options.max_pause
    return run


async def _run_in_progress(db: Database, options: Options) -> AnyRow:
    deadline = time.monotonic() + WAIT_FOR_A_RUN
    while time.monotonic() < deadline:
        if row := db.transact(lambda: runs.unfinished(db) if location.is_set_up(db) else None, write=False):
            return row
        await asyncio.sleep(0.25)
    raise JobError(f"There is no run in progress for {options.url} on {db.label} to join.")


def _options_of(row: AnyRow, written: dict[str, Any], spider: str) -> Options:
    """The run's own, but for what belongs to this machine and the secrets that were not stored."""
    shared, as_stored = dict(row.options), for_workers(written)
    for name, value in shared.items():
        if name in written and value in (WITHHELD, as_stored.get(name)):
            shared[name] = written[name]
        elif value == WITHHELD:
            raise JobError(f"The run uses `{name}`, which is secret and so was not stored: give it to this job too.")
    own = {name: value for name, value in written.items() if name not in as_stored}
    return convert(own | shared, spider)
