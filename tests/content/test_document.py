import random

import pytest

from sitemapcrawl.content.document import read_document
from tests.content.fuzzing import check, soup

URL = "https://shop.test/tea/green"


def read(html):
    return read_document(URL, html.encode(), "utf-8")


def json_ld(text):
    return f'<script type="application/ld+json">{text}</script>'


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("", ""),
        ("<title>t</title>no body tag", "nobodytag"),
        ("<main>a</main><div hidden>streamed</div>", "a streamed"),
        ("<header>h<nav>n<script>s</script></nav></header>a<footer>f<aside>x</aside></footer>", "a"),
        ("<p id=footer>f</p>a<span class='x breadcrumbs'>b</span><x-bar id=sidebar>s</x-bar>", "a"),
        ("<div class=nav><ul><li><a href=/2>Next ticket</a></ul></div>a", "a"),
        ("<article><header>h</header></article>", "h"),
        ("<head><noscript>turn it on</noscript></head><body>a", "a"),
    ],
)
def test_the_text_is_without_its_surroundings(html, text):
    assert " ".join(sorted(read(html).text.decode().split("\0"))) == text


def test_regions_are_named_by_tag_and_first_class_without_digits():
    page = read('<div class="post-12 x">a<ul id=tags><li>b</ul></div><div class=post-13>c<img src=d></div>')
    assert set(page.regions) == {"title", "div.post-", "div.post- media", "ul.tags"}


def test_links():
    page = read(
        '<base href="/o/"><A HREF=a>.</A><a href=no rel="ugc NoFollow">.</a><a name=x></a><!-- <a href=no> -->'
        '<textarea><a href=no></textarea><area href="?b&amp;c&copy=1"><iframe src=f></iframe></html><a href=late>'
    )
    assert (page.base, page.links) == ("https://shop.test/o/", ["a", "late", "?b&c&copy=1", "f"])


@pytest.mark.parametrize(
    ("html", "count"),
    [
        ("<title>t</title>{}", 1),
        ("<head><noscript><img src=p></noscript>{}</head>", 1),
        ("<body>text{}", 0),
        ("<body>streamed<title>t</title>{}", 1),
    ],
)
def test_links_of_the_head(html, count):
    assert len(read(html.format("<link rel=canonical href=/c>")).head_links) == count


def test_pictures_around_the_content_do_not_count_even_when_lazy():
    page = read("<img src=a><img data-src=b><aside><img src=c><img data-src=d></aside>")
    assert page.regions == read("<img src=b><img src=a>").regions != read("<img src=a>").regions


@pytest.mark.parametrize(
    ("start", "codec", "charset", "title"),
    [
        ("<meta charset=windows-1251>", "cp1251", None, "Чай"),
        ("<meta charset=utf-8>", "shift_jis", "Shift_JIS", "緑茶"),
        ("", "utf-16", "iso-8859-1", "Thé"),
        ("", "cp1252", "iso-8859-1", "5 €"),
        ("", "utf-8", "no-such-thing", "Thé"),
    ],
)
def test_encodings(start, codec, charset, title):
    assert read_document(URL, f"{start}<title>{title}</title>".encode(codec), charset).title == title


def test_structured_data_skips_what_is_broken():
    page = read("".join(map(json_ld, ["{oops", "[" * 100_000, '[1, {"@graph": [{"a": "x\ny"}, null]}]'])))
    assert page.structured[1:] == [{"a": "x\ny"}]


def test_half_an_emoji_does_not_reach_the_files():
    assert read(json_ld(r'{"name": "\ud83c\udf75 \uD83C"}')).structured == [{"name": "🍵 ?"}]


@pytest.mark.parametrize(
    ("html", "shell"),
    [
        ("<div id=app>Loading</div><script src=a></script>", True),
        ("<nav><a href=/>Home</a></nav><main></main><script src=a></script>", True),
        ("<a href=/>Home</a><script src=a></script>", False),
        ("<nav><a href=/>Home</a></nav>Loading…<script src=a></script>", True),
        (
            "<nav><a href=/>Home</a></nav>Loading…<div hidden>All about our mugs and our cups</div><script></script>",
            False,
        ),
        (json_ld("{}"), False),
    ],
)
def test_shells(html, shell):
    assert read(html).is_shell is shell


def test_text_beside_an_empty_main_counts():
    assert read_document("http://a.test/", b"<main> </main><p>The article</p>", None).text == b"Thearticle"


def test_json_ld_in_cdata_is_read():
    body = b'<script type="application/ld+json">/*<![CDATA[*/ {"name": "x"} /*]]>*/</script>'
    assert read_document("http://a.test/", body, None).structured == [{"name": "x"}]


def test_prose_in_a_header_counts_if_the_page_has_no_other():
    essay = "word " * 100
    assert b"word" in read(f"<header>{essay}</header><p>Share").text
    assert b"word" not in read(f"<header>{essay}</header><p>{'text ' * 100}").text


def test_a_page_that_is_only_a_script_redirect_is_a_refresh():
    assert read("<script>window.location.href = '/new';</script>").refresh == (0, "/new")
    assert read("<script>if (old) location = '/new'</script>").refresh is None


def test_a_template_is_inert_but_a_shadow_tree_and_a_noscript_are_not():
    page = read(
        "<p>x<template><a href=no></a><meta name=robots content=noindex></template>"
        "<div><template shadowrootmode=open><a href=shadow></a></template></div><noscript><a href=plain></a></noscript>"
    )
    assert (page.links, page.metas) == (["shadow", "plain"], {})


def test_xhtml_may_close_a_script_in_its_opening_tag():
    body = b'<html><head><script src="a.js"/></head><body><a href="/b">b</a></body></html>'
    assert read_document(URL, body, None, is_xhtml=True).links == ["/b"]


def test_any_bytes_can_be_read():
    chance = random.Random(5)
    for _ in range(1500):
        check(soup(chance))
