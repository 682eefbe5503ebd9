"""A user's own Scrapy components, added with `-s`, work beside ours."""

import asyncio
import json

from scrapy.exceptions import DropItem, IgnoreRequest
from scrapy.http import HtmlResponse

from sitemapcrawl.component import Component
from tests.website import file, html, moved


class Signing(Component):
    async def process_request(self, request):
        await asyncio.sleep(0)
        if request.url.endswith("/ignored"):
            raise IgnoreRequest
        request.headers["X-Signed"] = "yes"


class Dropping(Component):
    async def process_item(self, item):
        if item.url.endswith("/dropped"):
            raise DropItem("unwanted")
        return item


class Ignoring(Component):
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
