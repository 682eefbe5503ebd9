"""Finding the ledger that a command asks about."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any

from sitemapcrawl.cli.flags import as_arguments
from sitemapcrawl.errors import JobError
from sitemapcrawl.ledger import location, runs
from sitemapcrawl.ledger.database import Database
from sitemapcrawl.options import AUDIT, SITEMAP, Options
from sitemapcrawl.options.loading import convert, convert_one, gather
from sitemapcrawl.options.values import without_password
from sitemapcrawl.web.scope import Scope


def options_from(given: dict[str, Any], *more: str) -> Options:
    """Only those that are needed, so that a secret in the TOML file need not be at hand."""
    written = gather(as_arguments(given))
    return convert({name: written[name] for name in ("url", "state", *more) if name in written}, SITEMAP)


def has_url(given: dict[str, Any]) -> bool:
    """On the command line, or in the TOML file."""
    return "url" in gather(as_arguments(given))


def state_from(given: dict[str, Any]) -> str | None:
    written = gather(as_arguments(given))
    return convert_one("state", written["state"]) if "state" in written else None


@contextmanager
def ledger_holding(options: Options, spiders: tuple[str, ...] = (SITEMAP, AUDIT)) -> Iterator[Database]:
    """Of the ledgers whose scope holds the URL, the first spider's with the narrowest scope."""
    candidates = []
    for name in location.ledger_names(options.state):
        spider = name.rpartition("_")[2]
        if spider in spiders:
            with closing(location.connect(options.state, name)) as db:
                try:
                    scope = db.transact(lambda: _scope_of(db), write=False)
                except JobError:
                    if name == location.ledger_name(Scope.of(options.url).key, spider):
                        raise
                    continue  # another site's trouble
            if scope and scope.path_of(options.url):
                candidates.append(
                    (spiders.index(spider), -len(scope.folder), not scope.is_twin(Scope.of(options.url).origin), name)
                )
    if not candidates:
        place = without_password(options.state or str(location.state_folder(None)))
        raise JobError(f"No run in {place} covers {options.url}. Give the same --state or --config as the run had.")
    with closing(location.connect(options.state, min(candidates)[-1])) as db:
        location.upgrade(db)
        yield db


def _scope_of(db: Database) -> Scope | None:
    if not location.format_of(db) or not (last := runs.last_options(db)):
        return None
    options = convert({name: value for name, value in last.items() if name in ("url", "public_url")}, SITEMAP)
    return Scope.of(options.url, options.public_url)
