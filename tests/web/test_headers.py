import pytest

from sitemapcrawl.web import headers

DATE = {"date": ["Fri, 10 May 2024 12:00:00 GMT"]}


@pytest.mark.parametrize(
    ("value", "media_type", "charset"),
    [
        ('Text/HTML ; Charset="KOI8-R"', "text/html", "KOI8-R"),
        ("text/html, text/html", "text/html", None),
        ("", "", None),
    ],
)
def test_content_type(value, media_type, charset):
    fields = {"content-type": ["text/plain", value]}
    assert (headers.media_type(fields), headers.charset(fields)) == (media_type, charset)


def test_links():
    fields = {"link": ['</a,b>; title="<x>, y"; REL=next, </c>;rel="canonical"']}
    assert list(headers.link_headers(fields)) == [
        {"href": "/a,b", "title": "<x>, y", "rel": "next"},
        {"href": "/c", "rel": "canonical"},
    ]


@pytest.mark.parametrize(
    ("value", "refresh"),
    [("0; URL='/a'", (0, "/a")), ("2.5,/a", (2, "/a")), ("1;url=/it's", (1, "/it's")), ("5; url=", None), ("5", None)],
)
def test_refresh(value, refresh):
    assert headers.refresh_header({"refresh": [value]}) == refresh


@pytest.mark.parametrize(("value", "wait"), [("7", 7), ("Fri, 10 May 2024 12:01:00 GMT", 60), ("-1", 0), ("nan", 0)])
def test_retry_after(value, wait):
    assert headers.retry_after({"retry-after": [value], **DATE}, now=0) == wait


@pytest.mark.parametrize(
    ("set_cookie", "sent"),
    [
        ("b=x==; Path=/; Expires=Sat, 11 May 2024 12:00:00 GMT", "a=1; b=x=="),
        (" a = 2 ", "a=2"),
        ("a=deleted; Max-Age=0", None),
        ("a=; expires=Thu, 09-May-2024 12:00:00 GMT", None),
        ("a=2; expires=Thu, 01 Jan 1970 00:00:00 GMT; max-age=60", "a=2"),
        *((unusable, "a=1") for unusable in ("flag; Path=/", "=x", "b=é", "b=x\ry", "b=\0")),
    ],
)
def test_cookies(set_cookie, sent):
    assert headers.with_new_cookies("a=1", {"set-cookie": [set_cookie], **DATE}) == sent


@pytest.mark.parametrize(
    ("name", "value", "speaks"),
    [
        ("x-robots-tag", "noindex", True),
        ("x-robots-tag", "otherbot: noindex", False),
        ("link", "</a>; rel=canonical", True),
        ("link", "</a.css>; rel=preload", False),
        ("refresh", "0;/a", True),
    ],
)
def test_headers_that_speak_for_the_page(name, value, speaks):
    assert headers.speaks_for_the_page({name: [value]}, {"googlebot"}) is speaks
