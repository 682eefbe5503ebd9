import json
import re
from contextlib import closing
from xml.sax.saxutils import escape

import pytest

from sitemapcrawl.report.findings import _share_of_each
from sitemapcrawl.report.rows import MOST_ROWS
from tests.report.reading import chart, matches, table, visible_urls
from tests.website import Website, file, html

MARKUP = "</script><img src=x onerror=alert(1)>"
MANY = [f"/many/{number}" for number in range(2000)]
LOWEST_CONTRAST = """() => {
  const pixel = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  const luminance = colours => {
    for (const colour of colours) { pixel.fillStyle = colour; pixel.fillRect(0, 0, 1, 1); }
    const [r, g, b] = [...pixel.getImageData(0, 0, 1, 1).data].map(v => ((v / 255 + 0.055) / 1.055) ** 2.4);
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  };
  const behind = node => node ? [...behind(node.parentElement), getComputedStyle(node).backgroundColor] : [];
  const texts = [...document.querySelectorAll("body *")].filter(node => node.checkVisibility() && node.innerText);
  return Math.min(...texts.map(node => {
    const pair = [luminance(behind(node)), luminance([getComputedStyle(node).color])];
    return Math.max(...pair) / Math.min(...pair);
  }));
}"""


def publish(site, *paths):
    entries = [f"<url><loc>{site.origin}{path}</loc><lastmod>2001-01-01</lastmod></url>" for path in paths]
    entries += [f"<url><loc>{escape(loc)}</loc></url>" for loc in (f"data:{MARKUP}", "javascript:alert(1)")]
    lines = ['<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">', *entries, "</urlset>"]
    site.pages["/sitemap.xml"] = file("\n".join(lines), "application/xml")


@pytest.fixture(scope="module")
def audited(tmp_path_factory):
    """A flawed and hostile site, audited twice."""
    with closing(Website(tmp_path_factory.mktemp("audited") / "site")) as site:
        site.pages = {"/": html("/docs", "/docs/%C3%A9t%C3%A9", "/docs/b", "/zzz", *MANY)}
        site.pages |= {"/docs": html("/zzz"), "/docs/b": html("/zzz")}
        site.pages["/docs/%C3%A9t%C3%A9"] = html(body="<title>=SUM(1) é</title><p>Words")
        for broken in ("/gone", "/lost"):
            publish(site, "/", "/docs", "/docs/%C3%A9t%C3%A9", broken)
            site.crawl("audit", concurrency=16).ok()
        yield site


def test_the_files_and_the_page_agree_and_every_figure_leads_to_its_rows(audited, view):
    out = audited.out
    found = [json.loads(line) for line in (out / "findings.jsonl").read_text().splitlines()]
    assert [row["url"] for row in table(out / "findings.csv")] == [each["url"] for each in found]
    assert [each["url"] for each in found if each["new"]] == [f"{audited.origin}/lost"]
    assert "'=SUM(1) é" in [row["title"] for row in table(out / "pages.csv")]
    page = view(out)
    assert "refuse" in page.inner_text("#verdict h2") and matches(page) == len(found) > 2000
    assert list(chart(page, "Sitemap against crawl").values()) == ["3", "1", "0", "1", "0"]
    assert page.locator(".line", has_text="docs/").inner_text().split() == ["docs/", "3", "2", "1", "66%"]
    links = page.locator(".bars a, .tree a:visible, #verdict a, .group .total, .figure p a, #files td.number a").all()
    for link in links:
        stated = re.search(r"[\d,]+", (link.locator("b") if link.locator("b").count() else link).inner_text())[0]
        page.evaluate("to => location.hash = to", link.get_attribute("href"))
        assert matches(page) == int(stated.replace(",", "")), link.get_attribute("href")
    assert len(links) > 20


def test_any_row_can_be_found_and_saved_and_filters_survive_back_and_reload(audited, view):
    page = view(audited.out)
    page.click("#group-broken-link .total")
    assert visible_urls(page)[0] == "/zzz" and matches(page) == len(MANY) + 1
    page.fill("#search", "MANY/1999")
    assert visible_urls(page) == ["/many/1999"]
    page.click("#tabs >> text=URLs")
    page.fill("#search", "été")
    page.reload()
    assert visible_urls(page) == ["/docs/été"]
    with page.expect_download() as saving:
        page.click("#save")
    assert [row["title"] for row in table(saving.value.path())] == ["'=SUM(1) é"]
    page.go_back()
    page.wait_for_selector("#by-check")
    assert visible_urls(page) == ["/many/1999"]
    page.fill("#search", "")
    page.select_option("#by-check", "")
    page.select_option("#by-state", "fixed")
    assert visible_urls(page) == ["/gone"]


def test_the_page_is_harmless_legible_and_short_in_print(audited, view):
    page = view(audited.out)
    assert matches(page) and MARKUP in page.inner_text("#table") and page.locator("img").count() == 0
    assert set(page.eval_on_selector_all("a", "links => links.map(link => link.protocol)")) == {"http:", "file:"}
    for scheme in ("dark", "light"):
        page.emulate_media(color_scheme=scheme)
        assert page.evaluate(LOWEST_CONTRAST) >= 4.5
    page.keyboard.press("Tab")
    assert page.evaluate("getComputedStyle(document.activeElement).outlineStyle") == "solid"
    assert 1 <= len(re.findall(rb"/Type /Page\b", page.pdf())) <= 4
    page.set_viewport_size({"width": 320, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") == 320


def test_a_large_check_crowds_out_no_small_one():
    assert _share_of_each([10, 2 * MOST_ROWS, MOST_ROWS]) == (MOST_ROWS - 10) // 2
    assert _share_of_each([10, 20]) == MOST_ROWS
