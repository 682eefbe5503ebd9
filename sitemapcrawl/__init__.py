"""Crawl a site and write its XML sitemaps, keep them true on a schedule, and audit anyone's."""

__version__ = "2.0.0"
USER_AGENT = f"sitemapcrawl/{__version__} (sitemap generator; obeys robots.txt)"
