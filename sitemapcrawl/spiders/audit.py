"""scrapy crawl audit -a url=https://example.com -a out=report"""

from sitemapcrawl.crawl.config import RunConfig
from sitemapcrawl.jobs.session import Plan
from sitemapcrawl.options import AUDIT
from sitemapcrawl.spiders.base import LedgerSpider


class AuditSpider(LedgerSpider):
    name = AUDIT

    def prepare_job(self, config: RunConfig) -> Plan:
        from sitemapcrawl.jobs.audit import AuditJob, check_options  # Scrapy imports every spider for each run

        check_options(config.options)
        return Plan(AuditJob)
