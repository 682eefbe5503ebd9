"""Tells the run's pace, and its watch for outages, how each request went. The frontier acts on them."""

import time

from scrapy import Request
from scrapy.http import Response

from sitemapcrawl.crawl.component import Component
from sitemapcrawl.download.handler import reply_of, reply_of_error
from sitemapcrawl.download.reply import Reply
from sitemapcrawl.outcomes import RETRIED, Outcome
from sitemapcrawl.web.headers import retry_after


class ThrottleMiddleware(Component):
    def process_request(self, request: Request) -> None:
        now = request.meta["started"] = time.time()
        self.run.live.pace.started(now)

    def process_response(self, request: Request, response: Response) -> Response:
        if "cached" not in response.flags:
            self._observe(request, reply_of(response) if response.status >= 400 else None)
        return response

    def process_exception(self, request: Request, exception: Exception) -> None:
        self._observe(request, reply_of_error(request.url, exception))

    def _observe(self, request: Request, error: Reply | None) -> None:
        live, started, now = self.run.live, request.meta.pop("started", None), time.time()
        if started is None or not request.url.startswith(live.site.origin + "/"):
            return
        is_page, failure = "lease" in request.meta, error if error and error.outcome in RETRIED else None
        if failure is None:
            # robots.txt and sitemaps are often static files, beside which every page would seem to lag.
            if is_page or live.pace.gap > live.pace.delay:
                live.pace.responded(started, now)
        elif failure.outcome in (Outcome.RATE_LIMITED, Outcome.TIMEOUT) or failure.status == 503:
            pause = retry_after(failure.headers, now)
            live.pace.refused(started, now, pause, rate_limit=failure.outcome is Outcome.RATE_LIMITED)
        if is_page:
            live.outage.observe(started, failed=failure is not None)
