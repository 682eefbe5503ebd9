"""Entries in a real SQLite ledger, and the files that they give."""

import gzip
import random
from collections import Counter

import pytest
from lxml import etree

from sitemapcrawl.errors import JobError
from sitemapcrawl.export.exporter import Exporter
from sitemapcrawl.export.layout import Layout
from sitemapcrawl.ledger import entries
from sitemapcrawl.ledger.entries import Entry
from sitemapcrawl.options import Options
from sitemapcrawl.protocol.limits import NEWS_SECTION
from sitemapcrawl.protocol.writer import parse_shard_name, url_element
from sitemapcrawl.web.scope import Scope

SITE = "https://shop.test/"


def entry(name, section="", shard=None, padding=0):
    xml = url_element(f"{SITE}{name}", None, None, None, " " * padding)
    return Entry(section, shard, xml, len(xml.encode()), None)


def files_of(db, rows=(), **options):
    def work():
        entries.store(db, rows)
        return dict(Exporter(db, Layout(Options(url=SITE, **options), Scope.of(SITE)), None, 0).files())

    return db.transact(work)


def numbered(count, section=""):
    return [(id, entry(id, section)) for id in range(1, count + 1)]


def names_in(data):
    return [loc.text.removeprefix(SITE) for loc in etree.fromstring(data).iter("{*}loc")]


@pytest.mark.parametrize("seed", range(8))
def test_shards_hold_each_url_once_within_both_limits_as_a_site_and_the_limits_change(db, seed):
    chance, live, places = random.Random(seed), {}, {}
    for _ in range(12):
        limits = {"max_urls": chance.randint(1, 30), "max_bytes": chance.randint(700, 5_000)}
        gone = chance.sample(sorted(live), chance.randint(0, len(live) // 2))
        db.transact(lambda gone=gone: entries.remove(db, gone))
        live = {id: section for id, section in live.items() if id not in gone}
        rows = []
        for id in chance.sample(range(1, 200), 40):  # some are new, the others grow or shrink in place
            shard = places[id] if id in live else None
            section = live.setdefault(id, chance.choice(["", "", "blog"]))
            rows.append((id, entry(id, section, shard, chance.randint(0, 300))))

        files = files_of(db, rows, **limits)
        *shards, index = files
        assert index == "sitemap.xml" and names_in(files[index]) == shards
        found = Counter()
        for name in shards:
            data = gzip.decompress(files[name])
            ids = list(map(int, names_in(data)))
            assert 0 < len(ids) <= limits["max_urls"] and len(data) <= limits["max_bytes"]
            section, shard = parse_shard_name("sitemap", name)
            assert {live[id] for id in ids} == {section}
            places |= dict.fromkeys(ids, shard)
            found.update(ids)
        assert found == Counter(live.keys())
        assert files_of(db, **limits) == files


def test_a_new_url_fills_a_gap_and_leaves_the_other_shards_alone(db):
    before = files_of(db, numbered(9), max_urls=3)
    db.transact(lambda: entries.remove(db, [5]))
    after = files_of(db, [(10, entry("0-sorts-first"))], max_urls=3)
    assert [name for name in after if after[name] != before[name]] == ["sitemap-2.xml.gz", "sitemap.xml"]


def test_the_order_of_discovery_leaves_no_trace(db):
    first = files_of(db, enumerate(map(entry, "abcde"), 1), max_urls=2)
    db.transact(lambda: entries.clear(db))
    assert files_of(db, enumerate(map(entry, "dbeac"), 1), max_urls=2) == first


def test_the_protocols_limit_and_the_lower_one_for_news_hold_by_default(db):
    news = [(60_000 + id, each) for id, each in numbered(1_001, NEWS_SECTION)]
    files = files_of(db, numbered(50_001) + news, gzip=False)
    assert {name: data.count(b"<url>") for name, data in files.items()} == {
        "sitemap-1.xml": 50_000,
        "sitemap-2.xml": 1,
        "sitemap-google-news-1.xml": 1_000,
        "sitemap-google-news-2.xml": 1,
        "sitemap.xml": 0,
    }


def test_an_entry_that_fits_no_shard_is_an_error(db):
    with pytest.raises(JobError, match="`max_bytes` is too small"):
        files_of(db, [(1, entry("a", padding=600))], max_bytes=600)


def test_without_an_index_there_is_one_file_up_to_the_last_byte(db):
    files = files_of(db, numbered(20), index=False)
    assert list(files) == ["sitemap.xml.gz", "sitemap.xml"]
    data = files["sitemap.xml"]
    assert gzip.decompress(files["sitemap.xml.gz"]) == data and len(names_in(data)) == 20
    assert files_of(db, index=False, gzip=False, max_urls=20, max_bytes=len(data)) == {"sitemap.xml": data}
    for limit in ({"max_urls": 19}, {"max_bytes": len(data) - 1}):
        with pytest.raises(JobError, match="do not fit one file"):
            files_of(db, index=False, **limit)


@pytest.mark.parametrize("served", ["https://cdn.test/m", "https://cdn.test/m/", "https://cdn.test/m/map.xml"])
def test_the_index_names_the_shards_where_they_are_served(db, served):
    files = files_of(db, numbered(1), filename="map", sitemap_url=served)
    assert names_in(files["map.xml"]) == ["https://cdn.test/m/map-1.xml.gz"]
