import json
from xml.sax.saxutils import escape

from sitemapcrawl.report.page import ROWS_SHOWN
from tests.report.reading import chart, table, visible_urls
from tests.website import file, html

MARKUP = "<img src=x onerror=alert(1)>"
MANY = [f"/many/{number}" for number in range(ROWS_SHOWN + 5)]


def publish(site, *paths):
    entries = [f"<url><loc>{site.origin}{path}</loc><lastmod>2001-01-01</lastmod></url>" for path in paths]
    entries += [f"<url><loc>{escape(loc)}</loc></url>" for loc in (f"data:{MARKUP}", "javascript:alert(1)")]
    lines = ['<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">', *entries, "</urlset>"]
    site.pages["/sitemap.xml"] = file("\n".join(lines), "application/xml")


def test_two_audits_of_a_flawed_and_hostile_site(site, view):
    site.pages["/"] = html("/docs/a", "/docs/b", *MANY)
    site.pages["/docs/a"] = html(body="<title>=SUM(1) é</title><p>Words")
    site.pages["/docs/b"] = html()
    publish(site, "/", "/docs/a", "/gone")
    site.crawl("audit").ok()

    assert set(site.files) == {"index.html", "findings.jsonl", "findings.csv", "pages.csv"}
    found = [json.loads(line) for line in site.files["findings.jsonl"].splitlines()]
    assert sum(each["check"] == "broken-link" for each in found) == len(MANY)
    assert not any("new" in each for each in found)
    assert [row["url"] for row in table(site.out / "findings.csv")] == [each["url"] for each in found]
    pages = {row["url"].removeprefix(site.origin): row for row in table(site.out / "pages.csv")}
    assert set(pages) == {"/", "/docs/a", "/docs/b", "/gone", *MANY}
    assert [pages["/docs/a"][name] for name in ("title", "depth", "lastmod")] == ["'=SUM(1) é", "1", "2001-01-01"]
    assert (pages["/docs/b"]["indexable"], pages["/docs/b"]["sitemap"]) == ("True", "")

    page = view(site.out)
    assert "refuse" in page.inner_text("#verdict h2")
    assert list(chart(page, "Sitemap against crawl").values()) == ["2", "1", "1", "0"]
    assert chart(page, "Click depth") == {"Start page": "1", "1 click": "2"}
    assert chart(page, "Age of lastmod")["Over 3 years"] == "3"
    assert page.locator(".line", has_text="docs/").inner_text().split() == ["docs/", "2", "1", "50%"]
    assert page.locator("#group-broken-link tbody tr").count() == ROWS_SHOWN
    assert f"first {ROWS_SHOWN} of {len(MANY)}" in page.text_content("#group-broken-link")

    assert MARKUP in page.text_content("#group-entry-invalid") and page.locator("img").count() == 0
    assert set(page.eval_on_selector_all("a", "links => links.map(link => link.protocol)")) == {"http:", "file:"}

    page.fill("#search", "GONE sitemap.xml")
    assert visible_urls(page) == ["/gone"] and page.inner_text("#matches") == "1 match"
    assert "/sitemap.xml, line 4" in page.inner_text("#group-listed-broken")
    page.fill("#search", "")
    page.select_option("#group", "not-listed")
    assert visible_urls(page) == ["/docs/b"]
    page.select_option("#kind", "error")
    assert visible_urls(page) == []
    page.click('#first a[href="#group-listed-broken"]')
    assert visible_urls(page) == ["/gone"]

    publish(site, "/", "/docs/a", "/lost")
    site.crawl("audit").ok()
    found = map(json.loads, site.files["findings.jsonl"].splitlines())
    assert [each["url"] for each in found if each["new"]] == [f"{site.origin}/lost"]
    page = view(site.out)
    assert page.locator("#trend svg").count() == 2
    page.check("#only-new")
    assert visible_urls(page) == ["/lost"]
    page.uncheck("#only-new")
    page.select_option("#kind", "fixed")
    assert visible_urls(page) == ["/gone"]
    page.select_option("#kind", "error")
    page.set_viewport_size({"width": 360, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") == 360
