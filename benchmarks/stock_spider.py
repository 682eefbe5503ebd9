"""A CrawlSpider as Scrapy's tutorial would have it."""

from scrapy.linkextractors import LinkExtractor
from scrapy.spiders import CrawlSpider, Rule


class StockSpider(CrawlSpider):
    name = "stock"
    rules = (Rule(LinkExtractor(), "parse_page", follow=True),)

    def __init__(self, url: str) -> None:
        self.start_urls = [url]
        super().__init__()

    def parse_page(self, response):
        yield {"url": response.url}
