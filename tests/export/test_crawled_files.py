"""What a crawl writes."""

import shutil
from contextlib import closing

import pytest
from lxml import etree

from tests.website import Website, file, html, moved

MAY = {"Last-Modified": "Mon, 01 May 2023 10:00:00 GMT"}
ODD = "/caf%C3%A9%20%5B1%5D?a=1&b=%25"


def build(site):
    article = '<meta property="og:type" content="article">'
    dated = '<script type="application/ld+json">{"@type": "BlogPosting", "dateModified": "%s"}</script>'
    english = '<link rel="alternate" hreflang="en" href="/one"><link rel="alternate" hreflang="de" href="/two">'
    site.pages = {
        "/": html("/one", "/story", "/post", "/tag/tea", "/old", "/a.pdf", "/café [1]?a=1&amp;b=%", "/soon", "/epoch"),
        "/one": html("/two", head=english, headers=MAY),
        "/two": html("/three", head=english),
        "/three": html(),
        "/story": html(head=article),
        "/post": html(head=dated % "2022-02-03T06:00:00+02:00", headers=MAY),
        "/tag/tea": html(),
        "/old": moved("/new"),
        "/new": html(),
        "/a.pdf": file("%PDF-1.7", "application/pdf", headers=MAY),
        ODD: html(),
        "/soon": html(head=dated % "2999-01-01", headers={"Last-Modified": "Tue, 01 Jan 2999 00:00:00 GMT"}),
        "/epoch": html(headers={"Last-Modified": "Thu, 01 Jan 1970 00:00:00 GMT"}),
    }


@pytest.fixture(scope="module")
def crawled(tmp_path_factory):
    with closing(Website(tmp_path_factory.mktemp("files") / "site")) as site:
        build(site)
        yield site.crawl(max_urls=5).ok()


def test_each_entry_has_its_priority_changefreq_and_a_true_lastmod_or_none(crawled):
    tags = ("priority", "changefreq", "lastmod")
    assert {path: tuple(url.findtext("{*}" + tag) for tag in tags) for path, url in crawled.entries.items()} == {
        "/": ("1.0", "daily", None),
        "/one": ("0.8", "weekly", "2023-05-01T10:00:00+00:00"),
        "/two": ("0.6", "weekly", None),
        "/three": ("0.4", "weekly", None),
        "/story": ("0.6", "monthly", None),
        "/post": ("0.6", "monthly", "2022-02-03T04:00:00+00:00"),
        "/tag/tea": ("0.2", "weekly", None),
        "/new": ("0.8", "weekly", None),
        "/a.pdf": ("0.8", "weekly", "2023-05-01T10:00:00+00:00"),
        ODD: ("0.8", "weekly", None),
        "/soon": ("0.6", "monthly", None),
        "/epoch": ("0.8", "weekly", None),
    }


def test_the_files_are_valid_by_the_schemas(reference, crawled):
    schema = etree.XMLSchema(etree.parse(reference / "xsd" / "all.xsd"))
    assert len(crawled.site.files) == 4
    for name in crawled.site.files:
        schema.assertValid(crawled.site.xml(name))


def test_the_same_site_gives_the_same_bytes_from_nothing_and_in_another_order(site):
    build(site)
    site.crawl(max_urls=5).ok()
    first = site.files
    shutil.rmtree(site.out)
    shutil.rmtree(site.state)
    site.pages["/"].links = site.pages["/"].links[::-1]
    site.crawl(max_urls=5, concurrency=1).ok()
    assert site.files == first
