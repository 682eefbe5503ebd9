"""Keeps the responses with which the run was opened, so that the start page is downloaded only once."""

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.http import Response

from sitemapcrawl.crawl.component import Component


class StartPageMiddleware(Component):
    """It is next to the downloader, so that the other middlewares see each response as the site sent it."""

    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self._kept: dict[str, Response] = {}

    def process_request(self, request: Request) -> Response | None:
        return self._kept.pop(request.url, None) if "lease" in request.meta else None

    def process_response(self, request: Request, response: Response) -> Response:
        if request.meta.get("is_start"):
            self._kept[request.url] = response.replace(flags=[*response.flags, "cached"], request=None)
        return response
