import random
import resource
import signal
import threading
import time

import pytest

from tests.scrapyd import wait_until
from tests.website import Resource, html, status

DATED = {"Last-Modified": "Mon, 06 May 2024 08:00:00 GMT"}


def unbroken_files(site, **options):
    out, site.out = site.out, site.folder / "unbroken"
    site.crawl(state=site.folder / "unbroken-state", **options).ok()
    files, site.out = site.files, out
    return files


@pytest.mark.parametrize("seed", [1, 2])
def test_random_faults_and_kills_end_in_the_files_of_an_unbroken_run(site, seed):
    site.tree(300, branches=3, headers=DATED)
    options = {"max_urls": 100, "retries": 8, "concurrency": 8}
    expected = unbroken_files(site, **options)
    rng, drawing = random.Random(seed), threading.Lock()
    sound, site.pages = site.pages, {}

    def unreliable(visit):
        faults = [status(500), status(503), status(429), Resource(fault="reset"), Resource(fault="cut")]
        with drawing:
            return rng.choice(faults) if rng.random() < 0.08 else sound.get(visit.path)

    site.otherwise = unreliable
    for visits in random.Random(seed).sample(range(1, 90), 3):
        process = site.start(**options)
        site.wait_for_visits(visits, process)
        process.kill()
        assert site.finish(process).code != 0
        assert not site.files
    site.crawl(**options).ok()
    assert site.files == expected


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_publishes_nothing_and_keeps_the_work(site, how):
    paths = site.tree(150, delay=0.02)
    site.pages["/n/20"] = html(delay=30)  # which the stopping does not wait for
    process = site.start(concurrency=4)
    site.wait_for_visits(100, process)
    process.send_signal(how)
    site.finish(process).refused("the same command resumes")
    assert not site.files
    site.pages["/n/20"] = html()
    result = site.crawl(concurrency=4)
    assert result.listed == paths
    assert "Resumed" in result.output and len(site.visits) < 70


def test_a_full_disk_ends_the_run_resumable(site):
    paths = site.tree(400)
    process = site.start(concurrency=2)
    site.wait_for_visits(20, process)  # past the opening requests, so that there is a queue to resume
    resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (200_000, 200_000))  # writes past it fail, as on a full disk
    site.finish(process).refused("ledger", "the same command resumes")
    assert not site.files
    assert site.crawl().listed == paths


def test_a_kill_between_shards_and_index_is_made_good(site):
    paths = site.tree(30, headers=DATED)
    expected = unbroken_files(site, max_urls=10)
    site.environment["PYTHONPATH"] = str(site.folder)
    (site.folder / "sitecustomize.py").write_text(
        "import os, sys\n"
        "sys.addaudithook(lambda event, args: event == 'os.rename' "
        "and str(args[1]).endswith('-3.xml.gz') and os._exit(9))"
    )
    assert site.crawl(max_urls=10).code == 9
    assert "sitemap-1.xml.gz" in site.files and "sitemap.xml" not in site.files
    del site.environment["PYTHONPATH"]
    assert site.crawl(max_urls=10).listed == paths
    assert site.files == expected
    assert not [path for path in site.requested if path in paths - {"/"}]


@pytest.mark.parametrize(("event", "is_published"), [("open", False), ("os.rename", True)])
def test_a_signal_while_publishing_leaves_all_the_old_files_or_all_the_new(site, event, is_published):
    site.tree(30, headers=DATED)
    site.crawl(max_urls=10).ok()
    old, paths = site.files, site.tree(40, headers=DATED)
    new = unbroken_files(site, max_urls=10)
    site.environment["PYTHONPATH"] = str(site.folder)
    (site.folder / "sitecustomize.py").write_text(  # as the last shard is staged, or swapped in
        "import os, sys, time\n"
        f"sys.addaudithook(lambda event, args: event == {event!r} and str(args[0]).endswith('-4.xml.gz.part') "
        "and (os.kill(os.getpid(), 2), time.sleep(1)))"
    )
    result = site.crawl(max_urls=10)
    if is_published:
        assert result.listed == paths and site.files.keys() == new.keys()
    else:
        result.refused("the same command resumes")
        assert site.files == old
    del site.environment["PYTHONPATH"]
    assert site.crawl(max_urls=10).listed == paths


def go_down_after(site, count, seconds):
    sound, site.pages, until = site.pages, {}, []

    def answer(visit):
        if len(site.visits) >= count and not until:
            until.append(time.monotonic() + seconds)
        return Resource(fault="reset") if until and time.monotonic() < until[0] else sound.get(visit.path)

    site.otherwise = answer
    return sound


def test_a_short_outage_pauses_the_run_and_loses_nothing(site):
    paths = site.tree(200)
    go_down_after(site, 50, seconds=2)
    assert site.crawl(retries=0).listed == paths


def test_a_long_outage_ends_the_run_resumable_with_the_queue_intact(site):
    paths = site.tree(400)
    sound = go_down_after(site, 60, seconds=1000)
    site.crawl(max_pause=2).refused("stopped responding", "the same command resumes")
    assert len(site.visits) < 120 and not site.files
    site.pages, site.otherwise = sound, None
    assert site.crawl().listed == paths


def test_max_time_ends_the_wait_for_a_site_that_is_down_and_publishes_nothing(site):
    site.tree(100)
    go_down_after(site, 10, seconds=1000)
    site.crawl(retries=0, max_pause="1h", max_time="2s").refused("stopped responding", "the same command resumes")
    assert not site.files


def test_a_signal_is_heard_during_a_long_retry_after(site):
    site.pages = {"/": html("/busy"), "/busy": status(503, Retry_After=500)}
    process = site.start(retries=0)
    wait_until(lambda: any(visit.status == 503 for visit in site.visits))
    process.send_signal(signal.SIGINT)
    site.finish(process).refused("the same command resumes")
    assert site.requested[-1] == "/busy"
