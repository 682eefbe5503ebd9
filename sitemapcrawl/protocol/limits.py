"""The names and numbers of sitemaps.org 0.9, and our own limits on what is read."""

NAMESPACE = "http://www.sitemaps.org/schemas/sitemap/0.9"
MAX_URLS = 50_000
MAX_BYTES = 52_428_800
CHANGEFREQS = ("always", "hourly", "daily", "weekly", "monthly", "yearly", "never")

# Google's limit for a file of news.
MAX_NEWS_URLS = 1_000
NEWS_SECTION = "google-news"

# A file over the protocol's limit is still read this far, once decompressed.
MAX_READ_BYTES = 256 * 1024 * 1024
MAX_INDEX_NESTING = 5
MAX_SITEMAP_FILES = 50_000
