"""Ledgers in a folder: one SQLite file for each site and spider."""

import sqlite3
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout
from sqlalchemy import Connection, NullPool, create_engine
from sqlalchemy.exc import DBAPIError

from sitemapcrawl.errors import JobError
from sitemapcrawl.ledger.database import Database

SUFFIX = ".sqlite"
OLDEST_VERSION = (3, 35)  # for RETURNING
BUSY_SECONDS = 600  # another worker may hold the write lock for all of a large import


class SqliteDatabase(Database):
    def __init__(self, folder: Path, name: str) -> None:
        if sqlite3.sqlite_version_info < OLDEST_VERSION:
            raise JobError(
                f"This Python has SQLite {sqlite3.sqlite_version}, and the ledger needs 3.35 or later. "
                "Use a newer Python or system, or a PostgreSQL `state`."
            )
        self._path = folder / f"{name}{SUFFIX}"
        self._lock = FileLock(folder / f"{name}.lock", thread_local=False)
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise JobError(f"Cannot make the `state` folder {folder}: {error.strerror}.") from None
        super().__init__(create_engine("sqlite://", creator=self._open, poolclass=NullPool), str(self._path))

    def _open(self) -> sqlite3.Connection:
        connection = sqlite3.connect(self._path, timeout=BUSY_SECONDS, isolation_level=None, check_same_thread=False)
        # With a write-ahead log, NORMAL can lose the last commits to a power cut but never damages the file.
        pragmas = ("journal_mode=WAL", "synchronous=NORMAL", "cache_size=-12000", "wal_autocheckpoint=10000")
        for pragma in pragmas:
            connection.execute(f"PRAGMA {pragma}")
        return connection

    def _begin(self, connection: Connection, writing: bool) -> None:
        connection.exec_driver_sql("BEGIN IMMEDIATE" if writing else "BEGIN")

    def check_health(self, *, thoroughly: bool) -> None:
        """SQLite reads the missing end of a file as zeros, and need not notice."""
        if self._path.stat().st_size % self.connection.exec_driver_sql("PRAGMA page_size").scalar_one():
            raise self._damaged("it is cut short")
        if thoroughly and (found := self.connection.exec_driver_sql("PRAGMA quick_check(1)").scalar_one()) != "ok":
            raise self._damaged(found.splitlines()[-1])

    def _explained(self, error: DBAPIError, reason: str) -> JobError:
        is_damaged = getattr(error.orig, "sqlite_errorname", "").startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB"))
        return self._damaged(reason) if is_damaged else super()._explained(error, reason)

    def _damaged(self, reason: str) -> JobError:
        return JobError(
            f"The ledger {self._path} is damaged: {reason}. Restore it from a backup, or move it away: "
            "the next run then takes the URLs and their dates from the sitemap in `out`."
        )

    def lock(self) -> bool:
        try:
            self._lock.acquire(blocking=False)
        except Timeout:
            return False
        except OSError as error:
            raise JobError(f"Cannot write to the `state` folder {self._path.parent}: {error.strerror}.") from None
        return True

    def close(self) -> None:
        super().close()
        if self._lock.is_locked:
            # So that the state is one file. Should two runs slip in at this instant, runs.claim stops the first.
            with suppress(OSError):
                Path(self._lock.lock_file).unlink()
            self._lock.release()


def ledger_names(folder: Path) -> list[str]:
    return sorted(path.stem for path in folder.glob(f"*{SUFFIX}"))
