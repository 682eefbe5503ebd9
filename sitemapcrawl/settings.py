"""The project's Scrapy settings. What users choose for a run is in options/."""

import sys

import sitemapcrawl

BOT_NAME = "sitemapcrawl"
SPIDER_MODULES = ["sitemapcrawl.spiders"]
ASYNCIO_EVENT_LOOP = None if sys.platform == "win32" else "uvloop.Loop"

USER_AGENT = sitemapcrawl.USER_AGENT
DEFAULT_REQUEST_HEADERS = {"Accept": "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8"}
ROBOTSTXT_OBEY = True
COOKIES_ENABLED = False
COMPRESSION_ENABLED = False  # the handler decompresses
DOWNLOAD_HANDLERS_BASE = dict.fromkeys(("http", "https"), "sitemapcrawl.download.handler.HttpHandler")
DOWNLOAD_VERIFY_CERTIFICATES = True
DOWNLOAD_MAXSIZE = 32 * 1024 * 1024
RESPONSE_MAX_ACTIVE_SIZE = 64 * 1024 * 1024
HTTPCACHE_IGNORE_HTTP_CODES = [304, 401, 403, 408, 429, *range(500, 600)]

# Nothing listens on a port: the telnet console and remote control both run code.
TELNETCONSOLE_ENABLED = False
REMOTE_CONTROL_ENABLED = False

LOG_LEVEL = "WARNING"  # a log file gets INFO, so that it has the stats
LOG_FORMATTER = "sitemapcrawl.extensions.logformatter.QuietLogFormatter"
WARN_ON_GENERATOR_RETURN_VALUE = False
FEED_EXPORT_ENCODING = "utf-8"
FEED_EXPORTERS = {"csv": "sitemapcrawl.extensions.feeds.SpreadsheetSafeCsvExporter"}

# Our own: the seconds after which a long run reads robots.txt again.
ROBOTSTXT_MAX_AGE = 3600

# Our own: what the `sitemap` and `audit` spiders add to Scrapy's components, and what they switch off (None).
# Other spiders, `scrapy fetch` and `scrapy shell` keep Scrapy's. docs/architecture.md gives the reasons.
CRAWL_COMPONENTS = {
    "DOWNLOADER_MIDDLEWARES": {
        "sitemapcrawl.middlewares.headers.HeadersMiddleware": 300,
        "sitemapcrawl.middlewares.conditional.ConditionalRequestMiddleware": 400,
        "sitemapcrawl.middlewares.retry.RetryMiddleware": 550,
        "sitemapcrawl.middlewares.throttle.ThrottleMiddleware": 980,
        "sitemapcrawl.middlewares.startpage.StartPageMiddleware": 990,
        "scrapy.downloadermiddlewares.cookies.CookiesMiddleware": None,
        "scrapy.downloadermiddlewares.defaultheaders.DefaultHeadersMiddleware": None,
        "scrapy.downloadermiddlewares.downloadtimeout.DownloadTimeoutMiddleware": None,
        "scrapy.downloadermiddlewares.httpauth.HttpAuthMiddleware": None,
        "scrapy.downloadermiddlewares.httpcompression.HttpCompressionMiddleware": None,
        "scrapy.downloadermiddlewares.httpproxy.HttpProxyMiddleware": None,
        "scrapy.downloadermiddlewares.offsite.OffsiteMiddleware": None,
        "scrapy.downloadermiddlewares.redirect.MetaRefreshMiddleware": None,
        "scrapy.downloadermiddlewares.redirect.RedirectMiddleware": None,
        "scrapy.downloadermiddlewares.retry.RetryMiddleware": None,
        "scrapy.downloadermiddlewares.robotstxt.RobotsTxtMiddleware": None,
        "scrapy.downloadermiddlewares.uriuserinfo.UriUserInfoMiddleware": None,
        "scrapy.downloadermiddlewares.useragent.UserAgentMiddleware": None,
    },
    "SPIDER_MIDDLEWARES": {
        "sitemapcrawl.middlewares.lastmodified.LastModifiedMiddleware": 850,
        "sitemapcrawl.middlewares.depth.DepthMiddleware": 900,
        "scrapy.spidermiddlewares.depth.DepthMiddleware": None,
        "scrapy.spidermiddlewares.httperror.HttpErrorMiddleware": None,
        "scrapy.spidermiddlewares.metacopy.MetaCopyDetectionMiddleware": None,
        "scrapy.spidermiddlewares.referer.RefererMiddleware": None,
        "scrapy.spidermiddlewares.start.StartSpiderMiddleware": None,
        "scrapy.spidermiddlewares.urllength.UrlLengthMiddleware": None,
    },
    "ITEM_PIPELINES": {
        "sitemapcrawl.pipelines.canonicalize.CanonicalizePipeline": 100,
        "sitemapcrawl.pipelines.extensions.ExtensionsPipeline": 200,
        "sitemapcrawl.pipelines.deduplicate.DeduplicatePipeline": 300,
        "sitemapcrawl.pipelines.audit.AuditPipeline": 400,
        "sitemapcrawl.pipelines.record.RecordPipeline": 1000,
    },
    "EXTENSIONS": {
        "sitemapcrawl.extensions.feeds.RecordFeedExporter": 0,
        "sitemapcrawl.extensions.progress.Progress": 0,
        "scrapy.extensions.closespider.CloseSpider": None,
        "scrapy.extensions.feedexport.FeedExporter": None,
        "scrapy.extensions.remote_control.RemoteControl": None,
        "scrapy.extensions.spiderstate.SpiderState": None,
        "scrapy.extensions.telnet.TelnetConsole": None,
        "scrapy.extensions.throttle.AutoThrottle": None,
    },
}
