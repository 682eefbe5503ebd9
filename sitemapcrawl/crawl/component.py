"""What our Scrapy components share."""

from functools import cached_property
from typing import Protocol, Self, cast

from scrapy.crawler import Crawler

from sitemapcrawl.crawl.run import Run


class _HasRun(Protocol):
    run: Run


class Component:
    def __init__(self, crawler: Crawler) -> None:
        self.crawler = crawler

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)

    @cached_property
    def run(self) -> Run:
        """The run exists once the first request is made. Scrapy builds its components before that."""
        return cast(_HasRun, self.crawler.spider).run
