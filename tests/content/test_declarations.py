import pytest

from sitemapcrawl.content.declarations import (
    canonical_place,
    declared_dates,
    is_article,
    refresh_target,
)
from sitemapcrawl.web.dates import moment_of
from sitemapcrawl.web.headers import redirect_target
from sitemapcrawl.web.links import LinkResolver
from sitemapcrawl.web.scope import Scope
from tests.content.test_document import URL, json_ld, read

MODIFIED = '<meta property="article:modified_time" content="2024-01-01">'


@pytest.mark.parametrize(
    ("html", "header", "place"),
    [
        ("<base href=/cups/><link rel=CANONICAL href=a>", "", "/cups/a"),
        ("<base href=/cups/>", "<a>; rel=canonical", "/tea/a"),
        ("<link rel=canonical href=/a>", "<http://www.shop.test/a>; rel=canonical", "/a"),
        ("<link rel=canonical href=/a>", "</b>; rel=canonical", None),
        ("<head></head><link rel=canonical href=/a><body>Tea</body><link rel=canonical href=/b>", "", "/a"),
        ("<head></head><body>Tea</body><link rel=canonical href=/b>", "", None),
        ("<link rel=canonical href=//other.test>", "", "https://other.test/"),
        ("<link rel=canonical href=/a hreflang=de><link rel=canonical href=ftp://shop.test/><link href=/b>", "", None),
    ],
)
def test_canonical(html, header, place):
    resolver = LinkResolver(Scope("https://shop.test", "/"))
    assert canonical_place(URL, {"link": [header]}, read(html), resolver) == place


@pytest.mark.parametrize(
    ("content", "target"),
    [("5; url=black", "https://shop.test/tea/black"), ("6; url=black", None), ("0", None), ("0; url=#top", None)],
)
def test_refresh_in_a_tag_or_a_header(content, target):
    assert refresh_target(URL, {}, read(f'<meta http-equiv=Refresh content="{content}">')) == target
    assert refresh_target(URL, {"refresh": [content]}, None) == target


def test_a_refresh_for_browsers_without_scripts_is_no_redirect():
    assert refresh_target(URL, {}, read('<noscript><meta http-equiv=refresh content="0;url=/old"></noscript>')) is None


def test_redirect():
    assert redirect_target(URL, {"location": ["../a b#c"]}) == "https://shop.test/a%20b"
    assert redirect_target(URL, {}) is None


@pytest.mark.parametrize(
    ("node", "date"),
    [
        ('{"@graph": [{"dateModified": "2023-01-01"}, {"dateModified": ["2023-02-02", 7]}]}', "2023-02-02"),
        ('{"@type": "https://schema.org/WebSite", "dateModified": "2023-01-01"}', "2024-01-01"),
        ('{"dateModified": "2099-01-01"}', "2024-01-01"),
    ],
)
def test_structured_data_beats_the_meta_tag_if_it_can_be_believed(node, date):
    assert declared_dates(read(MODIFIED + json_ld(node)), None, moment_of("2025-01-01"))[0] == date


@pytest.mark.parametrize(
    ("html", "dates"),
    [
        ("<time itemprop=dateModified datetime=2023-01-02></time>", ("2023-01-02", None)),
        ("<time class='entry-date published' datetime=2023-01-02></time>", (None, "2023-01-02")),
        ("<time class=updated datetime=2023-01-02></time><time class=updated datetime=2023-01-03>", (None, None)),
        (
            "<abbr class=modified title=2023-03-04></abbr><abbr class=published title=2023-01-02>",
            ("2023-03-04", "2023-01-02"),
        ),
        (
            "<article><h2><a rel=bookmark href=/other/>Tea</a></h2><time class=published datetime=2023-01-02>",
            (None, None),
        ),
        (
            f"<article><h1><a rel=bookmark href={URL}>Tea</a></h1><time class=published datetime=2023-01-02>",
            (None, "2023-01-02"),
        ),
        ("<div id=comments><time class=published datetime=2023-01-02></time></div>", (None, None)),
    ],
)
def test_dates_in_markup_count_unless_they_are_of_other_items(html, dates):
    assert declared_dates(read(html), None, moment_of("2025-01-01")) == dates


def test_articles():
    assert is_article(read("<meta property=og:type content=Article>"))
    assert is_article(read(json_ld('{"@type": [{}, "schema:NewsArticle"]}')))
    assert not is_article(read("<article>" + json_ld('{"@type": "Product"}')))
    assert is_article(read("<article><h1>Tea</h1></article>"))
    assert not is_article(read("<article><h1>Tea</h1></article>" * 2))
