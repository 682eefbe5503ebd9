from sitemapcrawl.crawl.rechecking import has_turn
from sitemapcrawl.web.dates import DAY
from tests.audit.samples import served
from tests.jobs.history import let_days_pass, pages_asked, query
from tests.website import html, moved, status, words_of

NOINDEX = '<meta name="robots" content="noindex">'


def test_a_304_replays_facts_and_links_under_the_options_of_today(site):
    site.pages = {
        "/": html("/hub", "/copy", "/refresh", "/shop", "/header"),
        "/hub": html("/deep", head=NOINDEX, etag=True),
        "/copy": html(head='<link rel="canonical" href="/deep">', etag=True),
        "/refresh": html(head='<meta http-equiv="refresh" content="0; url=/deep">', etag=True),
        "/deep": html(etag=True),
        "/shop": html(etag=True),
        "/header": html(etag=True),
        "/dated": lambda visit: status(304) if visit.headers["If-Modified-Since"] else html(headers=dated),
    }
    dated = {"Last-Modified": "Mon, 06 May 2024 08:00:00 GMT"}
    site.pages["/deep"].links = ("/dated",)
    assert site.crawl(orphans="drop", exclude="/shop").listed == {"/", "/deep", "/dated", "/header"}

    site.pages["/header"].headers = {"X-Robots-Tag": "noindex"}
    result = site.crawl(orphans="drop", priority_by="none")
    assert result.listed == {"/", "/deep", "/dated", "/shop"}
    assert pages_asked(site, 304) >= {"/hub", "/copy", "/deep", "/dated"}
    assert set(result.tag("priority").values()) == {None}
    assert result.tag("lastmod")["/dated"].startswith("2024-05-06")
    assert "1 added, 0 changed, 1 removed" in result.output and "1  redirect" in result.output

    site.pages["/header"].headers = {}
    assert site.crawl(fresh=True, exclude="/shop").listed == {"/", "/deep", "/dated", "/header"}
    assert not pages_asked(site, 304)


def test_recheck_after_asks_only_for_the_new_the_stale_and_the_failing(site):
    site.pages = {"/": html("/a", "/stale", "/gone", "/old", "/failing"), "/a": html("/b"), "/b": html()}
    site.pages |= {"/stale": html(), "/old": moved("/b"), "/failing": status(500), "/new": html()}
    site.crawl(retries=0).ok()
    let_days_pass(site, 0.1)
    query(site, "UPDATE pages SET fetched = 1 WHERE id IN (SELECT id FROM urls WHERE path = '/stale')")
    site.pages["/"].links += ("/new",)
    site.pages["/failing"] = html()
    assert site.crawl(recheck_after="7d", orphans="drop").listed == {"/", "/a", "/b", "/stale", "/failing", "/new"}
    assert pages_asked(site) == {"/", "/stale", "/failing", "/new"}


def test_recheck_after_follows_a_list_to_its_new_posts_and_a_sitemap_to_its_edits(site):
    posts = [f"/post/{number}" for number in range(30)]
    site.pages = {path: html() for path in posts} | {"/": html("/news/", *posts[12:])}

    def publish(newest, date):
        pages = {"/news/": newest[:6], "/news/page/2/": newest[6:12], "/news/page/3/": newest[12:]}
        site.pages |= {path: html(*pages, *shown) for path, shown in pages.items()}
        site.pages["/sitemap.xml"] = served(site, *((path, f"<lastmod>{date(path)}</lastmod>") for path in posts))

    publish(posts[:12], lambda path: f"2020-01-{posts.index(path) + 1:02}")
    site.crawl().ok()
    let_days_pass(site, 0.1)
    query(site, "UPDATE runs SET started = started - 10")
    new = [f"/post/new-{number}" for number in range(8)]
    site.pages |= {path: html() for path in new} | {posts[20]: html(text="Edited")}
    publish(new + posts[:12], lambda path: f"{2020 + (path == posts[20])}-01-{posts.index(path) + 1:02}")
    result = site.crawl(recheck_after="14d")
    assert result.listed >= set(new) and result.tag("lastmod")[posts[20]] == "2021-01-21"
    assert pages_asked(site) & set(posts) == {posts[20]}


def test_a_feed_of_nothing_but_edits_is_no_build_stamp(site):
    site.tree(30, branches=30)
    for year in (2020, 2021):
        edited = {f"/n/{number}": f"{year}-01-0{number}" for number in (1, 2, 3)}
        site.pages |= {path: html(text=words_of(date)) for path, date in edited.items()}
        site.pages["/sitemap.xml"] = served(site, *((path, f"<lastmod>{at}</lastmod>") for path, at in edited.items()))
        assert site.crawl(recheck_after="14d").ok() and edited.keys() <= pages_asked(site)


def test_turns_are_spread_evenly_and_none_waits_longer_than_the_period():
    fetched, loads = dict.fromkeys(range(1, 1401), 0), []
    for night in range(1, 31):
        due = [id for id, last in fetched.items() if has_turn(id, last, night * DAY, 14 * DAY)]
        fetched |= dict.fromkeys(due, night * DAY)
        loads.append(len(due))
        assert min(fetched.values()) > (night - 14) * DAY
    assert max(loads) < 115


def test_a_page_whose_bytes_are_the_same_is_not_read_again_unless_its_headers_differ(site):
    site.pages = {"/": html("/a", "/b"), "/a": html(), "/b": html()}
    site.crawl().ok()
    query(site, "UPDATE pages SET title = 'As stored'")
    site.pages["/b"].headers = {"X-Robots-Tag": "noindex"}
    assert site.crawl().listed == {"/", "/a"}
    assert sorted(query(site, "SELECT title FROM pages")) == [("As stored",), ("As stored",), ("Title",)]


def test_what_is_long_gone_is_forgotten(site):
    site.pages = {"/": html("/a", "/gone", "/dead-link"), "/a": html(etag=True), "/gone": html("/behind")}
    site.crawl().ok()
    site.pages["/"], site.pages["/gone"] = html("/a", "/dead-link"), status(410)
    assert site.crawl().listed == {"/", "/a"}
    query(site, "UPDATE runs SET id = id + 10")
    assert site.crawl().listed == {"/", "/a"}
    assert set(query(site, "SELECT path FROM urls")) == {("/",), ("/a",), ("/dead-link",)}
    assert query(site, "SELECT count(*) FROM pages") == [(3,)]


def test_only_fetches_the_saved_pages_and_what_an_unpublished_run_left_in_doubt(site):
    paths = site.tree(30)
    first = site.crawl(only="/n/5")
    assert first.listed == paths and "whole site was crawled" in first.output

    assert "1 removed" in site.crawl(dry_run=True, exclude="/n/25").ok().output
    site.pages |= {"/n/5": html("/new", "/n/6", text="Saved"), "/new": html(), "/n/7": status(404)}
    result = site.crawl(only="/n/5 /n/7")
    assert result.listed == paths - {"/n/7"} | {"/new"}
    assert pages_asked(site) == {"/n/5", "/n/7", "/new", "/n/25"}
    assert {path for path, date in result.tag("lastmod").items() if date} == {"/n/5", "/new"}


def test_a_second_run_stops_at_once_and_a_killed_run_leaves_no_lock(site):
    paths = site.tree(5)
    site.pages["/n/1"] = html(delay=60)
    first = site.start()
    try:
        site.wait_for_visits(1, first)
        site.crawl().refused("Another run is already in progress")
    finally:
        first.kill()
    site.finish(first)
    site.pages["/n/1"] = html()
    assert site.crawl().listed == paths
    assert [path.suffix for path in site.state.iterdir()] == [".sqlite"]
