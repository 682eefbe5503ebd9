import shutil
import time
from email.utils import formatdate

from sitemapcrawl.web.dates import DAY, moment_of
from tests.jobs.history import let_days_pass, query
from tests.website import file, html, words_of

OLD = {"Last-Modified": "Mon, 06 May 2024 08:00:00 GMT"}
REDEPLOYED = {"Last-Modified": "Tue, 06 May 2025 08:00:00 GMT"}


def declaring(day):
    return f'<meta property="article:modified_time" content="{day}">'


def test_lastmod_and_changefreq_follow_the_content(site):
    paths = ("/same", "/dated", "/silent", "/declared")
    site.pages = {"/": html(*paths)} | {path: html(headers=OLD) for path in paths}
    site.pages["/declared"].head = declaring("2023-01-02")
    first = site.crawl().tag("lastmod")

    query(site, "UPDATE history SET edits = 2")
    let_days_pass(site, 3)
    site.pages["/same"].headers = REDEPLOYED
    site.pages["/dated"] = html(text="Edited", headers=REDEPLOYED)
    site.pages["/silent"].text = "Edited too"
    site.pages["/declared"].head = declaring("2023-02-03")
    result = site.crawl()
    dates = result.tag("lastmod")
    assert abs(moment_of(dates.pop("/silent")) - time.time()) < 300
    assert dates == {
        "/": None,
        "/same": first["/same"],
        "/dated": "2025-05-06T08:00:00+00:00",
        "/declared": "2023-02-03",
    }
    assert [result.tag("changefreq")[path] for path in paths] == ["weekly", "daily", "daily", "daily"]


def test_a_new_template_moves_no_date_nor_after_a_dry_run(site):
    site.tree(30)
    for number in range(10, 30):
        site.pages[f"/n/{number}"].head = declaring(f"2023-01-{number}")
    first = site.crawl()
    dates, files = first.tag("lastmod"), site.files
    assert "Dated: 20 of 30 (20 from the page's modification date)" in first.output
    for path, page in site.pages.items():
        page.text = f"A new slogan above {words_of(path)}"
    assert "0 changed" in site.crawl(dry_run=True).ok().output
    result = site.crawl(only="/n/3")
    assert result.tag("lastmod") == dates and site.files == files
    assert "template" in result.output


def test_a_new_template_is_judged_by_the_pages_that_were_fetched(site):
    site.tree(60)
    site.crawl().ok()
    let_days_pass(site, 1)
    query(site, "UPDATE pages SET fetched = 1 WHERE id <= 25")
    for path, page in site.pages.items():
        page.text = f"A new slogan above {words_of(path)}"
    result = site.crawl(recheck_after="7d")
    assert set(result.tag("lastmod").values()) == {None} and "template" in result.output


def test_with_no_ledger_a_few_newer_headers_are_believed_but_not_a_deployment(site):
    site.tree(30)
    for number in range(1, 30):
        site.pages[f"/n/{number}"].headers = {"Last-Modified": formatdate(1.7e9 + number * DAY, usegmt=True)}
    dates = site.crawl().tag("lastmod")
    site.pages["/n/3"].headers = REDEPLOYED
    dates["/n/3"] = "2025-05-06T08:00:00+00:00"
    assert site.crawl(state=site.folder / "second").tag("lastmod") == dates
    site.tree(30, headers=REDEPLOYED)
    assert site.crawl(state=site.folder / "third").tag("lastmod") == dates


def test_a_feed_dates_pages_and_why_names_the_source_and_the_edited_region(site):
    item = f"<item><link>{site.origin}/a</link><pubDate>Mon, 06 May 2024 08:00:00 GMT</pubDate></item>"
    site.pages["/"] = html("/a", head='<link rel="alternate" type="application/rss+xml" href="/feed">')
    site.pages |= {"/a": html(), "/feed": file(f'<rss version="2.0"><channel>{item}</channel></rss>', "text/xml")}
    assert site.crawl().tag("lastmod")["/a"] == "2024-05-06T08:00:00+00:00"
    assert "sitemap or feed" in site.command("why", f"{site.origin}/a", "--state", site.state).output
    site.pages["/a"].text = "<div class=price>Now cheaper</div>" + words_of("/a")
    site.crawl().ok()
    assert "div.price" in site.command("why", f"{site.origin}/a", "--state", site.state).output


def test_the_index_dates_the_shard_that_changed_even_by_a_removal(site):
    site.tree(20, branches=20)
    site.pages["/"].head = declaring("2023-01-02")

    def dates():
        site.crawl(max_urls=10).ok()
        return [each.findtext("{*}lastmod") for each in site.xml("sitemap.xml")]

    assert dates() == ["2023-01-02", None]
    del site.pages["/n/9"]
    second = dates()
    assert second[0] == "2023-01-02" and abs(moment_of(second[1]) - time.time()) < 300
    shutil.rmtree(site.state)
    assert dates() == second


def test_a_small_site_whose_sitemap_has_one_date_is_not_dated_by_its_build(site):
    paths = site.tree(6, headers={"Last-Modified": "Mon, 06 May 2024 08:00:00 GMT"})
    urls = "".join(f"<url><loc>{site.origin}{path}</loc><lastmod>2024-05-06</lastmod></url>" for path in paths)
    site.pages["/sitemap.xml"] = file(f'<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">{urls}</urlset>')
    assert set(site.crawl().tag("lastmod").values()) == {None}
