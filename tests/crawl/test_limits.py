import gzip
import json
from itertools import pairwise

from tests.website import Resource, file, html, moved, status


def test_each_limit_has_its_outcome_and_the_crawl_goes_on(site):
    site.pages = {
        "/bomb": Resource(body=gzip.compress(b" " * 40_000_000, 1), headers={"Content-Encoding": "gzip"}),
        "/drip": Resource(fault="drip"),
        "/links": Resource(body="<a href=/a></a>" * 200_001),
        "/challenge": status(403, cf_mitigated="challenge"),
        "/" + "long" * 600: html(),
        "/a": html(),
    }
    site.pages["/"] = html(*site.pages)
    site.pages["/sitemap.xml"] = file(
        f'<!DOCTYPE x [<!ENTITY e SYSTEM "{site.origin}/entity">]><urlset><url><loc>&e;</loc></url></urlset>'
    )
    assert site.crawl("sitemap", "-O", site.folder / "pages.jsonl", timeout=2, retries=0).listed == {"/", "/a"}
    records = map(json.loads, (site.folder / "pages.jsonl").read_text().splitlines())
    outcomes = {record["url"].removeprefix(site.origin)[:6]: record["outcome"] for record in records}
    assert outcomes.items() >= {
        ("/bomb", "too-large"),
        ("/drip", "timeout"),
        ("/links", "too-many-links"),
        ("/chall", "challenged"),
        ("/longl", "url-too-long"),
    }
    assert "/entity" not in site.requested


def test_sitemap_indexes_nest_only_so_far(site):
    def index(visit):
        if visit.path.startswith("/sitemap"):
            return file(f"<sitemapindex><sitemap><loc>{site.origin}{visit.path}x</loc></sitemap></sitemapindex>")
        return None

    site.otherwise, site.pages["/"] = index, html()
    assert site.crawl().listed == {"/"}
    assert len([path for path in site.requested if path.startswith("/sitemap.xmlx")]) == 5


def test_max_depth_goes_by_the_shortest_path_and_redirects_are_free(site):
    site.pages = {
        "/": html("/slow", "/quick"),
        "/slow": html("/old", delay=1),
        "/quick": html("/b"),
        "/b": html("/old"),
        "/old": moved("/hub"),
        "/hub": html("/edge"),
        "/edge": html("/beyond"),
        "/beyond": html(),
    }
    result = site.crawl(max_depth=3, concurrency=4)
    assert result.listed == {"/", "/slow", "/quick", "/b", "/hub", "/edge"}
    assert "/beyond" not in site.requested and "max_depth" in result.output


def test_max_pages_takes_the_same_top_pages_each_time(site):
    site.tree(100)
    top = {"/", *(f"/n/{number}" for number in range(1, 11))}
    for _ in range(2):
        result = site.crawl(max_pages=11)
        assert result.listed == top and "cut short by `max_pages`" in result.output


def test_urls_not_reached_within_max_time_keep_their_verdict(site):
    paths = site.tree(100)
    site.crawl().ok()
    site.tree(100, delay=0.1)
    result = site.crawl(max_time="0.5s", concurrency=1)
    assert result.listed == paths and "cut short by `max_time`" in result.output
    assert len(site.visits) < 50


def test_crawl_delay_is_kept_and_robots_txt_is_read_again(site):
    site.tree(11)
    rules = iter(["User-agent: *\nCrawl-delay: 0.25"])
    site.pages["/robots.txt"] = lambda visit: file(next(rules, "User-agent: *\nCrawl-delay: 0.25\nDisallow: /n/1"))
    listed = site.crawl("sitemap", "-s", "ROBOTSTXT_MAX_AGE=1").listed
    assert listed == {"/", *(f"/n/{number}" for number in range(2, 10))}
    assert "/n/10" not in site.requested
    times = [visit.time for visit in site.visits[1:]]
    assert min(later - earlier for earlier, later in pairwise(times)) > 0.15


def test_retry_after_holds_for_the_whole_host_and_429s_use_up_no_retries(site):
    paths = site.tree(11, delay=0.02)
    refusals = iter([status(429, Retry_After=1), status(429), status(429)])
    site.pages["/n/2"] = lambda visit: next(refusals, html())
    assert site.crawl(retries=0, concurrency=1).listed == paths
    refused = next(at for at, visit in enumerate(site.visits) if visit.status == 429)
    assert site.visits[refused + 1].time - site.visits[refused].time > 0.95


def test_max_time_does_not_wait_for_the_end_of_a_retry_after(site):
    site.pages = {"/": html("/a", "/busy"), "/a": html(), "/busy": status(503, Retry_After=500)}
    result = site.crawl(max_time="1s", retries=0, concurrency=1)
    assert {"/"} <= result.listed <= {"/", "/a"} and "cut short by `max_time`" in result.output
