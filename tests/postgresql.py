"""A PostgreSQL server of our own, on loopback."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import psycopg

from tests.website import free_port

PASSWORD = "open-sesame-4711"
_USER = "postgres" if os.geteuid() == 0 else None  # the server refuses to run as root


def programs():
    """The folder that holds initdb and pg_ctl, if they are installed."""
    found = [*map(Path, filter(None, [shutil.which("initdb")])), *Path("/usr/lib/postgresql").glob("*/bin/initdb")]
    return found[0].resolve().parent if found else None


class PostgreSQL:
    def __init__(self, folder):
        self._folder, self._numbers = folder, count()
        self.port = free_port()
        (folder / "password").write_text(PASSWORD)
        for path in (folder, folder / "password") if _USER else ():
            shutil.chown(path, _USER)
        self._run(
            "initdb", "-D", "data", "-U", "crawler", "--pwfile=password", "-A", "scram-sha-256", "-E", "UTF8", "-N"
        )

    def _run(self, program, *words):
        subprocess.run([programs() / program, *words], cwd=self._folder, user=_USER, check=True, capture_output=True)

    def start(self):
        self._run("pg_ctl", "start", "-D", "data", "-l", "log", "-o", f"-h 127.0.0.1 -p {self.port} -k {self._folder}")

    def stop(self):
        self._run("pg_ctl", "stop", "-D", "data", "-m", "fast")

    @contextmanager
    def down(self):
        self.stop()
        try:
            yield
        finally:
            self.start()

    def url(self, database):
        return f"postgresql://crawler:{PASSWORD}@127.0.0.1:{self.port}/{database}"

    def new_database(self):
        name = f"crawl_{next(self._numbers)}"
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)


@contextmanager
def running_postgresql():
    with TemporaryDirectory() as folder:
        server = PostgreSQL(Path(folder))
        server.start()
        try:
            yield server
        finally:
            server.stop()
