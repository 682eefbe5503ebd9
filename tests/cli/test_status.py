import json
import time
from contextlib import closing

from click.testing import CliRunner

from sitemapcrawl.cli import main
from sitemapcrawl.ledger import location, runs
from sitemapcrawl.options import SITEMAP
from tests.website import html, status


def ask(site, *words):
    return CliRunner().invoke(main, ["status", site.origin, "--state", str(site.state), *words], catch_exceptions=False)


def test_it_tells_of_published_failed_and_killed_runs(site):
    site.pages = {"/": html("/a", "/b", "/c"), "/a": html(), "/b": html(), "/c": html()}
    site.crawl().ok()
    site.pages = {"/": html("/a", "/d", "/e"), "/a": html(text="Edited"), "/d": html(), "/e": html(), "/c": html()}
    site.crawl().ok()
    site.pages["/"] = status(403)
    site.crawl(retries=0).refused()
    site.pages["/"] = html(delay=30)
    process = site.start()
    site.wait_for_visits(2, process)
    while_running = ask(site)
    process.kill()
    site.finish(process)
    assert while_running.exit_code == 0 and "running, or was killed" in while_running.stdout

    answer = json.loads(ask(site, "--json", "--max-age", "26h").stdout)
    assert (answer["sitemap"], answer["stale"]) == (site.origin + "/sitemap.xml", False)
    assert [[run[name] for name in ("result", "listed", "added", "changed", "removed")] for run in answer["runs"]] == [
        ["unfinished", None, None, None, None],
        ["failed", None, None, None, None],
        ["published", 5, 2, 1, 1],
        ["published", 4, 4, 0, 0],
    ]
    assert "403" in answer["runs"][1]["message"]
    lines = site.command("status", site.origin + "/a", "--state", site.state, "--last", 3).ok().output.splitlines()
    assert "was last published" in lines[0]
    assert lines[-1].split()[-4:] == ["5", "2", "1", "1"]


def test_max_age_goes_by_publications_alone(site):
    nothing = ask(site, "--max-age", "26h")
    assert nothing.exit_code == 1 and "No run in" in nothing.stderr
    with closing(location.connect(str(site.state), location.ledger_name("site", SITEMAP))) as db:

        def record(hours_ago, state, **summary):
            then = int(time.time()) - hours_ago * 3600
            run = runs.begin(db, 1, "resume_key", {"url": site.origin}, then - 90, fresh=False)
            runs.end(db, run.id, state, summary, then)

        db.transact(lambda: location.set_up(db, "site", SITEMAP))
        db.transact(lambda: record(50, runs.REFUSED, result="dry run"))
        assert [ask(site).exit_code, ask(site, "--max-age", "7d").exit_code] == [0, 1]
        db.transact(lambda: record(27, runs.PUBLISHED, result="published", sitemap=site.origin + "/sitemap.xml"))
        db.transact(lambda: record(1, runs.REFUSED, result="refused", message="it said \x1b[2J"))

    assert ask(site, "--max-age", "28h").exit_code == 0
    late = ask(site, "--max-age", "26h")
    assert late.exit_code == 1 and "the last 26 h" in late.stderr
    assert "27 h ago" in late.stdout and "it said \\x1b[2J" in late.stdout
    late = ask(site, "--max-age", "26h", "--json", "--last", "1")
    assert late.exit_code == 1 and json.loads(late.stdout)["stale"]
    assert "is not a time" in ask(site, "--max-age", "soon").stderr
