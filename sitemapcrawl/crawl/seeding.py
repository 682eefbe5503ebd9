"""Filling the queue for a new run."""

import time
from array import array
from collections.abc import Iterable
from pathlib import Path

from sitemapcrawl.crawl.rechecking import promising
from sitemapcrawl.crawl.run import Run
from sitemapcrawl.errors import JobError
from sitemapcrawl.ledger import queue, runs
from sitemapcrawl.ledger.database import in_batches
from sitemapcrawl.ledger.ids import paths_of
from sitemapcrawl.ledger.queue import FIRST, Waiting
from sitemapcrawl.options.files import is_file
from sitemapcrawl.options.tables import read_urls
from sitemapcrawl.web.links import LinkResolver


def paths_in(resolver: LinkResolver, written: Iterable[str]) -> tuple[list[str], list[str]]:
    """The paths of the URLs or paths that a user has given, and those of them that are not in the scope."""
    inside, outside = [], []
    for each in written:
        if path := resolver.path_as_typed(each):
            inside.append(path)
        else:
            outside.append(each)
    return inside, outside


def _root(resolver: LinkResolver) -> str:
    return resolver.scope.url(resolver.scope.folder)


def required_paths(resolver: LinkResolver, written: Iterable[str], option: str) -> list[str]:
    inside, outside = paths_in(resolver, written)
    if outside:
        raise JobError(f"Bad value for `{option}`: {outside[0]} is not within {_root(resolver)}.")
    return inside


def read_seeds(resolver: LinkResolver, given: tuple[str, ...], notes: list[str]) -> list[str]:
    """Each is a URL, a path or the name of a file of them."""
    whole = " ".join(given)  # an argument is split at spaces, which a file's name may hold
    paths = []
    for each in [whole] if is_file(whole) else given:
        if is_file(each) or ("://" not in each and each.lower().endswith((".txt", ".csv", ".tsv"))):
            inside, outside = paths_in(resolver, read_urls(Path(each).expanduser(), "seeds"))
            if outside and not inside:
                raise JobError(f"No URL in the `seeds` file {each} is within {_root(resolver)}: see {outside[0]}.")
            if outside:
                notes.append(
                    f"Seeds left out, since they are not on this site: {len(outside):,}, such as {outside[0]}."
                )
            paths += inside
        else:
            paths += required_paths(resolver, [each], "seeds")
    return paths


def fill_queue(run: Run, seeds: list[str], only: list[str]) -> None:
    db = run.db
    for rank, paths in ((FIRST, only or run.site.start_chain), (0, [] if only else seeds)):
        for batch in in_batches(dict.fromkeys(paths)):
            queue.enqueue(db, (Waiting(id, rank) for id in run.ids.intern(batch)[0].values()))
    for batch in in_batches(dict.fromkeys(seeds + only)):
        queue.add_seeds(db, run.ids.intern(batch)[0].values())
    if not only and not run.config.goes_by_depth:  # else they are queued when the links run out
        if period := run.options.recheck_after:
            for ids in in_batches(array("I", promising(db, time.time(), period))):
                queue.enqueue(db, (Waiting(id, FIRST) for id in paths_of(db, ids)))
        queue.enqueue_known(db, run.id)
    runs.amend(db, run.id, seeded=1)
