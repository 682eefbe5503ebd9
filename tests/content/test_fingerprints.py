import pytest

from sitemapcrawl.content.fingerprints import content_hash, variant_hash, word_hash
from tests.content.test_document import json_ld, read

PAGE = (
    "<title>Tea</title><nav>Menu</nav><p>Green leaves</p><img src=a.png?v=1><input value=token><script>run()</script>"
    + json_ld('{"price": 5, "dateModified": "2024"}')
    + "<time datetime=2020-01-01>days ago</time><aside><img data-src=advert.png></aside><footer>Year</footer>"
)


def hashed(html):
    return content_hash(read(html).regions.values())


@pytest.mark.parametrize("part", ["Menu", "v=1", "token", "run", "2024", "advert", "Year", "days ago"])
def test_what_is_not_content(part):
    assert hashed(PAGE.replace(part, part + "x")) == hashed(PAGE)


@pytest.mark.parametrize("part", ["Tea", "Green", "src=a", "price"])
def test_what_is_content(part):
    assert hashed(PAGE.replace(part, part + "x")) != hashed(PAGE)


def test_reformatting_and_the_order_of_a_list_are_no_change():
    assert hashed(PAGE.replace("Green leaves", "\n  <b>Green</b>\n  leaves")) == hashed(PAGE)
    assert hashed("<ul><li>a<li>b</ul>") == hashed("<ul><li>b<li>a</ul>") != hashed("<ul><li>b<li>c</ul>")


@pytest.mark.parametrize(
    ("language", "earlier", "later"),
    [
        ("en", "2&nbsp;years, 11&nbsp;months ago", "3&nbsp;years ago"),
        ("", "<a>less than a minute</a> ago", "<a>about 1 hour</a> ago"),
        ("en-GB", "59m ago", "2 hrs ago"),
        ("de", "2 days ago", "3 weeks ago"),
        ("de", "vor einer Stunde", "vor 3 Tagen"),
        ("es", "Hace un día", "Hace 2 meses"),
        ("fr", "il y a une heure", "il y a presque 2 ans"),
    ],
)
@pytest.mark.parametrize("markup", ["<p>Ann, {}: Tea</p>", "<ul><li>Ann, {}: Tea</ul>"])
def test_ages_as_sites_write_them(language, earlier, later, markup):
    before, after, edited = (f"<html lang='{language}'>{markup.format(each)}" for each in (earlier, later, "never"))
    assert hashed(before) == hashed(after) != hashed(edited)


def test_an_age_is_no_content():
    assert hashed("Posted 6 days, 2 hours ago") == hashed("Posted a week ago") != hashed("Posted in Chicago")
    assert hashed("<span title='2024-01-02 10:00'>1 min.</span>") == hashed("<span title='2024-01-02 10:00'>2 h</span>")


def test_the_word_hash_leaves_out_digits_and_echoes():
    nothing = word_hash(read("0 hits for red tea"), "/find?q=red+tea")
    assert word_hash(read("12 hits for thé"), "/find?q=th%C3%A9") == nothing
    assert word_hash(read("1 hits for cups: a mug"), "/find?q=cups") != nothing
    assert word_hash(read("No /a/b here"), "/a/b") == word_hash(read("No /other here"), "/other")


def test_the_variant_hash_ignores_parameters_that_links_carry_on():
    first = variant_hash(1, "/a?s=1", ["/b?s=1", "/c"])
    assert variant_hash(1, "/a?s=2", ["/c", "/b?s=2"]) == first
    assert first not in (variant_hash(1, "/a?s=2", ["/d"]), variant_hash(2, "/a?s=1", ["/b?s=1", "/c"]))
