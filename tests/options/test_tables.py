import pytest

from sitemapcrawl.errors import JobError
from sitemapcrawl.options.tables import read_urls, read_visits


@pytest.fixture
def saved(tmp_path):
    def save(content):
        (path := tmp_path / "table.csv").write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


@pytest.mark.parametrize(
    ("content", "urls"),
    [
        ("\ufeff/a\r\n\r\n# old\r\n /café \r\n", ["/a", "/café"]),
        ("URL\n/a?x=1,2\n/b;c\n", ["/a?x=1,2", "/b;c"]),
        ("/story,12,one.html\n/story,13,two.html\n", ["/story,12,one.html", "/story,13,two.html"]),
        ("/a  # the shop\n/b#top\n", ["/a", "/b#top"]),
        ("https://example.com/a https://example.com/b", ["https://example.com/a", "https://example.com/b"]),
        ("/a,5\n/b,7\n", ["/a", "/b"]),
        ('"/a,b"\n"/c"\n', ["/a,b", "/c"]),
        ("Title;Address\nOne, two;/a\nThree;/b\n", ["/a", "/b"]),
        ("Referrer,URL\n/x,/a\n/y,/b\n", ["/a", "/b"]),
    ],
)
def test_seeds(saved, content, urls):
    assert read_urls(saved(content), "seeds") == urls


EXPORTS = {
    "no header": "/,12345\n/café,7",
    "analytics": "# ----\n# Pages\n\nPage path,Users,Views per user,Views\n/,3,1.5,12345\n(not set),1,1,1\n/café,2,1,7",
    "search console": 'Top pages,Clicks,Impressions,CTR,Position\n/,"12,345",99999,5%,1.2\n/café,7,80,2%,9',
    "german spreadsheet": "sep=;\r\nSeite;Aufrufe;Dauer\r\n/;12.345;1,5\r\n/café;7;2,25\r\n;;\r\nSumme;12.352;\r\n",
    "unicode text": "Visits\tURL\r\n12\u202f345\t/\r\n7.0\t/café\r\n".encode("utf-16"),
    "title and rank": "Top pages,,\n\n#,URL,Visits\n1,/,12.345k\n2,/café,7",
    "windows-1252": "URL,Title,Visits\n/,Été,12345\n/café,Le café,7".encode("cp1252"),
}


@pytest.mark.parametrize("name", EXPORTS)
def test_exports_of_visits_read_the_same(saved, name):
    assert list(read_visits(saved(EXPORTS[name]), "priority_by")) == [("/", 12345), ("/café", 7)]


def test_a_missing_number_is_no_visits(saved):
    assert dict(read_visits(saved("/a,5\n/b,\n/c,n/a"), "priority_by")) == {"/a": 5, "/b": 0, "/c": 0}


@pytest.mark.parametrize(
    ("read", "content", "message"),
    [
        (read_urls, "", "holds no URL"),
        (read_urls, b"PK\x03\x04", "save it as CSV"),
        (read_urls, "/a\ndocs/b.html\n", "'docs/b.html' at line 2"),
        (read_urls, "From,To\n/a,/b\n", "more than one column"),
        (read_visits, "/a\n/b\n", "no column of numbers"),
        (read_visits, "URL,2023,x\n/a,1,2\n", "several columns of numbers"),
        (read_visits, "URL,Visits\n/a,1\n/b,many\n", "'many' at line 3"),
        (read_visits, "URL,Visits\n/a,1\n/b,1,234\n", "more cells at line 3"),
    ],
)
def test_what_cannot_be_read_for_sure_is_refused(saved, read, content, message):
    with pytest.raises(JobError, match=f"`option` file .*{message}"):
        list(read(saved(content), "option"))
