"""scrapy crawl sitemap -a url=https://example.com -a out=public"""

from sitemapcrawl.crawl.job import Job
from sitemapcrawl.crawl.run import Run
from sitemapcrawl.jobs.sitemap import SitemapJob
from sitemapcrawl.options import SITEMAP
from sitemapcrawl.spiders.base import LedgerSpider


class SitemapSpider(LedgerSpider):
    name = SITEMAP

    def job_for(self, run: Run) -> Job:
        return SitemapJob(run, self.fetch)
