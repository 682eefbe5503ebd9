"""Adds the default headers. The user's own, and a redirect chain's cookies, go to the crawled origin alone."""

from functools import cache

from scrapy import Request
from scrapy.crawler import Crawler

from sitemapcrawl.crawl.component import Component
from sitemapcrawl.options.identity import users_headers


class HeadersMiddleware(Component):
    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self._defaults = crawler.settings.getdict("DEFAULT_REQUEST_HEADERS")
        self._users_headers = cache(lambda origin: users_headers(self.run.options, origin))

    def process_request(self, request: Request) -> None:
        origin = self.run.site.origin
        if not request.url.startswith(origin + "/"):
            request.headers.setdefault("Accept", self._defaults.get("Accept"))
            return
        for name, value in self._defaults.items():
            request.headers.setdefault(name, value)
        headers = self._users_headers(origin)
        if cookies := request.meta.get("chain_cookies"):
            headers = headers | {"Cookie": "; ".join(filter(None, (headers.get("Cookie"), cookies)))}
        for name, value in headers.items():
            request.headers[name] = value
