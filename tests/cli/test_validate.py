import gzip
import json

from click.testing import CliRunner

from sitemapcrawl.cli import main
from tests.audit.samples import index_xml, pages_xml, served
from tests.website import file, moved

SITE = "https://shop.test"


def validate(*words):
    result = CliRunner().invoke(main, ["validate", *map(str, words)], catch_exceptions=False)
    return result.exit_code, result.output


def as_json(target):
    code, output = validate(target, "--json")
    report = json.loads(output)
    return code, report["urls"], [(each["check"], each["url"], each["line"]) for each in report["findings"]]


def test_the_text_names_file_line_and_remedy(site):
    (site.folder / "sitemap.xml").write_text(pages_xml(f"{SITE}/", "/about", f"{SITE}/?a&b"))
    lines = site.command("validate", "sitemap.xml").refused().output.splitlines()
    assert set(lines[:2]) == {
        "sitemap.xml:3: error entry-invalid: /about: Its loc is not an absolute http or https URL.",
        "sitemap.xml:4: error sitemap-malformed: An ampersand is not written as &amp;.",
    }
    assert all(line.startswith("To fix ") for line in lines[2:4])
    assert lines[4:] == ["Read 3 URLs in 1 file: 2 errors, 0 warnings, 0 notices"]


def test_the_text_is_capped_and_harmless_and_the_json_whole(tmp_path):
    (path := tmp_path / "urls.txt").write_text("".join(f"/{number}\x9b2J\n" for number in range(25)), "utf-8")
    output = validate(path)[1]
    assert output.count("error entry-invalid") == 20 and "5 more" in output and "\x9b" not in output
    assert [line for _, _, line in as_json(path)[2]] == list(range(1, 26))


def test_a_folder_gives_each_sitemap_once_and_a_notice_does_not_fail(tmp_path):
    index = index_xml(f"{SITE}/maps/part%201.xml.gz").encode()
    contents = {
        "sitemap.xml": index,
        "sitemap.xml.gz": gzip.compress(index),
        "part 1.xml.gz": gzip.compress(pages_xml(f"{SITE}/a", f"{SITE}/b").encode()),
        "sitemap-more.txt": f"{SITE}/c\n{SITE}/c\n".encode(),
        "a.atom": f'<feed xmlns="http://www.w3.org/2005/Atom"><entry><link href="{SITE}/a"/></entry></feed>'.encode(),
        "browserconfig.xml": b"<browserconfig/>",
        "robots.txt": b"User-agent: *",
    }
    for name, data in contents.items():
        (tmp_path / name).write_bytes(data)
    assert as_json(tmp_path) == (0, 5, [("entry-duplicate", f"{SITE}/c", 2)])


def test_nothing_to_read_is_a_clear_error(tmp_path):
    for target, words in ((tmp_path, "holds no sitemap"), (tmp_path / "lost.xml", "No such file")):
        code, output = validate(target)
        assert code != 0 and words in output


def test_a_url_is_followed_to_its_shards_and_robots_txt_widens_their_scope(site):
    index, lost = f"{site.origin}/maps/index.xml", f"{site.origin}/maps/lost.xml"
    site.pages["/maps/index.xml"] = file(index_xml(f"{site.origin}/maps/1.xml", lost))
    site.pages["/maps/1.xml"] = served(site, "/maps/a", "/b")
    unreachable = ("sitemap-unreachable", lost, 3)
    assert as_json(index) == (1, 2, [("entry-out-of-scope", f"{site.origin}/b", 3), unreachable])
    site.pages["/robots.txt"] = file(f"Sitemap: {index}")
    assert as_json(index) == (1, 2, [unreachable])
    assert f"{index}:3: error sitemap-unreachable: {lost}: It could not be fetched: status 404." in validate(index)[1]
    assert {"/maps/a", "/b"}.isdisjoint(site.requested)


def test_a_sitemap_that_redirects_may_list_the_site_that_serves_it(site, elsewhere):
    elsewhere.pages["/sitemap.xml"] = moved(f"{site.origin}/sitemap.xml")
    site.pages["/sitemap.xml"] = served(site, "/", "/a")
    assert as_json(f"{elsewhere.origin}/sitemap.xml") == (0, 2, [])


def test_local_shards_may_lie_in_subfolders(tmp_path):
    (tmp_path / "sitemap.xml").write_text(index_xml(f"{SITE}/docs/en/sitemap.xml", f"{SITE}/docs/de/sitemap.xml"))
    for code in ("en", "de"):
        (tmp_path / code).mkdir()
        (tmp_path / code / "sitemap.xml").write_text(pages_xml(f"{SITE}/docs/{code}/"))
    assert as_json(tmp_path) == (0, 2, [])


def test_credentials_are_sent_and_a_shard_outside_its_indexs_folder_is_named(site):
    shard = f"{site.origin}/other.xml"
    site.pages = {"/maps/index.xml": file(index_xml(shard)), "/other.xml": served(site, "/")}
    site.pages["/robots.txt"] = file(f"Sitemap: {site.origin}/maps/index.xml")
    code, output = validate(f"{site.origin}/maps/index.xml", "--auth", "me:pw", "--headers", "X-Key: 1")
    assert code == 1 and "where its index is" in output
    assert all(visit.headers["Authorization"] and visit.headers["X-Key"] for visit in site.visits)
