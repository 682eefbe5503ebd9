"""What all our Scrapy components share."""

from collections.abc import Callable
from functools import cached_property
from inspect import iscoroutinefunction
from itertools import chain
from typing import TYPE_CHECKING, Any, Self, cast

from scrapy.crawler import Crawler
from scrapy.middleware import MiddlewareManager

if TYPE_CHECKING:
    from sitemapcrawl.crawl.run import Run
    from sitemapcrawl.spiders.base import LedgerSpider

Hook = Callable[..., Any]


class Component:
    def __init__(self, crawler: Crawler) -> None:
        self.crawler = crawler
        self.setup()

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)

    def setup(self) -> None:
        pass

    @cached_property
    def spider(self) -> "LedgerSpider":
        return cast("LedgerSpider", self.crawler.spider)

    @cached_property
    def run(self) -> "Run":
        """There from the first request on: components are built before the options are checked."""
        return self.spider.run


def plain_hooks(manager: MiddlewareManager, *names: str) -> list[list[Hook]] | None:
    """The hooks of these names, if they can be called in a plain loop: Scrapy's way costs a tenth of a page's time."""
    hooks = [list(filter(None, manager.methods[name])) for name in names]
    are_ours = all(isinstance(each, Component) for each in manager.middlewares)
    return hooks if are_ours and not any(map(iscoroutinefunction, chain(*hooks))) else None
