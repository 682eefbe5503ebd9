"""The names and numbers of sitemaps.org 0.9, and our own limits on what is read."""

NAMESPACE = "http://www.sitemaps.org/schemas/sitemap/0.9"
MAX_URLS = 50_000
MAX_BYTES = 52_428_800
CHANGEFREQS = ("always", "hourly", "daily", "weekly", "monthly", "yearly", "never")

# Google's limit for a file of news.
MAX_NEWS_URLS = 1_000
NEWS_NAMESPACE = "http://www.google.com/schemas/sitemap-news/0.9"
NEWS_LANGUAGE = r"zh-cn|zh-tw|[a-z]{2,3}"
NEWS_SECTION = "google-news"

# A file over the protocol's limit is still read this far, once decompressed.
MAX_READ_BYTES = 256 * 1024 * 1024
MAX_DOWNLOAD_BYTES = MAX_BYTES + 8 * 1024 * 1024  # past the protocol's limit, so that it can be seen to be
MAX_INDEX_NESTING = 5
MAX_SITEMAP_FILES = 50_000
