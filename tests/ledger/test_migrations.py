"""Upgrading the ledgers that release 1.0.0 wrote."""

import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import psycopg
import pytest
from sqlalchemy import inspect, text

from sitemapcrawl.errors import JobError
from sitemapcrawl.ledger import entries, location, migrations
from sitemapcrawl.ledger.schema import FORMAT, metadata
from tests.ledger.format_1 import HERE, OPTIONS, ORIGIN, serve
from tests.website import ROOT, Result, html, words_of

NAME = location.ledger_name("127.0.0.1:9/", "sitemap")


@pytest.fixture
def old(site, state):
    """The site, with the state and the `out` that the release left."""
    kept = HERE / ("postgresql" if location.is_postgresql(state) else "sqlite")
    for dump in kept.glob("*.sql"):
        if location.is_postgresql(state):
            with psycopg.connect(state) as connection:
                connection.execute(dump.read_text())
        else:
            with closing(sqlite3.connect(f"{state}/{dump.stem}.sqlite")) as connection:
                connection.executescript(dump.read_text())
    shutil.copytree(kept, site.out, ignore=shutil.ignore_patterns("*.sql"))
    serve(site)
    site.state = state
    return site


def placed(site):
    """The shard and lastmod of each URL."""
    shards = [name for name in site.files if name.startswith("sitemap-")]
    return {url.findtext("{*}loc"): (name, url.findtext("{*}lastmod")) for name in shards for url in site.xml(name)}


def test_an_upgrade_moves_no_lastmod_and_no_url_and_keeps_the_history(old):
    before = placed(old)
    assert len(before) == 26 and len({lastmod for _, lastmod in before.values()}) == 3
    assert "0 added, 0 changed, 0 removed" in old.crawl(**OPTIONS).ok().output
    assert placed(old) == before
    runs = json.loads(old.command("status", ORIGIN, "--state", old.state, "--json").ok().output)["runs"]
    assert [(run["id"], run["result"], run["listed"]) for run in runs] == [(n, "published", 26) for n in (3, 2, 1)]

    serve(old, edited=("/n/3", "/n/20"))
    old.crawl(**OPTIONS).ok()
    assert {url for url, place in placed(old).items() if place != before[url]} == {f"{ORIGIN}/n/20"}


def test_an_audit_is_compared_with_the_one_before_the_upgrade(old):
    assert "0 new, 0 fixed" in old.crawl("audit", out=old.folder / "report").ok().output


def test_why_and_status_read_an_old_ledger(old):
    assert "noindex" in old.command("why", f"{ORIGIN}/hidden", "--state", old.state).ok().output
    assert "last published" in old.command("status", ORIGIN, "--state", old.state).ok().output


def test_an_upgraded_ledger_has_the_tables_of_a_new_one_and_its_outbox(old, connect):
    location.upgrade(db := connect(NAME))

    def columns():
        return {name: {each["name"] for each in inspect(db.connection).get_columns(name)} for name in metadata.tables}

    assert db.transact(columns) == {name: set(table.columns.keys()) for name, table in metadata.tables.items()}
    assert db.transact(lambda: entries.outbox_size(db)) == 26


def test_an_upgrade_that_fails_changes_nothing(old, connect, monkeypatch):
    monkeypatch.setattr(migrations, "_add_missing", lambda db: db.execute(text("SELECT no_such_column")))
    with pytest.raises(JobError, match="no_such_column"):
        location.upgrade(db := connect(NAME))
    assert db.transact(lambda: location.format_of(db)) == 1
    assert db.transact(lambda: db.execute(text("SELECT count(address) FROM urls")).scalar()) > 26


def test_a_ledger_that_a_run_is_using_is_not_upgraded(old, connect):
    assert connect(NAME).lock()
    with pytest.raises(JobError, match="a run is using it"):
        location.upgrade(connect(NAME))


def test_a_ledger_from_a_later_release_is_named(db):
    db.transact(lambda: db.execute(text(f"UPDATE site SET format = {FORMAT + 1}")))
    with pytest.raises(JobError, match="from a later release"):
        location.upgrade(db)


def test_a_zipped_package_upgrades_a_ledger(old, tmp_path):
    egg = shutil.make_archive(tmp_path / "egg", "zip", ROOT, "sitemapcrawl")
    program = "import sitemapcrawl.cli as cli; assert 'egg.zip' in cli.__file__; cli.main()"
    command = [sys.executable, "-c", program, "generate", ORIGIN, "--state", old.state, "--out", old.out]
    done = subprocess.run(command, cwd=old.folder, env=old.environment | {"PYTHONPATH": egg}, capture_output=True)
    assert "0 added, 0 changed" in Result(done.returncode, (done.stdout + done.stderr).decode(), old).ok().output


def test_an_sqlite_that_is_too_old_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    with pytest.raises(JobError, match=r"needs 3\.35"):
        location.connect(str(tmp_path), "ledger")


def test_an_upgrade_drops_the_junk_of_the_release_unforced_and_first_dates_are_no_edits(old):
    before = placed(old)
    for number in range(12, 22):
        old.pages[f"{ORIGIN}/n/{number}"] = html(text=words_of(f"{ORIGIN}/n/{number % 2 + number // 5 * 2}"))
    old.pages[f"{ORIGIN}/n/22"].head = '<meta property="article:modified_time" content="2020-02-02">'
    assert "0 added, 0 changed, 10 removed" in old.crawl(**OPTIONS).ok().output
    moved = {url: date for url, (_, date) in placed(old).items() if date != before[url][1]}
    assert moved == {f"{ORIGIN}/n/22": "2020-02-02"}


def test_pages_that_the_release_listed_and_are_alike_are_no_outage(old):
    old.pages |= {f"{ORIGIN}/n/{number}": html(text="Nothing matches your filter") for number in range(20, 25)}
    assert "0 added, 0 changed, 4 removed" in old.crawl(**OPTIONS).ok().output
