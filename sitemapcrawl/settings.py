"""The wiring. What users choose is in options/."""

import sys

from sitemapcrawl import __version__

HONEST_USER_AGENT = f"sitemapcrawl/{__version__} (sitemap generator; obeys robots.txt)"

BOT_NAME = "sitemapcrawl"
SPIDER_MODULES = ["sitemapcrawl.spiders"]

SCHEDULER = "sitemapcrawl.scheduler.LedgerScheduler"
DOWNLOADER = "sitemapcrawl.download.downloader.Downloader"
ASYNCIO_EVENT_LOOP = None if sys.platform == "win32" else "uvloop.Loop"

# Each list of components also stands as its `_BASE`. That leaves out Scrapy's stock ones, which would halve the rate
# and do not do what a sitemap needs (see docs/architecture.md), and makes `-s` add to ours instead of replacing them.

# Only http and https. The handler also does proxies, decompression, timeouts and size limits.
DOWNLOAD_HANDLERS = DOWNLOAD_HANDLERS_BASE = dict.fromkeys(("http", "https"), "sitemapcrawl.download.http.HttpHandler")
DEFAULT_REQUEST_HEADERS = {"Accept": "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8"}

DOWNLOADER_MIDDLEWARES = DOWNLOADER_MIDDLEWARES_BASE = {
    "sitemapcrawl.middlewares.robotstxt.RobotsTxtMiddleware": 100,
    "sitemapcrawl.middlewares.originheaders.OriginHeadersMiddleware": 300,
    "sitemapcrawl.middlewares.lastmodified.LastModifiedMiddleware": 400,
    "sitemapcrawl.middlewares.retry.RetryMiddleware": 550,
    "sitemapcrawl.middlewares.throttle.ThrottleMiddleware": 900,
}
SPIDER_MIDDLEWARES = SPIDER_MIDDLEWARES_BASE = {
    "sitemapcrawl.middlewares.readahead.ReadAheadMiddleware": 100,
    "sitemapcrawl.middlewares.linkdepth.LinkDepthMiddleware": 800,
    "sitemapcrawl.middlewares.metarobots.MetaRobotsMiddleware": 900,
}
ITEM_PROCESSOR = "sitemapcrawl.pipelines.manager.PipelineManager"
ITEM_PIPELINES = ITEM_PIPELINES_BASE = {
    "sitemapcrawl.pipelines.canonicalize.CanonicalizePipeline": 100,
    "sitemapcrawl.pipelines.extensions.ExtensionsPipeline": 200,
    "sitemapcrawl.pipelines.deduplicate.DeduplicatePipeline": 300,
    "sitemapcrawl.pipelines.record.RecordPipeline": 900,
}

# Nothing listens on a port: the telnet console and remote control both run code.
TELNETCONSOLE_ENABLED = False
REMOTE_CONTROL_ENABLED = False
EXTENSIONS = EXTENSIONS_BASE = {"scrapy.extensions.memusage.MemoryUsage": 0, "sitemapcrawl.progress.Progress": 0}

LOG_LEVEL = "WARNING"
LOG_FORMATTER = "sitemapcrawl.logformatter.QuietLogFormatter"
WARN_ON_GENERATOR_RETURN_VALUE = False
FEED_EXPORT_ENCODING = "utf-8"
FEED_EXPORTERS = {"csv": "sitemapcrawl.feeds.SpreadsheetSafeCsvExporter"}

# Our own: seconds after which a long run reads robots.txt again.
ROBOTSTXT_MAX_AGE = 3600
