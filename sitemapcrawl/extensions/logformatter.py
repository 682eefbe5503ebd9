"""Scrapy's line for each page, made only if someone will read it."""

import logging
from typing import Any

from scrapy.logformatter import LogFormatter


class QuietLogFormatter(LogFormatter):
    def crawled(self, *arguments: Any) -> Any:
        wanted = any(handler.level <= logging.DEBUG for handler in logging.root.handlers)
        return super().crawled(*arguments) if wanted else None

    def scraped(self, *arguments: Any) -> Any:
        return None
