"""Ledgers and sitemaps as release 1.0.0 (commit 06c60b3) wrote them, and the site that it crawled.

To write them again: python -m tests.ledger.format_1 PYTHON, where that Python has the release installed.
"""

from pathlib import Path

from tests.website import file, html, moved

HERE = Path(__file__).parent
ORIGIN = "http://127.0.0.1:9"  # never connected to: the test's server stands in as the proxy, whatever its own port
KEY = "key-of-the-test"
OPTIONS = {"url": ORIGIN, "max_urls": 10, "gzip": "false"}
OLD = {"Last-Modified": "Tue, 02 Jan 2024 10:00:00 GMT"}


def serve(site, edited=("/n/3",)):
    """Makes `site` the proxy for ORIGIN."""
    pages = {f"/n/{number}": html(etag=number % 2, headers=OLD if number < 12 else {}) for number in range(25)}
    pages |= {path: html(text=f"The new text of {path}") for path in edited}
    pages |= {"/old": moved("/n/1"), "/hidden": html(head='<meta name="robots" content="noindex">')}
    pages["/"] = html(*pages, "/missing")
    pages["/robots.txt"] = file(f"Sitemap: {ORIGIN}/theirs.txt")
    pages["/theirs.txt"] = file("\n".join(ORIGIN + path for path in ("/", "/n/1", "/hidden")))
    site.pages = {ORIGIN + path: page for path, page in pages.items()}
    site.environment = {name: value for name, value in site.environment.items() if "_proxy" not in name.lower()}
    site.environment["http_proxy"], site.origin = site.served_at, ORIGIN
