"""Asks only for what has changed, and judges the Last-Modified header."""

import time

from scrapy import Request

from sitemapcrawl.component import Component
from sitemapcrawl.download.answer import Answer
from sitemapcrawl.outcomes import Outcome
from sitemapcrawl.web.dates import evidence
from sitemapcrawl.web.headers import last, speaks_for_the_page

_CONDITIONS = ("If-None-Match", "If-Modified-Since")


class LastModifiedMiddleware(Component):
    def process_request(self, request: Request) -> Answer | None:
        lease, run = request.meta.get("lease"), self.run
        if lease is None or not run.can_replay(lease) or "in_full" in request.meta:
            return None
        if run.is_recent(lease):
            answer = Answer.unasked(request.url, Outcome.OK)
            answer.unchanged = True
            return answer
        for name, value in zip(_CONDITIONS, (lease.etag, lease.last_modified), strict=True):
            if value:
                request.headers[name] = value
                request.meta["conditional"] = True
        return None

    def process_response(self, request: Request, response: Answer) -> Answer | Request:
        fields = response.fields
        if response.status == 304 and request.meta.pop("conditional", False):
            # A header can be added by the server's configuration while the file stays the same.
            if speaks_for_the_page(fields, self.run.agents):
                return request.replace(headers=None, meta=request.meta | {"in_full": True})
            response.outcome, response.detail, response.unchanged = Outcome.OK, None, True
        elif "last-modified" in fields:
            response.header_date = evidence(last(fields, "last-modified"), last(fields, "date"), time.time())
        return response
