import gzip
import random

from sitemapcrawl.protocol import text, writer
from sitemapcrawl.web.urls import absolute
from tests.protocol.samples import KINDS, Reading

SPLINTERS = [
    *b"< > & \" ' / : <!-- --> <![CDATA[ ]]> <url> </url> <loc> </loc> <?x ?> &#0; &#xD800; &#x110000;".split(),
    *[
        b"\0",
        b"\xff",
        b"\xc3",
        b"\r",
        b"\n",
        b"xmlns:a=",
        b"\xff\xfe",
        b"\xef\xbf\xbf",
        b' xmlns="{}"',
        b' xmlns:xml="a"',
    ],
]


def mutated(chance):
    data = bytearray(chance.choice(list(KINDS.values())).encode(chance.choice(["utf-8"] * 5 + ["utf-16"])))
    if chance.random() < 0.1:
        data = bytearray(gzip.compress(data, mtime=0))
    for _ in range(chance.randint(1, 5)):
        at, other = chance.randint(0, len(data)), chance.randint(0, len(data))
        put = chance.choice([chance.choice(SPLINTERS), chance.randbytes(1), data[other : other + 40], b""])
        data[at : at + chance.choice([0, 0, 1, 12])] = put
    return bytes(data)


def test_any_damage_gives_entries_or_faults_that_can_be_stored():
    for seed in range(3000):
        read = Reading(mutated(random.Random(seed)))
        assert read.kind or read.faults, seed
        assert all(found.line >= 1 for found in read.listings + read.faults), seed
        said = "".join(read.locs + [fault.detail for fault in read.faults])
        assert said.encode(errors="ignore").decode() == said, seed
        assert "\0" not in said, seed


def test_what_is_written_reads_back_the_same(monkeypatch):
    chance = random.Random(1)
    parts = [*"ab/?&='\"<> %;#[]é日😀\\", "&amp;", "]]>", "<!--", "%2f", "&#1;"]
    monkeypatch.setattr(text, "PIECE", 257)
    for _ in range(100):
        urls = [absolute("https://example.com/" + "".join(chance.choices(parts, k=12))) for _ in range(20)]
        entries = [(url, chance.choice([None, "2024-03-14", "2024-03-14T10:00:00+00:00"])) for url in urls]
        body = "".join(writer.url_element(url, lastmod, "daily", 0.5) for url, lastmod in entries)
        shard = Reading(writer.urlset_head("a--b-1.xml", "a--b", {}) + body + writer.URLSET_FOOT)
        index = Reading(writer.index_document("a--b", [(url, None) for url in urls], "0"))
        assert [(listing.loc, listing.lastmod) for listing in shard.listings] == entries
        assert index.locs == urls
        assert shard.faults == index.faults == []


def test_a_shard_is_known_by_its_name_and_signature():
    name = writer.shard_name("map", "blog-2", 7, gzip=True)
    head = writer.urlset_head(name, "map", {}).encode()
    assert writer.parse_shard_name("map", name) == ("blog-2", 7)
    assert writer.parse_shard_name("map", "map-old.xml") is None
    assert writer.is_signed(head, name, "map")
    assert not writer.is_signed(head, "map-8.xml.gz", "map")
