import pytest

from sitemapcrawl.audit.inspection import HashSet
from sitemapcrawl.audit.validation import LocalValidation
from tests.audit.samples import alternates, index_xml, pages_xml

SITE = "https://shop.test"
A, B = f"{SITE}/a", f"{SITE}/b"


def with_tags(xml):
    return pages_xml(B, (A, xml))


def with_alternates(**hrefs):
    return with_tags(alternates("xhtml:link", **hrefs))


def dated(lastmod):
    return with_tags(f"<lastmod>{lastmod}</lastmod>")


def numbered(count):
    return "".join(f"{SITE}/{number}\n" for number in range(count))


# The check, the line of its one finding, the faulty file, and the nearest sound one.
CASES = [
    ("sitemap-unreachable", 2, index_xml(f"{SITE}/lost.xml"), index_xml(f"{SITE}/shard.xml")),
    ("sitemap-nested-index", 2, index_xml(f"{SITE}/index.xml"), index_xml(f"{SITE}/shard.xml")),
    ("sitemap-malformed", 2, pages_xml(f"{A}?x&y", f"{B}?x&y"), pages_xml(f"{A}?x&amp;y")),
    ("sitemap-malformed", 3, pages_xml(A, B).removesuffix("</urlset>\n"), pages_xml(A, B)),
    ("sitemap-malformed", 1, "<!doctype html><html><p>Not found", f"{A}\r\n{B}\r\n"),
    ("sitemap-malformed", 1, pages_xml(), f"<rss><channel><item><link>{A}</link></item></channel></rss>"),
    ("sitemap-namespace", 1, pages_xml(A, B).replace("/0.9", "/0.84"), pages_xml(A, B)),
    ("sitemap-too-large", None, numbered(50_001), numbered(50_000)),
    ("entry-invalid", 3, pages_xml(A, "/b"), pages_xml(A, f"{SITE}/bücher")),
    ("entry-invalid", 2, pages_xml(f"{A} b"), pages_xml(f"{A}%20b")),
    ("entry-invalid", 2, pages_xml(A.ljust(2048, "a")), pages_xml(A.ljust(2047, "a"))),
    ("entry-invalid", 3, dated("2024-05-06T07:08:09"), dated("2024-05-06T07:08+02:00")),
    ("entry-invalid", 3, dated("2023-02-29"), dated("2024-02-29")),
    ("entry-invalid", 3, with_tags("<priority>1.1</priority>"), with_tags("<priority>1</priority>")),
    ("entry-invalid", 3, with_tags("<changefreq>Daily</changefreq>"), with_tags("<changefreq>daily</changefreq>")),
    ("entry-invalid", 3, with_tags("<title>A</title>"), with_tags('<title xmlns="urn:ours">A</title>')),
    ("entry-out-of-scope", 3, pages_xml(A, "http://shop.test/b"), pages_xml(A, "https://SHOP.test:443/b")),
    ("entry-duplicate", 4, pages_xml(A, B, A), pages_xml(A, B, f"{A}/")),
    ("hreflang-invalid", 3, with_alternates(en_UK=A, de=B), with_alternates(en_GB=A, x_default=B)),
    ("hreflang-invalid", 3, with_alternates(de=B), with_alternates(de=B, zh_Hant=A)),
]


@pytest.mark.parametrize(("check", "line", "faulty", "sound"), CASES, ids=[case[0] for case in CASES])
def test_one_fault_gives_one_finding_and_its_sound_twin_none(tmp_path, check, line, faulty, sound):
    def findings(text):
        (tmp_path / "sitemap.xml").write_text(text, "utf-8")
        return [(finding.check, finding.line) for finding in LocalValidation(tmp_path / "sitemap.xml")]

    (tmp_path / "shard.xml").write_text(pages_xml(A))
    (tmp_path / "index.xml").write_text(index_xml(f"{SITE}/shard.xml"))
    assert findings(faulty) == [(check, line)]
    assert findings(sound) == []


def test_the_set_of_hashes_forgets_nothing_as_it_grows():
    hashes, codes = HashSet(), [number * 512 for number in range(-1500, 1500) if number]
    assert all(map(hashes.add, codes))
    assert not any(map(hashes.add, codes))
