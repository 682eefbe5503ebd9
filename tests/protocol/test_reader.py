import gzip
import json
import re
from io import BytesIO

import pytest

from sitemapcrawl.protocol import reader, text
from sitemapcrawl.protocol.limits import NAMESPACE
from tests.protocol.samples import KINDS, URLS, XML, A, B, C, Reading, each, entry, urlset

UTF16 = "\ufeff" + XML.replace("UTF-8", "UTF-16")
SPELLINGS = {
    "utf-8 mark": "\ufeff" + XML,
    "utf-16-le": UTF16.encode("utf-16-le"),
    "utf-16-be": UTF16.encode("utf-16-be"),
    "utf-16 in name only": UTF16[1:],
    "latin-1": XML.replace("UTF-8", "ISO-8859-1").encode("latin-1"),
    "crlf": XML.replace("\n", "\r\n"),
    "cr": XML.replace("\n", "\r"),
    "cdata": urlset(*(entry(f"<![CDATA[{url}]]>") for url in URLS)),
    "comments": XML.replace("<url>", f"<!-- {entry('https://example.com/old')} --><url>"),
    "white space": XML.replace("<loc>", " <loc >\t ").replace("</loc></url>", " </loc> </url >"),
    "prefix": re.sub(r"<(/?)(?=url|loc)", r"<\1sm:", XML).replace("xmlns=", "xmlns:sm="),
    "references": XML.replace("é", "&#xE9;").replace("&amp;", "&#38;"),
    "stylesheet": XML.replace("?>", '?><?xml-stylesheet href="a.xsl"?>'),
    "two gzip members": gzip.compress(XML[:150].encode()) + gzip.compress(XML[150:].encode()),
}


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_is_read(kind, pack):
    read = Reading(pack(KINDS[kind].encode()))
    assert (read.kind, read.locs, read.faults) == (kind, URLS, [])
    assert {listing.is_sitemap for listing in read.listings} == {kind == "sitemapindex"}


@pytest.mark.parametrize("name", SPELLINGS)
def test_spellings_read_the_same_wherever_a_piece_ends(name, monkeypatch):
    for size in [text.PIECE, *range(90, 260)]:
        monkeypatch.setattr(text, "PIECE", size)
        read = Reading(SPELLINGS[name])
        assert (read.locs, read.lines, read.faults) == (URLS, [3, 4, 5], []), size


def test_a_text_file_may_have_a_mark_blank_lines_and_padding():
    read = Reading(f"\ufeff{A} \r\n\r\n\t{B}\r\n{C}\r".encode("utf-16-le"))
    assert (read.locs, read.lines, read.faults) == (URLS, [1, 3, 4], [])


def test_stray_bytes_are_kept_and_change_no_other_line():
    assert Reading(b"/caf\xe9\n" + B.encode() + b"\n/th\xe9").locs == ["/caf%E9", B, "/th%E9"]


def test_damaged_gzip_that_holds_no_sitemap_is_a_fault_of_line_one():
    assert [fault.line for fault in Reading(gzip.compress(b"Not found")[:-4]).faults] == [1]


def test_an_rss_item_with_no_link_gives_its_guid_if_that_is_a_url():
    items = each("<item><guid>{}</guid></item>") + "<item><guid>tag:7</guid></item>"
    assert Reading(f"<rss><channel>{items}</channel></rss>").locs == URLS


@pytest.mark.parametrize(
    ("broken", "locs"),
    [
        (entry(f"{A}?x=1&copy=2"), [f"{A}?x=1&copy=2"]),
        (entry(f"{A}\x01b"), [f"{A}%01b"]),
        (entry(f"{A}&#1;b"), [f"{A}%01b"]),
        (f"<url><loc>{A}2</loc>", [f"{A}2"]),
        (f"<url><loc>{A}2</url>", [f"{A}2"]),
        (f"<url><loc>{A}2</loc><lastmod>2024</url>", [f"{A}2"]),
        (f"<url><loc>{A}2</loc><video:title/></url>", [f"{A}2"]),
        (f"<url><image:image><image:loc>{A}.png</image:loc><loc>{A}2</loc></url>", [f"{A}2"]),
        (f"<URL><LOC>{A}2</LOC></URL>", [f"{A}2"]),
        (entry(f"{A}<b"), []),
        (entry(f"{A}</b>c"), []),
        ("<b>Warning</b>", []),
    ],
)
def test_a_broken_entry_is_named_by_line_and_costs_no_other(broken, locs):
    read = Reading(urlset(entry(A), broken, entry(C)))
    assert read.locs == [A, *locs, C]
    assert read.lines == [3, *[4] * len(locs), 5]
    assert [fault.check for fault in read.faults] == ["sitemap-malformed"]
    assert read.faults[0].line == 4


def test_an_extension_never_stands_in_for_the_page():
    more = f"<image:loc>{A}.png</image:loc><lastmod>2024-03-14</lastmod><image:lastmod>1999</image:lastmod>"
    (listing,) = Reading(urlset(f"<url>{more}<loc>{A}</loc></url>")).listings
    assert (listing.loc, listing.lastmod) == (A, "2024-03-14")


def test_markup_within_a_loc_does_not_shorten_it():
    assert Reading(urlset(entry(f"{A}<b>c</b>d"))).locs == [""]


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
@pytest.mark.parametrize("kind", ["urlset", "sitemapindex", "rss", "feed"])
def test_a_file_cut_anywhere_gives_a_fault_and_only_whole_urls(kind, pack):
    whole = pack(KINDS[kind].strip().encode())
    for length in range(len(whole)):
        read = Reading(whole[:length])
        assert read.faults
        assert read.locs == URLS[: len(read.locs)]
    assert read.locs == URLS


def test_a_cut_gzip_of_text_gives_no_half_line():
    whole = gzip.compress(KINDS["text"].encode())
    assert {loc for length in range(len(whole)) for loc in Reading(whole[:length]).locs} == {A, B}


@pytest.mark.parametrize(
    ("content", "locs", "reason"),
    [
        ("", [], "empty"),
        ("Not found", [], "neither XML"),
        ("<!DOCTYPE html><html><body>Hello</body></html>", [], "an HTML page"),
        ("<catalog/>", [], "no urlset"),
        ("\n" + XML, URLS, "precedes the XML declaration"),
        ("Warning: no such file\n" + XML, URLS, "precedes the XML declaration"),
        (XML.replace('"1.0"', "“1.0”"), URLS, "curly quotes"),
        (XML + "cached in 0.2 s", URLS, "follows </urlset>"),
        (XML.replace(NAMESPACE, "http://www.google.com/schemas/sitemap/0.84"), URLS, "0.84"),
    ],
)
def test_a_fault_of_the_whole_file_is_named_once(content, locs, reason):
    read = Reading(content)
    assert read.locs == locs
    assert [reason in fault.detail for fault in read.faults] == [True]


def test_entities_are_never_expanded(tmp_path):
    (private := tmp_path / "private").write_text("private")
    doctype = f'<!DOCTYPE urlset [<!ENTITY word "expanded"><!ENTITY file SYSTEM "{private.as_uri()}">]>'
    read = Reading(urlset(entry(f"{A}&word;"), entry(f"{A}&file;")).replace("?>", f"?>{doctype}"))
    assert read.locs == [f"{A}&word;", f"{A}&file;"]
    assert "declares entities" in read.faults[0].detail


def test_a_long_file_is_streamed_and_keeps_its_line_numbers():
    lines = [entry(f"{A}{number}") for number in range(70_000)]
    lines[69_000] = f"<url><loc>{A}69000</loc><a></url>"
    file = BytesIO(urlset(*lines).encode())
    next(iter(reader.SitemapReader(file)))
    assert file.tell() <= 2 * text.PIECE
    read = Reading(file.getvalue())
    assert read.locs == [f"{A}{number}" for number in range(70_000)]
    assert read.lines == list(range(3, 70_003))
    assert [fault.line for fault in read.faults] == [69_003]


def test_decompression_stops_at_the_limit(monkeypatch):
    monkeypatch.setattr(text, "MAX_READ_BYTES", 300_000)
    read = Reading(gzip.compress(urlset(entry(A), " " * 2_000_000, entry(C)).encode()))
    assert (read.locs, [fault.check for fault in read.faults]) == ([A], ["sitemap-too-large"])


@pytest.mark.parametrize("start", [f"{A}\n{A}", f'<urlset xmlns="{NAMESPACE}">{entry(A)}\n<url><loc>'])
def test_an_endless_entry_ends_the_reading(start, monkeypatch):
    monkeypatch.setattr(reader, "MAX_ENTRY_CHARACTERS", 1_000_000)
    read = Reading(start + "a" * 2_000_000)
    assert read.locs == [A]
    assert ["The rest was not read" in fault.detail for fault in read.faults] == [True]


def test_counts_equal_those_of_other_parsers(reference):
    expected = {case["file"]: case["urls"] for case in json.loads((reference / "sitemaps/expected.json").read_text())}
    assert {name: len(Reading((reference / "sitemaps" / name).read_bytes()).locs) for name in expected} == expected
