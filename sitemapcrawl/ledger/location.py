"""Finding and opening the ledger of a site."""

import re
from pathlib import Path

from platformdirs import user_state_path
from sqlalchemy import insert, inspect, select
from xxhash import xxh32_hexdigest

from sitemapcrawl.errors import JobError
from sitemapcrawl.ledger import sqlite
from sitemapcrawl.ledger.database import Database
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


def is_set_up(db: Database) -> bool:
    if not inspect(db.connection).has_table(site.name):
        return False
    found = db.execute(select(site.c.format)).scalar()
    if found != FORMAT:
        raise JobError(f"The ledger {db.label} has format {found}, and this version of sitemapcrawl reads {FORMAT}.")
    return True


def set_up(db: Database, scope_key: str, spider: str) -> None:
    if not is_set_up(db):
        metadata.create_all(db.connection, checkfirst=False)
        db.execute(insert(site).values(format=FORMAT, scope=scope_key, spider=spider))
