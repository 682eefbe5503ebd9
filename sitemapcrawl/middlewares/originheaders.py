"""Adds the user's headers and a redirect chain's cookies, for the crawled origin alone."""

from functools import cache

from scrapy import Request

from sitemapcrawl.component import Component
from sitemapcrawl.options.identity import users_headers


class OriginHeadersMiddleware(Component):
    def setup(self) -> None:
        self._headers_for = cache(lambda origin: users_headers(self.run.options, origin))

    def process_request(self, request: Request) -> None:
        origin = self.run.origin
        if not request.url.startswith(origin + "/"):
            return
        headers, cookies = dict(self._headers_for(origin)), request.meta.get("cookies")
        if cookies:
            headers["Cookie"] = "; ".join(filter(None, (headers.get("Cookie"), cookies)))
        for name, value in headers.items():
            request.headers[name] = value
