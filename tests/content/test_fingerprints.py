import pytest

from sitemapcrawl.content.fingerprints import content_hash, gist, likeness
from tests.content.test_document import json_ld, read

PAGE = (
    "<title>Tea</title><nav>Menu</nav><p>Green leaves</p><img src=a.png?v=1><input value=token><script>run()</script>"
    + json_ld('{"price": 5, "dateModified": "2024"}')
    + "<aside><img data-src=advert.png></aside><footer>Year</footer>"
)


def hashed(html):
    page = read(html)
    return content_hash(page)


def gist_of(html, path):
    page = read(html)
    return gist(page, path)


@pytest.mark.parametrize("part", ["Menu", "v=1", "token", "run", "2024", "advert", "Year"])
def test_what_is_not_content(part):
    assert hashed(PAGE.replace(part, part + "x")) == hashed(PAGE)


@pytest.mark.parametrize("part", ["Tea", "Green", "src=a", "price"])
def test_what_is_content(part):
    assert hashed(PAGE.replace(part, part + "x")) != hashed(PAGE)


def test_reformatting_is_no_change():
    assert hashed(PAGE.replace("Green leaves", "\n  <b>Green</b>\n  leaves")) == hashed(PAGE)


def test_the_gist_leaves_out_digits_and_echoes():
    nothing = gist_of("0 hits for red tea", "/find?q=red+tea")
    assert gist_of("12 hits for thé", "/find?q=th%C3%A9") == nothing
    assert gist_of("1 hits for cups: a mug", "/find?q=cups") != nothing
    assert gist_of("No /a/b here", "/a/b") == gist_of("No /other here", "/other")


def test_likeness_ignores_parameters_that_links_carry_on():
    first = likeness(1, "/a?s=1", ["/b?s=1", "/c"])
    assert likeness(1, "/a?s=2", ["/c", "/b?s=2"]) == first
    assert first not in (likeness(1, "/a?s=2", ["/d"]), likeness(2, "/a?s=1", ["/b?s=1", "/c"]))
