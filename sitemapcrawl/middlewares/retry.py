"""Tries a failed request again, a little later each time."""

import time

from scrapy import Request
from scrapy.http import Response

from sitemapcrawl.crawl.component import Component
from sitemapcrawl.download.handler import reply_of, reply_of_error
from sitemapcrawl.download.reply import Reply
from sitemapcrawl.outcomes import RETRIED, Outcome
from sitemapcrawl.web.headers import retry_after
from sitemapcrawl.web.pace import LONGEST_RETRY_AFTER

RETRIES_AFTER_429 = 10
FIRST_BACK_OFF = 0.5
LONGEST_BACK_OFF = 60.0


class RetryMiddleware(Component):
    def process_response(self, request: Request, response: Response) -> Response | Request:
        return (response.status >= 400 and self._retry(request, reply_of(response))) or response

    def process_exception(self, request: Request, exception: Exception) -> Request | None:
        return self._retry(request, reply_of_error(request.url, exception))

    def _retry(self, request: Request, reply: Reply) -> Request | None:
        if reply.outcome not in RETRIED or reply.is_final or request.meta.get("dont_retry"):
            return None
        is_limited = reply.outcome is Outcome.RATE_LIMITED
        counter, most = ("refusals", RETRIES_AFTER_429) if is_limited else ("retry_times", self.run.options.retries)
        tries, now = request.meta.get(counter, 0), time.time()
        if tries >= most or retry_after(reply.headers, now) > LONGEST_RETRY_AFTER:
            self.crawler.stats.inc_value("retry/max_reached")
            return None
        self.crawler.stats.inc_value("retry/count")
        # After a 429 it is the whole run's pace that backs off.
        wait = FIRST_BACK_OFF if is_limited else min(LONGEST_BACK_OFF, FIRST_BACK_OFF * 2**tries)
        return request.replace(meta=request.meta | {counter: tries + 1, "not_before": now + wait})
