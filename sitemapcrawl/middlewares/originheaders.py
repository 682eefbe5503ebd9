"""Adds the user's headers and a redirect chain's cookies, for the crawled origin alone."""

from scrapy import Request

from sitemapcrawl.component import Component
from sitemapcrawl.options.identity import users_headers


class OriginHeadersMiddleware(Component):
    def process_request(self, request: Request) -> None:
        origin = self.run.origin
        if not request.url.startswith(origin + "/"):
            return
        headers, cookies = users_headers(self.run.options, origin), request.meta.get("cookies")
        if cookies:
            headers["Cookie"] = "; ".join(filter(None, (headers.get("Cookie"), cookies)))
        for name, value in headers.items():
            request.headers[name] = value
