"""scrapy crawl sitemap -a url=https://example.com -a out=public"""

from functools import partial

from sitemapcrawl.crawl.config import RunConfig
from sitemapcrawl.jobs.baseline import is_in_step
from sitemapcrawl.jobs.session import Plan
from sitemapcrawl.jobs.sitemap import SitemapJob, prepare_output
from sitemapcrawl.options import SITEMAP
from sitemapcrawl.spiders.base import LedgerSpider


class SitemapSpider(LedgerSpider):
    name = SITEMAP

    def prepare_job(self, config: RunConfig) -> Plan:
        destination, visits = prepare_output(config)
        return Plan(partial(SitemapJob, destination, visits), partial(is_in_step, destination, config))
