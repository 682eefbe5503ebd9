"""Ledgers in PostgreSQL: one schema for each site and spider."""

import re
from typing import Any

from sqlalchemy import NullPool, create_engine, text
from sqlalchemy.exc import DBAPIError, InterfaceError, OperationalError

from sitemapcrawl.errors import JobError
from sitemapcrawl.ledger.database import Database
from sitemapcrawl.options.values import without_password

try:
    import psycopg
except ImportError:
    raise JobError("A PostgreSQL `state` needs the `postgresql` extra of sitemapcrawl to be installed.") from None

PREFIX = "sitemapcrawl_"
_SESSION = (
    # A table that grows from nothing within minutes outruns its statistics, and all queries here go by key.
    "SET enable_seqscan = off",
    "SET jit = off",
    "SET plan_cache_mode = force_custom_plan",
    # So that the server notices a machine that has vanished, and frees its locks.
    "SET tcp_keepalives_idle = 20",
    "SET tcp_keepalives_interval = 5",
    "SET tcp_keepalives_count = 3",
)
_CLIENT = {"connect_timeout": 10, "keepalives_idle": 20, "keepalives_interval": 5, "tcp_user_timeout": 40_000}
_TRY_LOCK = "SELECT pg_try_advisory_lock(hashtextextended(%s, 0))"


class PostgresDatabase(Database):
    def __init__(self, url: str, name: str) -> None:
        try:
            self._parameters: dict[str, Any] = _CLIENT | psycopg.conninfo.conninfo_to_dict(
                re.sub(r"^(\w+)\+\w+", r"\1", url)
            )
            if "@" in str(self._parameters.get("host")) or not re.fullmatch(
                r"[\d,]*", self._parameters.get("port", "")
            ):
                raise psycopg.ProgrammingError
        except psycopg.ProgrammingError:  # its message may quote the password
            raise JobError("Bad value for `state`: not a PostgreSQL URL. Escape @, / and % in a password.") from None
        self.schema = PREFIX + name
        self._locked = False
        engine = create_engine("postgresql+psycopg://", creator=self._open, poolclass=NullPool)
        super().__init__(engine, without_password(url))

    def _open(self) -> psycopg.Connection[Any]:
        connection = psycopg.connect(**self._parameters)
        for statement in (f"SET search_path = {self.schema}", *_SESSION):
            connection.execute(statement)
        # The lock went with the old connection. If another run has taken it meanwhile, runs.claim says so.
        if self._locked and connection.execute(_TRY_LOCK, [self.schema]).fetchone() != (True,):
            connection.close()
            raise psycopg.OperationalError("another connection holds this run's lock")
        connection.commit()
        return connection

    def _is_lost(self, error: DBAPIError) -> bool:
        code = getattr(error.orig, "sqlstate", None)  # none from the client; 08 and 57 from a server going away
        return isinstance(error, OperationalError | InterfaceError) and (code or "08").startswith(("08", "57", "40"))

    def lock(self) -> bool:
        def take() -> bool:
            taken = self._locked or bool(self.connection.exec_driver_sql(_TRY_LOCK, (self.schema,)).scalar())
            if taken and self.schema not in self.schemas():
                self.execute(text(f"CREATE SCHEMA {self.schema}"))
            return taken

        self._locked = self.transact(take)
        return self._locked

    def schemas(self) -> list[str]:
        return list(self.execute(text("SELECT nspname FROM pg_namespace ORDER BY 1")).scalars())


def ledger_names(url: str) -> list[str]:
    database = PostgresDatabase(url, "")
    try:
        schemas = database.transact(database.schemas, write=False)
    finally:
        database.close()
    return [schema.removeprefix(PREFIX) for schema in schemas if schema.startswith(PREFIX)]
