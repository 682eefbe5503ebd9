"""scrapy crawl sitemap -a url=https://example.com -a out=public"""

from functools import partial

from sitemapcrawl.crawl.config import RunConfig
from sitemapcrawl.jobs.session import JobFactory
from sitemapcrawl.jobs.sitemap import SitemapJob, prepare_output
from sitemapcrawl.options import SITEMAP
from sitemapcrawl.spiders.base import LedgerSpider


class SitemapSpider(LedgerSpider):
    name = SITEMAP

    def prepare_job(self, config: RunConfig) -> JobFactory:
        return partial(SitemapJob, *prepare_output(config))
