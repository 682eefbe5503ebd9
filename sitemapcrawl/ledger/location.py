"""Finding and opening the ledger of a site."""

import re
from pathlib import Path

from platformdirs import user_state_path
from sqlalchemy import insert, inspect, select
from xxhash import xxh32_hexdigest

from sitemapcrawl.errors import JobError
from sitemapcrawl.ledger import sqlite
from sitemapcrawl.ledger.database import Database
from sitemapcrawl.ledger.migrations import migrate
from sitemapcrawl.ledger.schema import FORMAT, metadata, site
from sitemapcrawl.options.values import without_password


def is_postgresql(state: str | None) -> bool:
    return bool(re.match(r"postgres(ql)?(\+\w+)?://", state or ""))


def state_folder(state: str | None) -> Path:
    """Where the ledger is, or with PostgreSQL, where this machine keeps saved files."""
    if state is None or is_postgresql(state):
        return user_state_path("sitemapcrawl")
    if "://" in state:
        raise JobError(f"Bad value for `state`: {without_password(state)} is neither a folder nor postgresql://…")
    return Path(state).expanduser()


def ledger_name(scope_key: str, spider: str) -> str:
    """Readable, distinct, and good as a file's name and as a schema's."""
    readable = re.sub(r"[^a-z0-9]+", "_", scope_key.lower())[:30].strip("_")
    return f"{readable}_{xxh32_hexdigest(scope_key.encode())}_{spider}"


def ledger_names(state: str | None) -> list[str]:
    if state and is_postgresql(state):
        from sitemapcrawl.ledger import postgresql

        return postgresql.ledger_names(state)
    return sqlite.ledger_names(state_folder(state))


def connect(state: str | None, name: str) -> Database:
    if state and is_postgresql(state):
        from sitemapcrawl.ledger.postgresql import PostgresDatabase

        return PostgresDatabase(state, name)
    return sqlite.SqliteDatabase(state_folder(state), name)


def format_of(db: Database) -> int | None:
    """None if the ledger has no tables yet."""
    if not inspect(db.connection).has_table(site.name):
        return None
    found = int(db.execute(select(site.c.format)).scalar_one())
    if found > FORMAT:
        raise JobError(f"The ledger {db.label} has format {found}, from a later release: upgrade sitemapcrawl.")
    return found


def is_current(db: Database) -> bool:
    return format_of(db) == FORMAT


def set_up(db: Database, scope_key: str, spider: str) -> None:
    """Creates or upgrades the ledger. The caller holds its lock."""
    found = format_of(db)
    if found is None:
        metadata.create_all(db.connection, checkfirst=False)
        db.execute(insert(site).values(format=FORMAT, scope=scope_key, spider=spider))
    elif found < FORMAT:
        migrate(db, found)


def upgrade(db: Database) -> None:
    """Makes a ledger readable for a command that begins no run."""
    if db.transact(lambda: format_of(db), write=False) in (None, FORMAT):
        return
    if not db.lock():
        raise JobError(f"The ledger {db.label} needs an upgrade, but a run is using it. Try again after that run.")
    db.transact(lambda: migrate(db, format_of(db) or FORMAT))
