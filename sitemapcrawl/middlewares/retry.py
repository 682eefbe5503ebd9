"""Tries again, a little later each time."""

import time

from scrapy import Request

from sitemapcrawl.component import Component
from sitemapcrawl.download.answer import Answer
from sitemapcrawl.outcomes import RETRIED, Outcome
from sitemapcrawl.web.headers import retry_after
from sitemapcrawl.web.pace import LONGEST_RETRY_AFTER

RETRIES_AFTER_429 = 10
FIRST_BACK_OFF = 0.5
LONGEST_BACK_OFF = 60.0


class RetryMiddleware(Component):
    def process_response(self, request: Request, response: Answer) -> Answer | Request:
        if response.outcome not in RETRIED or response.is_final or request.meta.get("dont_retry"):
            return response
        limited = response.outcome is Outcome.RATE_LIMITED
        counter, most = ("refusals", RETRIES_AFTER_429) if limited else ("retry_times", self.run.options.retries)
        tries, now = request.meta.get(counter, 0), time.time()
        if tries >= most or retry_after(response.fields, now) > LONGEST_RETRY_AFTER:
            return response
        # After a 429 it is the whole run's pace that backs off.
        wait = FIRST_BACK_OFF if limited else min(LONGEST_BACK_OFF, FIRST_BACK_OFF * 2**tries)
        return request.replace(meta=request.meta | {counter: tries + 1, "not_before": now + wait})
