import pytest

from sitemapcrawl.options import Options
from sitemapcrawl.protocol.extensions.hreflang import Hreflang, is_language_code
from tests.protocol.extended import PAGE, SITE, parse, problems, read, write

ABROAD = "https://shop.example/?a=1&b='2'"


@pytest.mark.parametrize("code", ["en", "EN-gb", "zh-Hant", "zh-Hans-CN", "X-Default"])
def test_language_codes(code):
    assert is_language_code(code)


@pytest.mark.parametrize("code", ["", "en-UK", "en_US", "eng", "jp", "en-", "es-419", "\u212ao", 'en"><a'])
def test_what_is_no_language_code(code):
    assert not is_language_code(code)


def test_alternates_come_from_the_link_header_and_the_head():
    headers = {
        "link": ['<de>; rel="alternate"; hreflang=de, </s.css>; rel=preload', "</en>; rel=alternate; hreflang=en"]
    }
    html = (
        '<head><base href="/all/"><link rel="Alternate" hreflang=" fr " href="fr">'
        '<link rel="alternate" hreflang="en" href="/en"><link rel="alternate" href="/feed">'
        '<link rel="next" hreflang="it" href="/it"><link rel="alternate" hreflang="es" href="//es.test"></head>'
        '<body>Text<link rel="alternate" hreflang="nl" href="/nl">'
    )
    data = read(Hreflang, html, headers)
    assert data == [["de", "/tea/de"], ["en", "/en"], ["fr", "/all/fr"], ["es", "https://es.test/"]]
    assert Hreflang(Options()).related(data) == ["/tea/de", "/en", "/all/fr"]
    assert read(Hreflang, None, headers) == data[:2]


@pytest.mark.parametrize(
    ("ours", "theirs", "expected"),
    [
        ([("en", PAGE), ("de", "/de")], [("en", PAGE)], {"en": PAGE, "de": "/de"}),
        ([("en", PAGE), ("de", "/de")], [("en", "/other")], {}),
        ([("en", PAGE), ("fr", "/unlisted")], [], {}),
        ([("en", PAGE), ("fr", ABROAD), ("en-UK", ABROAD), ("FR", "https://b.test/")], [], {"en": PAGE, "fr": ABROAD}),
        ([("de", "/de")], [("en", PAGE)], {"en": PAGE, "de": "/de"}),
        ([("x-default", "/de")], [("x-default", PAGE), ("en", PAGE)], {"en": PAGE, "x-default": "/de"}),
        ([("en-UK", PAGE), ("de", "/de")], [("en-UK", PAGE)], {}),
        ([("en", ABROAD), ("en", PAGE), ("de", "/de")], [("en", PAGE)], {"en": PAGE, "de": "/de"}),
    ],
    ids=["pair", "no return", "unlisted", "abroad", "self added", "code taken", "bad return", "self wins"],
)
def test_which_alternates_are_written(ours, theirs, expected):
    links = write(Hreflang, ours, listed={"/de": {"hreflang": theirs}})
    assert {link.get("hreflang"): link.get("href").removeprefix(SITE) for link in links} == expected
    assert problems(Hreflang, links) == []


def test_a_bad_code_is_named_with_its_control_characters_escaped():
    [remark] = Hreflang(Options()).remarks([("en", "/a"), ("\x1b[2J", "/b")])
    assert r"'\x1b[2J' is left out" in remark


def link(code, href, rel="alternate"):
    return f'<xhtml:link rel="{rel}" hreflang="{code}" href="{href}"/>'


@pytest.mark.parametrize(
    ("xml", "message"),
    [
        (link("en", PAGE), "absolute href"),
        (link("en", SITE + PAGE, rel="next"), 'rel="alternate"'),
        (link("en-UK", SITE + PAGE), "not a language code"),
        (link("en", SITE + PAGE) + link("EN", SITE), "two URLs"),
        (link("de", SITE), "does not list itself"),
    ],
)
def test_what_validate_refuses(xml, message):
    [problem] = problems(Hreflang, parse(xml))
    assert message in problem


def test_an_alternate_for_small_screens_is_not_about_language():
    assert problems(Hreflang, parse('<xhtml:link rel="alternate" media="handheld" href="https://m.shop.test/"/>')) == []
