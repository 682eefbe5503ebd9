import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.ledger.format_1 import HERE, KEY, OPTIONS, serve
from tests.postgresql import programs, running_postgresql
from tests.website import Website


def record(site, state, name):
    """Two nights and two audits. The IndexNow key is not served, so the outbox keeps its URLs."""
    flags = [f"--{option.replace('_', '-')}={value}" for option, value in OPTIONS.items() if option != "url"]
    for edited in ((), ("/n/3",)):
        serve(site, edited)
        for words in (["generate", "--out", name, f"--indexnow-key={KEY}", *flags], ["audit", "--out", "report"]):
            command = [sys.argv[1], "-m", "sitemapcrawl", *words, OPTIONS["url"], "--state", state]
            subprocess.run(command, cwd=site.folder, env=site.environment, check=True)
    shutil.copytree(site.folder / name, HERE / name, dirs_exist_ok=True, ignore=shutil.ignore_patterns("*.txt"))


with TemporaryDirectory() as work, closing(Website(Path(work, "site"))) as site, running_postgresql() as server:
    record(site, site.state, "sqlite")
    for ledger in site.state.glob("*.sqlite"):
        with closing(sqlite3.connect(ledger)) as connection:
            (HERE / "sqlite" / f"{ledger.stem}.sql").write_text("\n".join(connection.iterdump()) + "\n")
    record(site, url := server.new_database(), "postgresql")
    dump = subprocess.check_output([programs() / "pg_dump", "--no-owner", "--inserts", url], text=True)
    statements = [line for line in dump.splitlines() if line and not line.startswith(("--", "\\"))]
    (HERE / "postgresql" / "ledgers.sql").write_text("\n".join(statements) + "\n")
