"""Tells the run's pace, and its watch for outages, how each request went. The scheduler acts on them."""

import time

from scrapy import Request
from scrapy.exceptions import IgnoreRequest
from scrapy.http import Response

from sitemapcrawl.component import Component
from sitemapcrawl.download.answer import Answer
from sitemapcrawl.outcomes import RETRIED, Outcome
from sitemapcrawl.web.headers import retry_after


class ThrottleMiddleware(Component):
    def process_request(self, request: Request) -> None:
        now = request.meta["started"] = time.time()
        self.run.pace.started(now)

    def process_response(self, request: Request, response: Response) -> Answer:
        answer = Answer.from_response(response)
        started = request.meta.pop("started", None)
        if started is None or not request.url.startswith(self.run.origin + "/"):
            return answer
        now, outcome = time.time(), answer.outcome
        if outcome not in RETRIED:
            # robots.txt and sitemaps are often static files, beside which every page would seem to lag.
            if "lease" in request.meta or self.run.pace.gap > self.run.pace.delay:
                self.run.pace.answered(started, now)
        elif outcome in (Outcome.RATE_LIMITED, Outcome.TIMEOUT) or answer.status == 503:
            pause = retry_after(answer.fields, now)
            self.run.pace.refused(started, now, pause, rate_limit=outcome is Outcome.RATE_LIMITED)
        if "lease" in request.meta:
            self.run.outage.observe(started, failed=outcome in RETRIED)
        return answer

    def process_exception(self, request: Request, exception: Exception) -> Answer:
        """Our own handler gives failures as answers, but a user's handler or middleware may raise."""
        outcome = Outcome.DROPPED if isinstance(exception, IgnoreRequest) else Outcome.NETWORK_ERROR
        return Answer.failure(request.url, outcome, f"{type(exception).__name__}: {exception}")
