"""A user's own Scrapy components, added with `-s`, work beside ours."""

import asyncio
import json
import re

import pytest
from scrapy import Request, signals
from scrapy.exceptions import DropItem, IgnoreRequest, StopDownload
from scrapy.http import HtmlResponse

from tests.website import file, html, moved, status


class Signing:
    async def process_request(self, request):
        await asyncio.sleep(0)
        if request.url.endswith("/ignored"):
            raise IgnoreRequest
        request.headers["X-Signed"] = "yes"


class Dropping:
    async def process_item(self, item):
        if item.url.endswith("/dropped"):
            raise DropItem("unwanted")
        return item


class Ignoring:
    def process_request(self, request):
        if request.url.endswith("/ignored"):
            raise IgnoreRequest


class Offline:
    lazy = False

    async def download_request(self, request):
        if request.url.endswith("/down"):
            raise OSError("no route")
        page = html("/offline", "/down") if request.url.endswith(("/", "/offline")) else None
        body = page.content(request.url) if page else b""
        return HtmlResponse(request.url, status=200 if page else 404, headers={"Content-Type": "text/html"}, body=body)

    async def close(self):
        pass


class Idle:
    pass


def setting(name, value):
    return f"-s{name}={json.dumps(value)}"


def test_added_components_leave_ours_in_place(site):
    paths = ["/kept", "/forbidden", "/noindex", "/ignored", "/login"]
    site.pages = {"/": html(*paths)} | {path: html() for path in paths}
    site.pages |= {"/login": moved("/dropped", Set_Cookie="key=s3cret"), "/dropped": html()}
    site.pages["/robots.txt"] = file("User-agent: *\nDisallow: /forbidden")
    site.pages["/noindex"] = html(head='<meta name="robots" content="noindex">')
    added = {
        "DOWNLOADER_MIDDLEWARES": Signing,
        "ITEM_PIPELINES": Dropping,
        "SPIDER_MIDDLEWARES": Idle,
        "EXTENSIONS": Idle,
    }
    settings = [setting(name, {f"{__name__}.{component.__name__}": 500}) for name, component in added.items()]
    result = site.crawl("sitemap", *settings)
    assert result.listed == {"/", "/kept"}
    assert "unwanted" in result.output and "s3cret" not in result.output
    assert {"/forbidden", "/ignored"}.isdisjoint(site.requested)
    assert {visit.headers["X-Signed"] for visit in site.visits} == {"yes"}


def test_a_middleware_that_never_waits_may_still_raise(site):
    site.pages = {"/": html("/ignored"), "/ignored": html()}
    result = site.crawl("sitemap", setting("DOWNLOADER_MIDDLEWARES", {f"{__name__}.Ignoring": 500}))
    assert result.listed == {"/"} and "1  dropped" in result.output
    assert "/ignored" not in site.requested


def test_another_download_handler_takes_every_request(site):
    result = site.crawl("sitemap", setting("DOWNLOAD_HANDLERS", {"http": f"{__name__}.Offline"}), retries=0)
    assert result.listed == {"/", "/offline"}
    assert "network-error" in result.output
    assert site.requested == []


def test_a_component_that_cannot_be_loaded_is_named(site):
    site.crawl("sitemap", setting("ITEM_PIPELINES", {"mine.Missing": 500})).refused("mine.Missing", "ITEM_PIPELINES")
    assert site.requested == []


class Rebuilding:
    def process_response(self, request, response):
        response.headers.pop("X-Robots-Tag", None)
        return response.replace(body=response.body.replace(b"/a-typo", b"/a-typo-fixed"))


class Swallowing:
    async def process_spider_output(self, response, result):
        async for item in result:
            if not item.url.endswith("/filtered"):
                yield item

    def process_request(self, request):
        return Request(request.url + "-instead") if request.url.endswith("/replaced") else None


class Listening:
    @classmethod
    def from_crawler(cls, crawler):
        listener = cls()
        crawler.signals.connect(listener.headers, signals.headers_received)
        crawler.signals.connect(listener.data, signals.bytes_received)
        crawler.signals.connect(listener.downloaded, signals.response_downloaded)
        return listener

    def headers(self, headers):
        if "X-Unwanted" in headers:
            raise StopDownload

    def data(self, request):
        print("bytes of", request.url)

    def downloaded(self, response):
        print("downloaded", response.url)


@pytest.mark.parametrize("order", [350, 543, 985])
def test_a_middleware_may_replace_a_response_and_edit_its_headers(site, order):
    headers = {"Last-Modified": "Tue, 02 Jan 2024 10:00:00 GMT", "X-Robots-Tag": "noindex"}
    site.pages = {"/": html("/a-typo", etag=True), "/a-typo-fixed": html(etag=True, headers=headers)}
    for _ in range(2):
        result = site.crawl("sitemap", setting("DOWNLOADER_MIDDLEWARES", {f"{__name__}.Rebuilding": order}))
        assert result.tag("lastmod")["/a-typo-fixed"].startswith("2024-01-02") and len(result.listed) == 2


def test_a_page_that_a_middleware_swallows_does_not_hang_the_run(site):
    site.pages = {"/": html("/filtered", "/replaced"), "/filtered": html(), "/replaced": html()}
    added = [
        setting(name, {f"{__name__}.Swallowing": 500}) for name in ("SPIDER_MIDDLEWARES", "DOWNLOADER_MIDDLEWARES")
    ]
    result = site.crawl("sitemap", *added)
    assert result.listed == {"/"} and "2  dropped" in result.output


def test_the_downloaders_signals_fire_and_may_stop_a_download(site):
    site.pages = {"/": html("/a", "/b"), "/a": html(), "/b": html(headers={"X-Unwanted": "1"})}
    result = site.crawl("sitemap", setting("EXTENSIONS", {f"{__name__}.Listening": 0}))
    assert result.listed == {"/", "/a"}
    assert f"bytes of {site.origin}/a" in result.output and f"downloaded {site.origin}/a" in result.output


def test_stock_settings_work_or_are_named(site):
    site.pages = {"/": html("/big", "/down"), "/big": html(text="x" * 20_000), "/down": status(500)}
    given = ["DOWNLOAD_MAXSIZE=10000", "RETRY_ENABLED=0", "JOBDIR=job", "AUTOTHROTTLE_ENABLED=1", "USER_AGENT=mine"]
    result = site.crawl("sitemap", *(f"-s{each}" for each in given))
    assert result.listed == {"/"} and "too-large" in result.output
    assert re.findall(r"The setting (\w+) has no effect", result.output) == ["AUTOTHROTTLE_ENABLED", "JOBDIR"]
    assert site.requested.count("/down") == 1 and {visit.headers["User-Agent"] for visit in site.visits} == {"mine"}


def test_the_http_cache_keeps_pages_but_no_failure(site):
    site.pages = {"/": html("/a", "/b"), "/a": html(), "/b": status(503)}
    cache = ["-sHTTPCACHE_ENABLED=1", f"-sHTTPCACHE_DIR={site.folder / 'cache'}"]
    site.crawl("sitemap", *cache, retries=0).ok()
    site.pages["/b"] = html()
    assert site.crawl("sitemap", *cache).listed == {"/", "/a", "/b"}
    assert site.requested == ["/b"]


def test_a_log_file_tells_how_the_run_ended(site):
    log = site.folder / "job.log"
    site.crawl("sitemap", f"-sLOG_FILE={log}").refused("404")
    assert "'finish_reason': 'failed'" in log.read_text()


@pytest.mark.parametrize("words", [["fetch"], ["shell", "-c", "response.css('main::text').get()"]])
def test_scrapy_fetch_and_shell(site, words):
    site.pages = {"/": moved("/a"), "/a": html(text="The page's words")}
    assert "The page's words" in site.scrapy(*words, site.origin).ok().output
