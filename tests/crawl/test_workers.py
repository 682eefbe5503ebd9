"""Several processes on one ledger: children of one parent, and jobs that join."""

import os
import signal
import threading
import time
from contextlib import suppress
from itertools import count
from pathlib import Path

import pytest

from sitemapcrawl.content.cuts import BARREN, Cut
from sitemapcrawl.crawl import joining, sharing
from sitemapcrawl.crawl.exchange import Exchange, Handover
from sitemapcrawl.crawl.frontier import Frontier
from sitemapcrawl.errors import Interrupted, JobError
from sitemapcrawl.ledger import runs
from tests.scrapyd import wait_until
from tests.website import html, status


def test_a_job_that_joins_takes_the_options_of_the_run_and_brings_its_own_secrets(team):
    owner = team.enter(exclude="/cart", concurrency="3", auth="ann:sesame")
    assert "sesame" not in str(owner.db.transact(lambda: runs.unfinished(owner.db)))
    with pytest.raises(JobError, match="`auth`, which is secret"):
        team.enter(join="true")
    options = team.enter(join="true", auth="ann:sesame", concurrency="50", delay="9").options
    for name in ("exclude", "concurrency", "delay", "auth"):
        assert getattr(options, name) == getattr(owner.options, name)


def test_there_may_be_no_run_to_join(team, monkeypatch):
    monkeypatch.setattr(joining, "WAIT_FOR_A_RUN", 0.1)
    with pytest.raises(JobError, match="no run in progress"):
        team.enter(join="true")


def test_a_job_outwaits_a_silent_owner_but_not_a_dead_one(team, monkeypatch):
    monkeypatch.setattr(sharing, "LEASE_SECONDS", -1)
    owner, joined = team.enter(), Frontier(team.enter(join="true"), time.time)
    joined.sync()
    owner.db.close()
    with pytest.raises(Interrupted, match="has gone"):
        joined.sync()


def test_a_crawl_delay_leaves_a_waiting_worker_no_share_from_its_first_lease_on(team, monkeypatch):
    monkeypatch.setattr("sitemapcrawl.crawl.exchange.SYNC_INTERVAL", 300.0)
    team.enter(concurrency="8")
    joined = Frontier(team.enter(join="true"), time.time)
    joined.sync()
    team.open("User-agent: *\nCrawl-delay: 5")
    assert not joined.sync().leases


def test_a_cut_and_a_pause_that_one_worker_finds_hold_for_all(team, monkeypatch):
    monkeypatch.setattr("sitemapcrawl.crawl.exchange.SYNC_INTERVAL", 0)
    owner, joined = team.enter(concurrency="8"), team.enter(join="true")
    team.open()
    ours, theirs = Exchange(owner), Exchange(joined)
    joined.db.transact(lambda: runs.add_cuts(joined.db, joined.id, [Cut(BARREN, "/day/*")]))
    joined.live.pace.refused(time.time(), time.time(), 500)
    for _ in range(2):
        joined.live.pace.strained = True
        for each in (theirs, ours):
            each.sync(Handover([], []))
    assert Cut(BARREN, "/day/*") in owner.live.cuts
    assert owner.live.pace.wait(time.time()) > 400 and ours.share.slots + theirs.share.slots <= 4


def children_of(pid):
    children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    return [int(each) for each in children if b"spawn_main" in Path(f"/proc/{each}/cmdline").read_bytes()]


def sockets_of(pid):
    with suppress(FileNotFoundError):
        return {str(each.readlink()) for each in Path(f"/proc/{pid}/fd").iterdir()}
    return set()


def is_crawling(pid, site):
    """Whether the process has a connection to the site."""
    port = f":{int(site.origin.rpartition(':')[2]):04X}"
    rows = [line.split() for line in Path("/proc/net/tcp").read_text().splitlines()]
    return not sockets_of(pid).isdisjoint(f"socket:[{row[9]}]" for row in rows if row[2].endswith(port))


class Turnstile:
    """Serves the site's pages slowly until it is opened, and counts the requests under way."""

    def __init__(self, site):
        self._pages, site.pages, site.otherwise = site.pages, {}, self._serve
        self._counting, self._under_way, self.most = threading.Lock(), 0, 0
        self.opened = threading.Event()

    def _serve(self, visit):
        with self._counting:
            self._under_way += 1
            self.most = max(self.most, self._under_way)
        self.opened.wait(0.3)
        time.sleep(0.005)
        with self._counting:
            self._under_way -= 1
        page = self._pages.get(visit.path)
        return page(visit) if callable(page) else page


def files_of_one_process(site, **options):
    out, site.out = site.out, site.folder / "alone"
    site.crawl(state=site.folder / "alone-state", **options).ok()
    files, site.out = site.files, out
    return files


on_linux = pytest.mark.skipif(not Path("/proc/net/tcp").exists(), reason="finds the workers in /proc")


@on_linux
def test_workers_keep_one_pace_cut_one_trap_and_write_the_files_of_one_process(site):
    site.tree(900)
    site.pages["/n/899"] = html("/day/0")
    site.pages |= {f"/day/{day}": html(f"/day/{day + 1}", text="No events") for day in range(5000)}
    expected = files_of_one_process(site, max_urls=200)
    asked = count()
    site.pages["/n/800"] = lambda visit: html() if next(asked) else status(429, Retry_After="3")
    turnstile = Turnstile(site)
    process = site.start(workers=3, concurrency=6, max_urls=200)
    wait_until(lambda: sum(is_crawling(child, site) for child in children_of(process.pid)) == 2)
    turnstile.opened.set()
    result = site.finish(process).ok()

    assert site.files == expected
    assert result.output.count("Listed") == 1 and "no_trap='/day/*'" in result.output
    assert turnstile.most == 6
    pages = [path for path in site.requested if path.startswith(("/n/", "/day/"))]
    assert len(pages) < 2000 and len(pages) == len(set(pages)) + 1  # the one that was refused
    [refusal] = [visit.time for visit in site.visits if visit.status == 429]
    assert not [visit for visit in site.visits if refusal + 1.5 < visit.time < refusal + 2.9]


@on_linux
def test_workers_die_with_their_parent_and_the_urls_of_a_dead_one_go_to_the_others(site):
    paths, turnstile = site.tree(900), Turnstile(site)

    def start():
        process = site.start(workers=2, concurrency=4)
        wait_until(lambda: any(is_crawling(child, site) for child in children_of(process.pid)))
        return process, *children_of(process.pid)

    process, child = start()
    process.kill()
    assert site.finish(process).code != 0  # which waits for all who hold its output
    wait_until(lambda: not is_crawling(child, site))
    assert not site.files

    process, child = start()
    os.kill(child, signal.SIGKILL)
    turnstile.opened.set()
    result = site.finish(process)
    assert result.listed == paths and "Resumed" in result.output
