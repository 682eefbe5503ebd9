import json
import random
import re
from urllib.parse import unquote_to_bytes

import pytest

from sitemapcrawl.web.urls import absolute, host_of, repeating_part, resolve, without_parameters

BASE = "https://shop.test/tea/green?page=2"
LOC = re.compile(r"https?://[^/@]+/(?:[\w.~!$&'()*+,;=:@/?-]|%[0-9A-F]{2})*", re.ASCII)
PIECES = [*"///.aB?&=#%é[;\\ \t", "..", "%2e", "%7e", "%2f", "gclid=1", ";jsessionid=7"]


def random_reference(chance):
    return "".join(chance.choices(PIECES, k=chance.randrange(7)))


@pytest.mark.parametrize(
    ("written", "path"),
    [
        ("black#taste", "/tea/black"),
        (" ..\\Cups/\n", "/Cups/"),
        ("HTTPS://me:secret@SHOP.test:443", "/"),
        ("?b=1&a&c=%20+", "/tea/green?b=1&a&c=%20+"),
        ("/%7e%2f%c3%a9é", "/~%2F%C3%A9%C3%A9"),
        ("/100%?a[]=|", "/100%25?a%5B%5D=%7C"),
        ("/?utm_source=x&id=3&FBCLID=y", "/?id=3"),
        ("/?gclid=1&", "/"),
        ("/?sid=12", "/?sid=12"),
        ("/?sid=" + "0f" * 16, "/"),
        ("/a;jsessionid=9;v=2?q=1", "/a;v=2?q=1"),
        ("/a/b/..;jsessionid=9", "/a/"),
    ],
)
def test_one_spelling(written, path):
    assert resolve(BASE, written) == "https://shop.test" + path


@pytest.mark.parametrize("written", ["mailto:a@b.test", "javascript:go()", "file:///a", "http://[", "/\ud800"])
def test_links_that_lead_to_no_page(written):
    assert resolve(BASE, written) is None


@pytest.mark.parametrize(
    ("encoding", "letter", "query"),
    [
        ("windows-1251", "я", "%FF"),
        ("windows-874", "ก", "%A1"),
        ("Shift_JIS", "①", "%87%40"),
        ("windows-1252", "я", "%26%231103%3B"),
        ("UTF-16LE", "é", "%C3%A9"),
        ("no-such-encoding", "é", "%C3%A9"),
    ],
)
def test_only_the_query_is_in_the_encoding_of_the_page(encoding, letter, query):
    assert resolve(BASE, f"/é?{letter}", encoding) == f"https://shop.test/%C3%A9?{query}"


def test_absolute_urls_have_no_base():
    assert absolute("https:/shop.test/a") == "https://shop.test/a"
    assert [absolute(written) for written in ("/a", "shop.test", "//shop.test", "#a", "")] == [None] * 5


def test_parts():
    assert [host_of(url) for url in ("http://[::1]:81/a", "https://a.test:81", "http://b/c:d")] == [
        "::1",
        "a.test",
        "b",
    ]
    assert without_parameters("/a?x=1&y&x=2", {"x"}) == "/a?y"
    assert without_parameters("/a?x=1", {"x"}) == "/a"


def test_a_resolved_url_is_a_valid_loc_and_resolves_to_itself():
    chance = random.Random(1)
    for _ in range(5000):
        if url := resolve(BASE, written := random_reference(chance)):
            assert LOC.fullmatch(url), written
            assert absolute(url) == url, written


def test_web_platform_cases(reference):
    """No case differs, once the fragment and user info are dropped and escapes are compared by what they stand for."""
    cases = json.loads((reference / "url" / "urltestdata_http.json").read_bytes())
    assert cases
    for case in cases:
        url = resolve(case["base"], case["input"]) if case["base"] else absolute(case["input"])
        if case.get("protocol") in ("http:", "https:"):
            expected = re.sub(r"^(https?://)[^/]*@", r"\1", case["href"].partition("#")[0])
            assert unquote_to_bytes(url) == unquote_to_bytes(expected), case["input"]
        else:
            assert url is None, case["input"]


@pytest.mark.parametrize(
    ("path", "part"),
    [("/x/a/a/a/a", "/x/a"), ("/a/b/a/b/a/b/a/b/c", "/a/b"), ("/a/a/a/b/a", None), ("/a?p=/a/a/a/a", None)],
)
def test_a_path_repeats_at_four_in_a_row(path, part):
    assert repeating_part(path) == part
