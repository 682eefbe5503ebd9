from html import escape

import pytest

from sitemapcrawl.protocol.extensions.images import Images, largest
from sitemapcrawl.web.scope import Scope
from tests.protocol.extended import HOSTILE, SITE, fields, json_ld, parse, problems, read, write


def written(html, **options):
    elements = write(Images, read(Images, html, **options), **options)
    assert problems(Images, elements) == []
    return [fields(element) for element in elements]


def locs(html, **options):
    return [image["loc"].removeprefix(SITE) for image in written(html, **options)]


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ('<img src="a.png"><img src="/tea/a.png#x"><img src=" ../b.png ">', ["/tea/a.png", "/b.png"]),
        ('<base href="https://cdn.test/i/"><img src="/é 1.png?a&amp;b">', ["https://cdn.test/%C3%A9%201.png?a&b"]),
        ('<img src="/s.png" srcset="/l.png 900w, /m.png 500w">', ["/s.png", "/l.png"]),
        ('<picture><source srcset="/a.avif, /b.avif 2x"><img src="/a.png"></picture>', ["/a.png", "/b.avif"]),
        ('<video><source src="/a.mp4" srcset="/a.mp4"></video>', []),
        ('<img src="/blank.gif" data-src="/a.png" width="1">', ["/a.png"]),
        ('<img src="/blank.gif" data-srcset="/a.png 1x, /b.png 2x" width="1">', ["/b.png"]),
        ('<img src="/a.png" data-lazy="true">', ["/a.png"]),
        ('<img src="/t.gif" width="1" height="1"><img src="/u.gif" style="border:0; height: 1px">', []),
        ('<img src="/a.png" width="100" style="border-width:1px">', ["/a.png"]),
        ('<img src="data:image/png;base64,AA"><img src=" DATA:,a"><img src="javascript:a()"><img src=""><img>', []),
        ('<img src="#"><img src="{{ item.photo }}"><img data-src="/a_{width}x.png">', []),
        (f'<img src="/{"a" * 2048}">', []),
        (None, []),
    ],
    ids=lambda value: str(value)[:40],
)
def test_which_images_a_page_has(html, expected):
    assert locs(html) == expected


@pytest.mark.parametrize(
    ("srcset", "url"),
    [
        ("a.png", "a.png"),
        ("a.png, b.png 1.5x", "b.png"),
        ("a.png .5x,b.png", "b.png"),
        ("/w_90,h_60/a.png 90w,\n/w_800,h_600/a.png 800w", "/w_800,h_600/a.png"),
        pytest.param("," * 200_000, None, id="only commas"),
    ],
)
def test_the_largest_of_a_srcset(srcset, url):
    assert largest(srcset) == url


def test_the_limit_counts_only_images_on_the_wanted_hosts():
    html = "".join(f'<img src="//ads.test/{n}.png"><img src="//a.CDN.test:8443/{n}.png">' for n in range(1_001))
    assert len(locs(html)) == 1_000
    assert locs(html, image_hosts=("*.Cdn.test",)) == [f"https://a.cdn.test:8443/{n}.png" for n in range(1_000)]
    assert locs(html + '<img src="/own.png">', image_hosts=("shop.test",)) == ["/own.png"]


def test_a_noimageindex_page_has_none():
    assert write(Images, [["/a.png"]], no_images=True) == []


def test_the_crawled_origin_is_never_named_in_place_of_the_public_one():
    scope = Scope.of("http://preview.test/tea/", SITE + "/")
    html = '<img src="a.png"><img src="/static/b.png">'
    assert locs(html, scope=scope, image_hosts=("shop.test",)) == ["/tea/a.png", "/static/b.png"]


def test_details_are_written_when_asked_for():
    html = (
        '<link rel="License" href="/terms">'
        + json_ld({"image": {"@type": "ImageObject", "contentUrl": "/a.png", "license": "https://free.test/by"}})
        + '<figure><img src="/a.png" title="Leaf" alt="A leaf"><figcaption>Picked <b>in</b>\n May</figcaption></figure>'
        + f'<img src="/b.png" alt="{escape(HOSTILE)}\x01">'
    )
    assert written(html) == [{"loc": f"{SITE}/a.png"}, {"loc": f"{SITE}/b.png"}]
    assert written(html, image_details=True) == [
        {"loc": f"{SITE}/a.png", "caption": "Picked in May", "title": "Leaf", "license": "https://free.test/by"},
        {"loc": f"{SITE}/b.png", "caption": HOSTILE, "title": HOSTILE, "license": f"{SITE}/terms"},
    ]


@pytest.mark.parametrize(
    ("inside", "count", "message"),
    [
        ("", 1, "image:loc is missing"),
        ("<image:loc>/a.png</image:loc>", 1, "not an absolute"),
        (f"<image:loc>{SITE}/a.png</image:loc>", 1_001, "1,001 images"),
    ],
)
def test_what_validate_refuses(inside, count, message):
    [problem] = problems(Images, parse(f"<image:image>{inside}</image:image>" * count))
    assert message in problem
