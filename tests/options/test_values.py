import pytest

from sitemapcrawl.options import values

BROWSER = "Mozilla/5.0 (X11; Linux; rv:140.0) Firefox/140.0"


@pytest.fixture(autouse=True)
def variables(monkeypatch):
    monkeypatch.setenv("TOKEN", "hunter2\n")
    monkeypatch.setenv("HEADER", "X-Key: hunter2")
    monkeypatch.delenv("UNSET", raising=False)


@pytest.mark.parametrize(
    ("convert", "written", "value"),
    [
        (values.boolean, " No ", False),
        (values.boolean, True, True),
        (values.whole(1), "50,000", 50_000),
        (values.choice("keep", "drop"), "DROP", "drop"),
        (values.words, " /a\n/b ", ("/a", "/b")),
        (values.words, ["/a b"], ("/a b",)),
        (values.duration, 0.5, 0.5),
        (values.duration, "500ms", 0.5),
        (values.duration, "1h 30m", 5400),
        (values.duration, "7 Days", 604_800),
        (values.share, "20 %", 0.2),
        (values.share, 20, 0.2),
        (values.share, 0.2, 0.2),
        (values.share, "0.5%", 0.005),
        (values.web_url, " Example.com", "https://example.com/"),
        (values.web_url, "localhost:8000/docs", "https://localhost:8000/docs"),
        (values.credentials, "ann:a:b", "ann:a:b"),
        (values.credentials, "ann:env:TOKEN", "ann:hunter2"),
        (values.headers, "x-a: b c Referer: https://example.com", {"X-A": "b c", "Referer": "https://example.com"}),
        (values.headers, f"User-Agent: {BROWSER} X-A: b", {"User-Agent": BROWSER, "X-A": "b"}),
        (values.headers, "Authorization: Bearer env:TOKEN", {"Authorization": "Bearer hunter2"}),
        (values.headers, {"x-key": "env:TOKEN", "X-Number": 1}, {"X-Key": "hunter2", "X-Number": "1"}),
        (values.headers, "env:HEADER", {"X-Key": "hunter2"}),
        (values.headers, ["env:HEADER", "Cookie: a=b; c=d"], {"X-Key": "hunter2", "Cookie": "a=b; c=d"}),
    ],
)
def test_values_as_people_type_them(convert, written, value):
    assert convert(written) == value


@pytest.mark.parametrize(
    ("convert", "wrong", "reason"),
    [
        (values.boolean, ["maybe", 2], "boolean"),
        (values.whole(1), ["1,5", "1.000", True], "integer"),
        (values.whole(1, 5), [0, 6], "range"),
        (values.words, [5, [5], " "], "text"),
        (values.duration, ["", "-1", "1,5s", "1 month", "1h30", "nan", True], "not a time"),
        (values.positive_duration, [0, "400d"], "more than 0"),
        (values.share, ["101%", "-1", "half"], "not a share"),
        (values.share, [1], "add the % sign"),
        (values.web_url, ["ftp://example.com", "/docs", "./site", "https://"], "not an http"),
        (values.secret, ["env:UNSET"], "UNSET is not set"),
        (values.headers, [{"X-A": "b\r\nX-B: c"}, "X-A: é"], "one line of ASCII"),
        (values.headers, [{"X A": "b"}, {"Clé": "b"}], "name may hold"),
    ],
)
def test_bad_values_are_refused_with_the_reason(convert, wrong, reason):
    for written in wrong:
        with pytest.raises(ValueError, match=reason):
            convert(written)


@pytest.mark.parametrize(
    ("location", "shown"),
    [
        ("sftp://ann:hunter2@host/www", "sftp://ann@host/www"),
        ("ftp://ann@example.com:hun/t@er2@host/www", "ftp://ann@example.com@host/www"),
        ("postgresql://host/db?password=hunter2&a=b", "postgresql://host/db?password=***&a=b"),
        ("sftp://ann@host:22/www", "sftp://ann@host:22/www"),
    ],
)
def test_a_location_is_shown_without_its_password(location, shown):
    assert values.without_password(location) == shown
