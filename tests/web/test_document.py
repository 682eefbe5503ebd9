import random
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

from sitemapcrawl.web.document import DocumentReader

URL = "https://shop.test/tea/green"


def read(html):
    return DocumentReader().read(URL, html.encode(), "utf-8")


def json_ld(text):
    return f'<script type="application/ld+json">{text}</script>'


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("", ""),
        ("<title>t</title>no body tag", "no body tag"),
        ("<p>out</p><main>a<main>b</main></main><div role=main>c</div>", "abc"),
        ("<header>h<nav>n<script>s</script></nav></header>a<footer>f<aside>x</aside></footer>", "a"),
        ("<header>h<main>a<nav>n</nav>b</main></header>", "ab"),
        ("<head><noscript>turn it on</noscript></head><body>a", "a"),
    ],
)
def test_main_text(html, text):
    assert read(html).text == text


def test_links():
    page = read(
        '<base href="/o/"><A HREF=a>.</A><a href=no rel="ugc NoFollow">.</a><a name=x></a><!-- <a href=no> -->'
        '<textarea><a href=no></textarea><area href="?b&amp;c&copy=1"><iframe src=f></iframe></html><a href=late>'
    )
    assert (page.base, page.links) == ("https://shop.test/o/", ["a", "?b&c&copy=1", "late", "f"])


@pytest.mark.parametrize(
    ("html", "count"),
    [("<title>t</title>{}", 1), ("<head><noscript><img src=p></noscript>{}</head>", 1), ("<body>text{}", 0)],
)
def test_links_of_the_head(html, count):
    assert len(read(html.format("<link rel=canonical href=/c>")).head_links) == count


def test_pictures_around_the_content_do_not_count_even_when_lazy():
    page = read("<img src=a><img data-src=b><aside><img src=c><img data-src=d></aside>")
    assert page.pictures == ["a", "b"]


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
    assert DocumentReader().read(URL, f"{start}<title>{title}</title>".encode(codec), charset).title == title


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
        (json_ld("{}"), False),
    ],
)
def test_shells(html, shell):
    assert read(html).is_shell is shell


def test_tag_soup_reads_the_same_whatever_was_read_before():
    tags = "main nav header script p div body head html table td template noscript svg title select aside"
    pieces = [form.format(tag) for tag in tags.split() for form in ("<{}>", "</{}>", "a", "{}")] + [
        "<nav role=main>",
        "\0",
    ]
    chance, readers = random.Random(5), {b"<main>": DocumentReader(), b"<p>": DocumentReader()}
    for _ in range(1500):
        soup = "".join(chance.choices(pieces, k=chance.randrange(25))).encode()
        texts = set()
        for before, reader in readers.items():
            reader.read(URL, before, None)
            texts.add(reader.read(URL, soup, None).text)
        assert len(texts) == 1, soup


def test_text_beside_an_empty_main_counts():
    assert (
        DocumentReader().read("http://a.test/", b"<main> </main><p>The article</p>", None).text.strip() == "The article"
    )


def test_json_ld_in_cdata_is_read():
    body = b'<script type="application/ld+json">/*<![CDATA[*/ {"name": "x"} /*]]>*/</script>'
    assert DocumentReader().read("http://a.test/", body, None).structured == [{"name": "x"}]


def test_a_sidebar_that_repeats_the_heading_does_not_take_its_place():
    def text(*posts):
        sidebar = "".join(f"\n<a>{post}</a>" for post in posts)
        return "".join(read(f"<nav>Home</nav><h1>Tea</h1><p>Brew it.</p><aside>{sidebar}\n</aside>").text.split())

    assert text("Tea", "Cake") == text("Jam", "Tea") == text("Tea") == "TeaBrewit."


def test_a_page_reads_the_same_whatever_was_read_before_or_beside_it():
    pages = [
        b"<p>Outside</p><main>Inside<nav>Menu</nav></main>",
        b"<p>No main</p><img src=a.png>",
        b"<main> </main><p>Beside an empty main</p>",
        b"<div role=main><img src=b.png></div><p>Outside</p>",
        b"<main></main><script src=app.js></script>",
    ]

    def read_with(reader, page):
        document = reader.read("https://a.test/", page, None)
        return document.text, document.pictures, document.is_shell

    alone = {page: read_with(DocumentReader(), page) for page in pages}
    assert [text.strip() for text, *_ in alone.values()] == ["Inside", "No main", "Beside an empty main", "", ""]
    shuffled, shared = random.Random(1).choices(pages, k=2000), DocumentReader()
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(partial(read_with, shared), shuffled)) == [alone[page] for page in shuffled]
