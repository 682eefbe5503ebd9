import pytest

from sitemapcrawl.web.directives import Directives, addressed_to, read_directives


@pytest.mark.parametrize(
    ("header", "expected"),
    [
        ("all, index, max-image-preview: none", Directives()),
        ("NONE", Directives(noindex=True, nofollow=True)),
        ("index;noindex noimageindex", Directives(noindex=True, noimageindex=True)),
        ("max-snippet:-1, nofollow", Directives(nofollow=True)),
        ("otherbot: noindex, nofollow", Directives()),
        ("otherbot: noindex, GoogleBot: nofollow", Directives(nofollow=True)),
        ("unavailable_after: Friday, 02-Jan-70 00:00:00 GMT, nofollow", Directives(nofollow=True, expires=86_400)),
        ("googlebot: unavailable_after: 1970-01-02", Directives(expires=86_400)),
        ("unavailable_after: soon", Directives()),
    ],
)
def test_header(header, expected):
    assert read_directives(addressed_to(header, {"googlebot"})) == expected


def test_the_strictest_wins():
    found = read_directives("index, unavailable_after: 1970-01-03", "noindex", "unavailable_after: 1970-01-02")
    assert found == Directives(noindex=True, expires=86_400)
