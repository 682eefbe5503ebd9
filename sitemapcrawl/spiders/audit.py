"""scrapy crawl audit -a url=https://example.com -a out=report"""

from sitemapcrawl.crawl.job import Job
from sitemapcrawl.crawl.run import Run
from sitemapcrawl.options import AUDIT
from sitemapcrawl.spiders.base import LedgerSpider


class AuditSpider(LedgerSpider):
    name = AUDIT

    def job_for(self, run: Run) -> Job:
        from sitemapcrawl.jobs.audit import AuditJob  # Scrapy imports every spider for each run

        return AuditJob(run, self.fetch)
