import shutil

import pytest

from tests.jobs.history import let_days_pass, query
from tests.website import file, html, moved, status


def test_a_failing_page_stays_for_three_runs_and_seven_days(site):
    site.pages = {"/": html("/a", "/b", "/c"), "/a": html("/behind"), "/behind": html(), "/b": html(), "/c": html()}
    everything = site.crawl().listed
    site.pages |= {"/a": status(500), "/b": status(403), "/c": status(404)}
    options = {"retries": 0, "orphans": "drop"}
    site.crawl(**options).ok()
    let_days_pass(site, 8)
    second = site.crawl(**options)
    assert second.listed == everything - {"/c"} and "three runs and seven days: 2 URLs" in second.output
    recent = "UPDATE pages SET failing_since = failing_since + 2 * 86400 WHERE status = 403"
    query(site, recent)
    assert site.crawl(**options).listed == {"/", "/b"}


def test_each_rule_of_the_guard_leaves_out_as_it_was(site):
    paths = site.tree(40, branches=40)
    site.crawl().ok()
    good, sound, some = site.files, site.pages, [f"/n/{number}" for number in range(1, 11)]
    noindex = html(head='<meta name="robots" content="noindex">')
    for broken, force, reason in [
        ({"/robots.txt": status(503)}, True, "robots.txt: "),
        ({"/": status(403)}, True, "Cannot get the start page"),
        (dict.fromkeys(paths, noindex), True, "no page can be listed"),
        (dict.fromkeys(some, status(403)), False, "10 of 40 URLs failed"),
        (dict.fromkeys(some, status(404)), False, "from 40 to 30 URLs"),
    ]:
        site.pages = sound | broken
        site.crawl(retries=0, force=force).refused(reason)
        assert site.files == good
    assert site.crawl(max_shrink="25%").listed == paths - set(some)


def test_broken_images_do_not_hold_a_sitemap_back(site):
    images = [f"/{number}.jpg" for number in range(12)]
    site.pages = {"/": html(*images)} | dict.fromkeys(images, status(500))
    assert site.crawl(retries=0).ok().listed == {"/"}


def test_a_dry_run_leaves_its_changes_for_the_real_run(site):
    site.pages = {"/": html("/a", "/b"), "/a": html(etag=True), "/b": html(), "/c": html()}
    site.crawl().ok()
    before = site.files
    site.pages |= {"/a": html("/c", text="Edited", etag=True), "/b": status(404)}
    output = site.crawl(dry_run=True).ok().output
    assert site.files == before
    for kind, path in {"added": "/c", "changed": "/a", "removed": "/b"}.items():
        assert f"{kind:<7}  {site.origin}{path}" in output
    result = site.crawl()
    assert "1 added, 1 changed, 1 removed" in result.output
    assert result.listed == {"/", "/a", "/c"} and result.tag("lastmod")["/a"]


def test_with_no_state_the_baseline_is_out_and_then_the_live_site(site):
    for day, path in enumerate(site.tree(25), 1):
        site.pages[path].headers = {"Last-Modified": f"{day} May 2024 08:00:00 GMT"}
    options = {"max_urls": 10, "retries": 0}
    site.crawl(**options).ok()
    good = site.files
    for page in site.pages.values():
        page.headers = {}
    site.pages["/n/24"] = status(500)

    shutil.rmtree(site.state)
    assert "0 added, 0 changed, 0 removed" in site.crawl(**options).ok().output
    from_out = site.files
    assert from_out["sitemap-1.xml.gz"] == good["sitemap-1.xml.gz"]

    shutil.rmtree(site.state)
    shutil.rmtree(site.out)
    live = {f"/{name}": file(data, "application/octet-stream") for name, data in good.items()}
    site.pages |= live | {"/sitemap-2.xml.gz": status(403)}
    site.crawl(**options).refused("Cannot get the live", "sitemap-2.xml.gz", "force")
    site.pages |= live
    dates = site.crawl(**options).tag("lastmod")
    assert site.files == from_out and len({date[:10] for date in dates.values()}) == 25


def test_a_run_on_one_folder_does_not_replace_the_sitemap_of_the_whole_site(site):
    paths = site.tree(30) | {"/docs/"}
    site.pages |= {"/docs/": html(), "/n/1": html("/docs/", *site.pages["/n/1"].links)}
    folder = f"{site.origin}/docs/"
    for _ in ("with no publication of its own", "with one"):
        assert site.crawl().listed == paths
        whole = site.files
        site.crawl(url=folder).refused("30 URLs outside", "force")
        assert site.files == whole
        assert site.crawl(url=folder, force=True).listed == {"/docs/"}


def test_a_few_pages_with_a_notice_keep_their_entries_and_links_for_a_week(site):
    site.tree(40)
    site.pages["/n/1"].text = "Tea"
    good = site.crawl(orphans="drop").listed, site.files
    site.pages["/n/1"] = html(text="Error establishing a database connection", etag=True)
    site.pages |= {f"/n/{number}": moved(f"/login?next={number}", 302) for number in (21, 22, 23)}
    for _ in range(2):
        assert (site.crawl(orphans="drop").listed, site.files) == good
    assert "a notice" in site.command("why", f"{site.origin}/n/1", "--state", site.state).output
    let_days_pass(site, 8)
    assert site.crawl().listed == good[0] - {"/n/21", "/n/22", "/n/23"}


@pytest.mark.parametrize(
    "stand_in", [html(text="Down for maintenance"), html(text="<input type=password>Sign in"), moved("/wall", 302)]
)
def test_a_few_pages_with_a_notice_keep_their_entries_without_a_state_too(site, stand_in):
    paths, struck = site.tree(40), {"/n/21", "/n/22", "/n/23"}
    site.crawl().ok()
    good = site.files
    shutil.rmtree(site.state)
    site.pages |= dict.fromkeys(struck, stand_in)
    for _ in range(2):
        assert "Failing, but kept" in site.crawl().ok().output and site.files == good
    let_days_pass(site, 8)
    assert len(paths - site.crawl().listed) >= 2


def test_a_page_that_is_rewritten_with_its_copies_is_no_outage(site):
    copies = ["/list", "/list/", "/all/list", "/list?sort=a", "/list?sort=b"]
    site.pages = {"/": html(*copies)} | dict.fromkeys(copies, html(text="Tea and coffee"))
    site.crawl().ok()
    site.pages |= dict.fromkeys(copies, html(text="Cocoa"))
    result = site.crawl()
    assert "Failing" not in result.output and result.tag("lastmod")["/list"]


def test_a_challenge_that_returns_200_is_named(site):
    site.tree(5)
    site.crawl().ok()
    site.pages |= {f"/n/{n}": html(text="<script id=anubis_challenge></script>Making sure") for n in range(1, 5)}
    site.crawl().refused("4 challenged")
    assert "Anubis" in site.command("why", f"{site.origin}/n/1", "--state", site.state).output


def test_a_stateless_cut_run_keeps_the_extensions_of_what_it_did_not_fetch(site):
    head = '<link rel="alternate" hreflang="en" href="/"><link rel="alternate" hreflang="de" href="/de">'
    site.pages = {"/": html("/de", head=head), "/de": html(head=head, text='Hallo <img src="/tee.jpg">')}
    site.crawl(images=True).ok()
    good = site.files
    shutil.rmtree(site.state)
    site.crawl(images=True, max_pages=1).ok()
    assert site.files == good and "/de" not in site.requested


def test_a_server_whose_clock_is_wrong_gives_no_date(site):
    site.pages["/"] = html(headers={"Last-Modified": "Mon, 06 May 2024 08:00:00 GMT"})
    site.clock_ahead = -5 * 3600
    assert site.crawl().tag("lastmod") == {"/": None}


def test_a_damaged_ledger_is_named_with_the_way_out(site):
    paths = site.tree(5)
    site.crawl().ok()
    [ledger] = site.state.glob("*.sqlite")
    whole = ledger.read_bytes()
    for damaged in (whole[:-1000], b"x" * 4096, whole[:-8192] + bytes(8192)):
        ledger.write_bytes(damaged)
        site.crawl().refused(ledger.name, "move it away")
    ledger.unlink()
    assert site.crawl().listed == paths


def test_an_only_run_hides_no_stale_full_run(site):
    site.tree(3)
    site.crawl().ok()
    query(site, "UPDATE runs SET summary = json_set(summary, '$.last_full', 1)")
    site.crawl(only="/n/1").ok()
    site.command("status", site.origin, "--state", site.state, "--max-age", "1d").refused("No full run")


def test_what_a_refused_night_saw_does_not_count_against_a_page_that_then_fails(site):
    paths = site.tree(30, branches=30)
    site.crawl().ok()
    site.tree(30, branches=30, head="<meta name=robots content=noindex>")
    site.pages |= {f"/n/{number}": status(404) for number in (1, 2, 3)}
    site.crawl().refused("no page can be listed")
    site.tree(30, branches=30)
    site.pages |= {f"/n/{number}": html(text="<input type=password>Sign in") for number in (1, 2, 3)}
    site.pages["/n/4"] = status(500)
    assert site.crawl(retries=0).listed == paths
