"""Beginning a run of one's own, or resuming the unfinished one."""

import time
from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

from sitemapcrawl.crawl.config import RunConfig
from sitemapcrawl.crawl.run import Run
from sitemapcrawl.crawl.seeding import read_seeds, required_paths
from sitemapcrawl.errors import JobError
from sitemapcrawl.items import Flag
from sitemapcrawl.ledger import location, observations, runs, workers
from sitemapcrawl.ledger.database import AnyRow, Database
from sitemapcrawl.options import DECLARATIONS
from sitemapcrawl.options.loading import for_workers
from sitemapcrawl.web.site import Site

MAX_DOUBTED = 10  # more changes than this may be those of the template

InStep = Callable[[Database], bool]  # whether what is published is what the ledger says


class Beginning(NamedTuple):
    run: Run
    previous: AnyRow | None  # the last run that was published
    known_site: Site | None  # as that run found it
    is_seeded: bool
    seeds: list[str]
    only: list[str]
    notes: list[str]


def begin_run(
    config: RunConfig, written: dict[str, Any], db: Database, is_in_step: InStep = lambda db: True
) -> Beginning:
    options, worker = config.options, workers.new_id()
    foreign = [
        name for name in written if DECLARATIONS[name].spider not in (None, config.spider) and not options.config
    ]
    notes = [f"`{name}` is not an option of the {config.spider} spider, and had no effect." for name in foreign]
    seeds, only = (
        read_seeds(config.resolver, options.seeds, notes),
        required_paths(config.resolver, options.only, "only"),
    )
    if not db.lock():
        raise JobError(
            f"Another run is already in progress on {db.label}, so this one stops. To help it, set join=true."
        )

    def start() -> tuple[AnyRow | None, AnyRow]:
        db.check_health(thoroughly=not options.only)
        location.set_up(db, config.scope.key, config.spider)
        row = runs.begin(db, worker, config.resume_key, for_workers(written), int(time.time()), fresh=options.fresh)
        return runs.last_published(db), row

    previous, row = db.transact(start)
    db.patience = options.max_pause
    if row.recorded:
        notes.append(f"Resumed an unfinished run, which had done {row.recorded:,} URLs.")
    if only:
        # `only` trusts what is stored of the other pages, which is safe only where that is what was published.
        doubted = db.transact(lambda: _doubted(config, db, row.id, previous.id), write=False) if previous else None
        reason = "a run that was not published saw many pages change" if previous else "this state has no publication"
        if doubted is not None and not is_in_step(db):
            doubted, reason = None, "the sitemap in `out` is not the one that this state published"
        if previous and previous.summary.get("hash_version") != config.hash_version:
            doubted, reason = None, "the stored pages were read by another release or with other selectors"
        if doubted is None:
            notes.append(f"The whole site was crawled in spite of `only`, since {reason}.")
            config = replace(config, options=replace(options, only=(), recheck_after=0))
        seeds, only = (seeds + only, []) if doubted is None else (seeds, only + doubted)
    run, known_site = Run.of(config, db, row.id, worker, is_owner=True), Site(**previous.context) if previous else None
    return Beginning(run, previous, known_site, bool(row.seeded), seeds, only, notes)


def _doubted(config: RunConfig, db: Database, run: int, published_run: int) -> list[str] | None:
    """What a dry, refused or abandoned run saw change since the last publication, or None if that is too much."""
    if run == published_run + 1:
        return []
    noindex = Flag.noindex(staging=config.options.staging)
    doubted = observations.unlike_published(db, published_run, noindex, MAX_DOUBTED + 1)
    return doubted if len(doubted) <= MAX_DOUBTED else None
