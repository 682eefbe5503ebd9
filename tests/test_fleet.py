"""The product on PostgreSQL: every command, a database that goes away, and a fleet of Scrapyd daemons."""

import json
import os
import re
import secrets
import signal

from tests.crawl.test_workers import Turnstile, files_of_one_process, is_crawling, on_linux
from tests.postgresql import PASSWORD
from tests.scrapyd import running_scrapyd, wait_until
from tests.website import Result, file, html

DATED = {"Last-Modified": "Mon, 06 May 2024 08:00:00 GMT"}


def test_every_command_works_on_postgresql(site, postgresql):
    def command(name, path="/", *words):
        result = site.command(name, site.origin + path, "--state", state, *words).ok()
        assert PASSWORD not in result.output
        return result

    state, endless = postgresql.new_database(), "/" + secrets.token_hex(3000)
    site.pages = {
        "/": html("/a", "/copy", "/gone", "/nul", endless, etag=True),
        "/a": html(text="The same", etag=True),
        "/copy": html(text="The same"),
        # PostgreSQL's text holds no NUL, and its indexes no long value.
        "/nul": html(body='<title>A\0B</title><link rel=canonical href="x:\0"><p>C\0D', headers=DATED),
        "/robots.txt": file("User-agent: *\nDisallow: /private # \0"),
    }
    out = ("--out", site.out)
    assert command("generate", "/", *out).listed == {"/", "/a", "/nul"}
    assert re.search(r"duplicate(.|\n)*/a\b", command("why", "/copy").output)

    site.pages |= {"/nul": html("/new"), "/new": html()}
    before = site.files
    assert "1 added" in command("generate", "/", *out, "--dry-run").output
    assert site.files == before and 304 in [visit.status for visit in site.visits]
    assert "/new" in command("generate", "/", *out, "--only", "/new", "--report", "report").listed
    assert "/a" not in site.requested and (site.folder / "report" / "index.html").exists()
    assert all(word in command("status").output for word in ("published", "dry run"))

    site.pages |= {f"/{name}": file(data, "application/xml") for name, data in site.files.items()}
    command("audit", "/", "--out", "audit")
    findings = map(json.loads, (site.folder / "audit" / "findings.jsonl").read_text().splitlines())
    assert ("broken-link", f"{site.origin}/gone") in {(each["check"], each["url"]) for each in findings}


def test_a_lost_database_ends_the_job_resumable(site, postgresql):
    paths, turnstile, state = site.tree(200), Turnstile(site), postgresql.new_database()
    process = site.start(state=state, max_pause=1, concurrency=8)
    site.wait_for_visits(40, process)
    with postgresql.down():
        result = site.finish(process).refused("Cannot reach the database", "the same command resumes")
    assert PASSWORD not in result.output and not site.files
    turnstile.opened.set()
    result = site.crawl(state=state, max_pause=1, concurrency=8)
    assert result.listed == paths and "Resumed" in result.output


@on_linux
def test_a_fleet_that_loses_a_worker_and_its_database_writes_the_files_of_an_unbroken_run(site, postgresql, tmp_path):
    def pid_of(job):
        wait_until(lambda: second.state_of(job) == "running")
        return next(each["pid"] for each in second.call("listjobs", post=False)["running"] if each["id"] == job)

    site.tree(1500, headers=DATED)
    options = {"max_urls": 400, "exclude": "/n/77", "concurrency": 6}
    expected = files_of_one_process(site, **options)
    turnstile, site.visits = Turnstile(site), []
    ledger, place = postgresql.new_database(), {"url": site.origin, "state": "env:LEDGER"}
    with (
        running_scrapyd(tmp_path / "first", LEDGER=ledger) as first,
        running_scrapyd(tmp_path / "second", LEDGER=ledger) as second,
    ):
        owner = first.schedule(**place, **options, out=site.out)
        wait_until(lambda: site.visits)
        doomed, survivor = (second.schedule(**place, join="true") for _ in range(2))
        for pid in (pid_of(survivor), pid_of(doomed)):
            wait_until(lambda: is_crawling(pid, site))  # noqa: B023
        os.kill(pid, signal.SIGKILL)
        turnstile.opened.set()
        seen = len(site.visits)
        wait_until(lambda: len(site.visits) > seen + 100)
        with postgresql.down():
            assert not site.files

        log = first.finish(owner)
        assert "Listed" in Result(0, log, site).ok().output, log
        assert site.files == expected
        assert turnstile.most <= 6 and "/n/77" not in site.requested
        log = second.finish(survivor)
        assert re.search(r"The crawl is over. This job did [1-9]", log) and "Published" not in log, log

        log = second.finish(second.schedule("audit", **place, out=tmp_path / "audit", max_pages=20))
        assert "Audited" in log, log
        assert "sitemap-missing" in (tmp_path / "audit" / "index.html").read_text()
    assert not any(PASSWORD in path.read_text() for path in tmp_path.rglob("*.log"))
