"""Asks only for what has changed since the ledger saw it."""

from scrapy import Request
from scrapy.http import Response

from sitemapcrawl.crawl.component import Component
from sitemapcrawl.download.handler import reply_of
from sitemapcrawl.web.headers import speaks_for_the_page

_CONDITIONS = ("If-None-Match", "If-Modified-Since")


class ConditionalRequestMiddleware(Component):
    """`meta["validators"]` holds the stored ETag and Last-Modified."""

    def process_request(self, request: Request) -> None:
        for name, value in zip(_CONDITIONS, request.meta.get("validators", ()), strict=False):
            if value:
                request.headers[name] = value

    def process_response(self, request: Request, response: Response) -> Response | Request:
        if response.status != 304 or "validators" not in request.meta:
            return response
        # The server's configuration can add a header while the file stays the same.
        if not speaks_for_the_page(reply_of(response).headers, self.run.config.agents):
            return response
        in_full = request.copy()
        del in_full.meta["validators"]
        for name in _CONDITIONS:
            in_full.headers.pop(name, None)
        return in_full
