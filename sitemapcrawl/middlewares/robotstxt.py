"""Keeps the crawler from what robots.txt, `exclude` or a trap rule forbids."""

from scrapy import Request

from sitemapcrawl.component import Component
from sitemapcrawl.download.answer import Answer
from sitemapcrawl.outcomes import Outcome
from sitemapcrawl.web.traps import IDLE


class RobotsTxtMiddleware(Component):
    """robots.txt itself is read when the run opens, and the run fails without it: see crawl/opening.py."""

    def process_request(self, request: Request) -> Answer | None:
        lease = request.meta.get("lease")
        if lease is None:
            return None
        gate = self.run.site.gate
        if refusal := gate.against_fetching(lease.address):
            return Answer.unasked(request.url, refusal)
        if (bare := self.run.bare(lease.address)) != lease.address:
            answer = Answer.unasked(request.url, Outcome.TRAP, IDLE)
            answer.fields = {"location": [self.run.site.scope.url(bare)]}
            return answer
        if (early := self.run.fetched_early.pop(lease.address, None)) is not None:
            early.request = request
        return early
