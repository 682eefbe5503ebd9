"""Extensions, rules, popularity and seeds in whole runs."""

import json
import time
from contextlib import closing
from html import escape

import pytest
from lxml import etree

from sitemapcrawl.web.dates import DAY, w3c
from tests.jobs.history import pages_asked, query
from tests.protocol.extended import HOSTILE, fields, json_ld
from tests.website import Website, file, html

MAX_BYTES = 4_000
PRODUCTS = [f"/shop/{number}" for number in range(8)]
VIDEO = {
    "@type": "VideoObject",
    "name": HOSTILE,
    "description": "\ud83d" + HOSTILE,
    "thumbnailUrl": "/t.png?a&b",
    "contentUrl": "/v.mp4",
    "embedUrl": "/embed",
    "duration": "PT2M",
    "uploadDate": "2024-03-01",
    "regionsAllowed": "US,CA",
}
NEWS = """
news = {name = "Tea & Times", language = "en-GB"}
[[rules]]
match = "/news/"
news = true
shard = "stories"
"""
SHOP = """
[[rules]]
match = "/shop/0$"
priority = 0.95
[[rules]]
match = "/shop/"
priority = 0.3
changefreq = "hourly"
shard = "products"
"""


def story(published):
    return html(head=json_ld({"headline": HOSTILE, "datePublished": w3c(published)}), etag=True)


def saved(site, name, text):
    (site.folder / name).write_text(text, "utf-8")
    return site.folder / name


def shards(site):
    return {
        name: {loc.text.removeprefix(site.origin) for loc in site.xml(name).iterfind("{*}url/{*}loc")}
        for name in site.files.keys() - {"sitemap.xml"}
    }


@pytest.fixture(scope="module")
def extended(tmp_path_factory):
    """A site that was crawled with no options, then with all of them."""
    with closing(Website(tmp_path_factory.mktemp("extended") / "site")) as site:
        pictures = "".join(f'<img src="/{number}.png" alt="{escape(HOSTILE)}">' for number in range(4))
        alternates = "</en>; rel=alternate; hreflang=en, </de.pdf>; rel=alternate; hreflang=de"
        site.pages = {
            "/": html("/film", "/en", "/private", "/news/new", "/news/old", *PRODUCTS, etag=True),
            "/film": html(
                head=json_ld({"@graph": [VIDEO, {**VIDEO, "contentUrl": None, "embedUrl": None}]}), etag=True
            ),
            "/en": html(head='<link rel="alternate" hreflang="de" href="/de.pdf">', etag=True),
            "/de.pdf": file("%PDF-1.7", "application/pdf", headers={"Link": alternates}),
            "/private": html(text=pictures, headers={"X-Robots-Tag": "noimageindex"}),
            "/news/new": story(time.time() - DAY),
            "/news/old": story(time.time() - 3 * DAY),
            "/unlinked": html(),
            **{path: html(text=pictures.replace('"/', f'"{path}/'), etag=True) for path in PRODUCTS},
        }
        assert not any(url.findall("{*}image") for url in site.crawl().entries.values())
        yield site.crawl(
            config=saved(site, "site.toml", NEWS + SHOP),
            seeds=saved(site, "more pages.csv", f"Title;Path\nAlone;{site.origin}/unlinked\n"),
            priority_by=saved(site, "visits.csv", f"# May\nSeite;Aufrufe\n/film;9.999\n{site.origin}/en;99\n/shop/1;9"),
            images=True,
            image_details=True,
            videos=True,
            max_bytes=MAX_BYTES,
            gzip=False,
        ).ok()


def test_extensions_that_are_switched_on_reach_pages_already_in_the_ledger(extended):
    entries = extended.entries
    assert {path: len(found) for path, url in entries.items() if (found := url.findall("{*}image"))} == dict.fromkeys(
        PRODUCTS, 4
    )
    assert [fields(video)["title"] for video in entries["/film"].iterfind("{*}video")] == [HOSTILE]
    assert [path for path, url in entries.items() if url.findall("{*}news")] == ["/news/new"]


def test_a_link_element_and_a_link_header_make_a_pair(extended):
    origin = extended.site.origin
    for path in ("/en", "/de.pdf"):
        links = {link.get("hreflang"): link.get("href") for link in extended.entries[path].iterfind("{*}link")}
        assert links == {"en": f"{origin}/en", "de": f"{origin}/de.pdf"}


def test_rules_name_the_shards_and_extensions_count_toward_their_size(extended):
    found = shards(extended.site)
    products = [paths for name, paths in found.items() if name.startswith("sitemap-products-")]
    assert len(products) > 1 and set().union(*products) == set(PRODUCTS)
    assert found["sitemap-google-news-1.xml"] == {"/news/new"} and found["sitemap-stories-1.xml"] == {"/news/old"}
    assert max(map(len, extended.site.files.values())) <= MAX_BYTES


def test_priority_comes_from_the_first_rule_that_has_one_then_from_visits(extended):
    expected = {"/": "1.0", "/shop/0": "0.95", "/shop/1": "0.3", "/film": "0.9", "/en": "0.5", "/unlinked": "0.1"}
    assert expected.items() <= extended.tag("priority").items()
    assert {path for path, often in extended.tag("changefreq").items() if often == "hourly"} == set(PRODUCTS)


def test_why_names_the_field_that_a_video_lacks(extended):
    site = extended.site
    output = site.command("why", f"{site.origin}/film", "--state", site.state).ok().output
    assert output.count("is left out") == 1 and "it has no content or player URL" in output


def test_validate_finds_nothing(extended):
    output = extended.site.command("validate", "--json", extended.site.out / "sitemap.xml").ok().output
    assert json.loads(output) == {"urls": len(extended.listed), "findings": []}


def test_the_files_are_valid_by_the_schemas(reference, extended):
    schema = etree.XMLSchema(etree.parse(reference / "xsd" / "all.xsd"))
    for name in extended.site.files:
        schema.assertValid(extended.site.xml(name))


def test_news_fills_files_of_a_thousand_and_ages_out_though_no_page_changes(site):
    published = time.time() - DAY
    paths = [f"/news/{number}" for number in range(1_001)]
    site.pages = {"/": html(*paths, etag=True), **dict.fromkeys(paths, story(published))}
    site.pages[paths[1]] = html(paths[0], head=site.pages[paths[1]].head, etag=True)
    options = {"config": saved(site, "site.toml", NEWS), "priority_by": "links"}
    priorities = site.crawl(**options).tag("priority")
    assert float(priorities[paths[0]]) > float(priorities[paths[1]])
    assert {name: len(listed) for name, listed in shards(site).items()} == {
        "sitemap-1.xml.gz": 1,
        "sitemap-google-news-1.xml.gz": 1_000,
        "sitemap-google-news-2.xml.gz": 1,
    }

    query(site, "UPDATE pages SET extras = replace(extras, ?, ?)", w3c(published), w3c(published - 2 * DAY))
    entries = site.crawl(**options).entries
    assert pages_asked(site, 304) >= set(paths)
    assert not any(url.findall("{*}news") for url in entries.values())
    assert shards(site) == {"sitemap-1.xml.gz": {"/"}, "sitemap-stories-1.xml.gz": set(paths)}


def test_what_the_engines_robots_may_not_fetch_is_left_out_or_named(site):
    bars = {
        "googlebot": "/*.gz$",
        "googlebot-image": "/hidden/",
        "googlebot-video": "/v.mp4",
        "googlebot-news": "/news/b",
    }
    site.pages = {f"/news/{name}": story(time.time() - DAY) for name in "abc"}
    site.pages["/news/c"].head += '<meta name="Googlebot-News" content="noindex">'
    site.pages["/"] = html(*site.pages, head=json_ld(VIDEO), text='<img src="/a.png"><img src="/hidden/b.png">')
    site.pages["/robots.txt"] = file("".join(f"User-agent: {name}\nDisallow: {bar}\n" for name, bar in bars.items()))
    result = site.crawl(images=True, videos=True, config=saved(site, "site.toml", NEWS))
    home = result.entries["/"]
    assert [each.findtext("{*}loc") for each in home.iterfind("{*}image")] == [f"{site.origin}/a.png"]
    assert home.find("{*}video") is None and "Disallow: /*.gz$" in result.output
    assert [path for path, url in result.entries.items() if url.findall("{*}news")] == ["/news/a"]
