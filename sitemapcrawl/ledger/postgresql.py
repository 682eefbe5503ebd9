"""Ledgers in PostgreSQL: one schema for each site and spider."""

import re
import secrets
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
# Tells a commit that was lost from one whose reply was. Not pg_xact_status: a crash may give its id to another.
_RECEIPTS = "CREATE TABLE IF NOT EXISTS receipts (process bigint PRIMARY KEY, commits bigint NOT NULL)"
_NEXT_RECEIPT = (
    "INSERT INTO receipts VALUES (%s, 1) "
    "ON CONFLICT (process) DO UPDATE SET commits = receipts.commits + 1 RETURNING commits"
)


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
        self._process = secrets.randbits(63)
        engine = create_engine("postgresql+psycopg://", creator=self._open, poolclass=NullPool)
        super().__init__(engine, without_password(url))

    def _open(self) -> psycopg.Connection[Any]:
        connection = psycopg.connect(**self._parameters)
        for statement in (f"SET search_path = {self.schema}", *_SESSION):
            connection.execute(statement)
        # The lock went with the old connection. If another run has come and gone meanwhile, runs.claim says so.
        if self._locked and connection.execute(_TRY_LOCK, [self.schema]).fetchone() != (True,):
            connection.close()
            raise psycopg.OperationalError("another connection holds this run's lock")
        connection.commit()
        return connection

    def _number_commit(self) -> int:
        return int(self.connection.exec_driver_sql(_NEXT_RECEIPT, (self._process,)).scalar_one())

    def _explained(self, error: DBAPIError, reason: str) -> JobError:
        if not isinstance(error.orig, psycopg.errors.InsufficientPrivilege):
            return super()._explained(error, reason)
        role = self._parameters.get("user", "ROLE")
        return JobError(
            f"The role of {self.label} lacks a right: {reason}. It keeps a schema for each site, so it needs "
            f"`GRANT CREATE ON DATABASE {self._parameters.get('dbname', role)} TO {role}`, "
            f"or `CREATE SCHEMA {self.schema} AUTHORIZATION {role}`."
        )

    def _is_lost(self, error: DBAPIError) -> bool:
        if error.connection_invalidated:
            return True
        code = getattr(error.orig, "sqlstate", None)  # none from the client; 08 and 57 from a server going away
        return isinstance(error, OperationalError | InterfaceError) and (code or "08").startswith(("08", "57", "40"))

    def lock(self) -> bool:
        def take() -> bool:
            if not self.connection.exec_driver_sql(_TRY_LOCK, (self.schema,)).scalar():
                return False
            if self.schema not in self.schemas():
                self.execute(text(f"CREATE SCHEMA {self.schema}"))
            self.execute(text(_RECEIPTS))
            self.execute(text("DELETE FROM receipts"))
            return True

        # With no receipt: a lock does not outlive its connection, whether or not the commit did.
        self._locked = self._locked or self.transact(take, write=False)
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
