import csv
import errno
import json

import pytest
from click.testing import CliRunner
from scrapy.extensions.feedexport import FileFeedStorage

from sitemapcrawl.cli import main
from tests.website import file, html


def test_flags_file_and_settings_together(site):
    site.pages = {"/": html("/a", "/b", "/c", "/d"), "/a": html("/far"), "/far": html()}
    site.pages |= {"/b": html(), "/c": html(), "/d": file("<title>=1+1</title><p>Sum", "text/html")}
    (site.folder / "site.toml").write_text(f'url = "{site.origin}"\nout = "out"\nexclude = ["/a"]\nmax_urls = 2\n')
    flags = ["--config", "site.toml", "--exclude", "/b", "--exclude", "/c", "--no-gzip", "--headers", "X-Key: 1"]
    settings = ["-s", "DEPTH_LIMIT=1", "-s", "USER_AGENT=mine/1", "-O", "pages.csv"]
    assert site.command("generate", *flags, *settings).listed == {"/", "/a", "/d"}
    assert set(site.files) == {"sitemap.xml", "sitemap-1.xml", "sitemap-2.xml"}
    assert {(visit.headers["User-Agent"], visit.headers["X-Key"]) for visit in site.visits} == {("mine/1", "1")}
    rows = {row["url"]: row for row in csv.DictReader((site.folder / "pages.csv").read_text().splitlines())}
    assert rows[f"{site.origin}/d"]["title"] == "'=1+1"
    assert "Not listed (too-deep)" in site.command("why", f"{site.origin}/far").ok().output


def test_a_bad_option_is_named_before_any_request(site):
    site.crawl(max_page=5).refused("max_page", "max_pages")
    site.command("generate", site.origin, "--concurrency", "many").refused("concurrency", "many")
    assert site.requested == []


def test_a_failed_run_leaves_an_earlier_feed_alone(site):
    feed = site.folder / "pages.jsonl"
    feed.write_text("earlier\n")
    site.command("generate", site.origin, "-O", feed).refused("start page", "404")
    assert feed.read_text() == "earlier\n"


def test_a_feed_that_cannot_be_written_fails_the_run(site):
    site.tree(2)
    (site.folder / "taken").write_text("a file")
    site.command("generate", site.origin, "-O", "taken/pages.jsonl").refused("taken/pages.jsonl")
    assert site.requested == []


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["why", "https://shop.test/"], "No run in"),
        (["why", "ftp://shop.test/"], "ftp://shop.test/"),
        (["generate", "--max-page", "5"], "--max-pages"),
    ],
)
def test_a_mistake_gets_a_message(tmp_path, words, message):
    result = CliRunner().invoke(main, [*words, "--state", str(tmp_path)])
    assert result.exit_code != 0 and isinstance(result.exception, SystemExit)
    assert message in result.output


class FullDisk(FileFeedStorage):
    def open(self, spider):
        raise OSError(errno.ENOSPC, "No space left")


def test_a_feed_that_fills_the_disk_is_no_success(site):
    site.tree(3)
    storages = json.dumps({"file": f"{__name__}.FullDisk"})
    feed = (site.folder / "pages.jsonl").as_uri()
    site.crawl("sitemap", "-O", feed, "-s", f"FEED_STORAGES={storages}").refused("No space left")
