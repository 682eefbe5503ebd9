"""One connection to SQLite or PostgreSQL, and the few things in which they differ."""

import json
import time
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import cache
from itertools import islice
from threading import Event
from typing import Any, TypeVar

from sqlalchemy import (
    Boolean,
    Connection,
    CursorResult,
    Dialect,
    Engine,
    Executable,
    Row,
    Table,
    bindparam,
    event,
    true,
)
from sqlalchemy.exc import DBAPIError
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.sql.elements import ColumnElement
from sqlalchemy.sql.functions import FunctionElement
from sqlalchemy.types import NullType, TypeDecorator

from sitemapcrawl.errors import Interrupted, JobError

T = TypeVar("T")
AnyRow = Row[*tuple[Any, ...]]

BATCH = 2_000


class Database:
    """Every query runs inside `transact`. The subclasses in location.py open and lock it."""

    def __init__(self, engine: Engine, label: str) -> None:
        self.label = label  # fit to be shown
        self.patience = 0.0  # how long a lost connection is tried again
        self.stopping = Event()  # set from another thread to end a long transaction
        self.on_rollback: list[Callable[[], None]] = []
        self.rollbacks = 0
        self._engine = engine
        self._connection: Connection | None = None
        self._writing = False
        self._may_stop = True
        event.listen(engine, "begin", lambda connection: self._begin(connection, self._writing))

    def transact(self, work: Callable[[], T], *, write: bool = True) -> T:
        """Commits all of `work` once, or none. What a lost connection undid is done again, after `on_rollback`."""
        deadline = None
        unconfirmed: tuple[int, T] | None = None  # the number and result of an attempt that got as far as its commit
        try:
            while True:
                try:
                    self._writing, self._may_stop = write, True
                    with self._connected().begin():
                        number = self._number_commit() if write else 0
                        if unconfirmed and number > unconfirmed[0]:
                            return unconfirmed[1]  # only the reply was lost
                        if deadline:
                            self._forget()
                        unconfirmed = None
                        unconfirmed = number, work()
                        return unconfirmed[1]
                except DBAPIError as error:
                    deadline = deadline or time.monotonic() + self.patience
                    self._pause_or_give_up(error, deadline)
        except BaseException:
            self._forget()
            raise

    def _pause_or_give_up(self, error: DBAPIError, deadline: float) -> None:
        reason = " ".join(str(error.orig).split()).rstrip(".")
        if not self._is_lost(error):
            raise self._explained(error, reason) from None
        self._disconnect()
        if time.monotonic() >= deadline or self.stopping.wait(0.5):
            problem = Interrupted if self.patience else JobError
            raise problem(f"Cannot reach the database {self.label}: {reason}.") from None

    def _forget(self) -> None:
        self.rollbacks += 1
        for forget in self.on_rollback:
            forget()

    def execute(self, statement: Executable, **values: Any) -> CursorResult[*tuple[Any, ...]]:
        assert self._connection
        return self._connection.execute(statement, values)

    def batches(self, statement: Executable, **values: Any) -> Iterator[Sequence[AnyRow]]:
        """A result of any length, in flat memory."""
        with self.execute(statement.execution_options(yield_per=BATCH), **values) as result:
            for batch in result.partitions(BATCH):
                self.check_stopping()
                yield batch

    def stream(self, statement: Executable, **values: Any) -> Iterator[AnyRow]:
        for batch in self.batches(statement, **values):
            yield from batch

    def put(
        self, table: Table, columns: tuple[str, ...], rows: Iterable[tuple[Any, ...]], *, overwrite: bool = True
    ) -> None:
        """Inserts rows. Where the key is taken, overwrites these columns or leaves the row alone."""
        assert self._connection
        if rows := list(rows):
            marker = "?" if self._engine.dialect.paramstyle == "qmark" else "%s"
            self._connection.exec_driver_sql(_upsert(table, columns, marker, overwrite), rows)

    def check_stopping(self) -> None:
        if self.stopping.is_set() and self._may_stop:
            raise Interrupted("Stopped.")

    def stop_now_or_never(self) -> None:
        """Before a step outside the ledger that cannot be undone, after which the transaction must be completed."""
        self.check_stopping()
        self._may_stop = False

    @property
    def connection(self) -> Connection:
        assert self._connection
        return self._connection

    def lock(self) -> bool:
        """Takes the right to run on this ledger, until `close` or the death of this process."""
        raise NotImplementedError

    def close(self) -> None:
        self._disconnect()
        self._engine.dispose()

    def _connected(self) -> Connection:
        if self._connection is None:
            self._connection = self._engine.connect()
        return self._connection

    def _disconnect(self) -> None:
        if self._connection is not None:
            self._connection.close()
            self._connection = None

    def _begin(self, connection: Connection, writing: bool) -> None:
        pass

    def _number_commit(self) -> int:
        """Where a connection can be lost: a number that rises with each commit of this process."""
        return 0

    def check_health(self, *, thoroughly: bool) -> None:
        """Raises JobError if the ledger is damaged."""

    def _explained(self, error: DBAPIError, reason: str) -> JobError:
        return JobError(f"The ledger {self.label} failed: {reason}.")

    def _is_lost(self, error: DBAPIError) -> bool:
        return False


def in_batches(things: Iterable[T], size: int = BATCH) -> Iterator[list[T]]:
    remaining = iter(things)
    while batch := list(islice(remaining, size)):
        yield batch


@cache
def _upsert(table: Table, columns: tuple[str, ...], marker: str, overwrite: bool) -> str:
    # Both databases speak this form, and going straight to the driver saves a third of the cost of a row.
    keys = [column.name for column in table.primary_key]
    updates = ", ".join(f"{name} = excluded.{name}" for name in columns if name not in keys)
    action = f"UPDATE SET {updates}" if overwrite and updates else "NOTHING"
    return (
        f"INSERT INTO {table.name} ({', '.join(columns)}) VALUES ({', '.join([marker] * len(columns))}) "
        f"ON CONFLICT ({', '.join(keys)}) DO {action}"
    )


class _List(TypeDecorator[Any]):
    impl = NullType
    cache_ok = True

    def process_bind_param(self, value: Any, dialect: Dialect) -> Any:
        return json.dumps(list(value)) if dialect.name == "sqlite" else list(value)


class _Among(FunctionElement[bool]):
    type = Boolean()
    inherit_cache = True
    _is_implicitly_boolean = True  # else SQLite is sent `… = 1`, for which it uses no index


def among(column: ColumnElement[Any], parameter: str = "ids") -> ColumnElement[bool]:
    """`column IN (…)` for a list of any length, passed as one parameter so that the SQL never changes."""
    return _Among(column, bindparam(parameter, type_=_List()))


def within(column: ColumnElement[Any], focus: Collection[int] | None) -> ColumnElement[bool]:
    """Holds for these ids, or with None for all."""
    return true() if focus is None else _Among(column, bindparam(None, focus, type_=_List()))


@compiles(_Among)
def _compile_among(element: _Among, compiler: SQLCompiler, **options: Any) -> str:
    column, values = (compiler.process(clause, **options) for clause in element.clauses)
    if compiler.dialect.name == "sqlite":
        return f"{column} IN (SELECT value FROM json_each({values}))"
    kind = "text" if element.clauses.clauses[0].type.python_type is str else "bigint"
    return f"{column} = ANY(CAST({values} AS {kind}[]))"
