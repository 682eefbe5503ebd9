"""Small sitemaps of every kind, and a short way to read one."""

from io import BytesIO

from sitemapcrawl.protocol.finding import Finding
from sitemapcrawl.protocol.limits import NAMESPACE
from sitemapcrawl.protocol.reader import Listing, SitemapReader

A, B, C = URLS = ["https://example.com/a", "https://example.com/café?x=1&y=2", "https://example.com/c"]
ESCAPED = [url.replace("&", "&amp;") for url in URLS]


def entry(loc):
    return f"<url><loc>{loc}</loc></url>"


def urlset(*lines):
    """The first of the lines is line 3."""
    root = f'<urlset xmlns="{NAMESPACE}" xmlns:image="urn:image">'
    return "\n".join(['<?xml version="1.0" encoding="UTF-8"?>', root, *lines, "</urlset>\n"])


def each(template):
    return "\n".join(template.format(url) for url in ESCAPED)


XML = urlset(*map(entry, ESCAPED))
KINDS = {
    "urlset": XML,
    "sitemapindex": XML.replace("urlset", "sitemapindex").replace("url>", "sitemap>"),
    "text": "\n".join(URLS),
    "rss": f"<rss><channel><link>https://example.com/</link>{each('<item><link>{}</link></item>')}</channel></rss>",
    "feed": '<feed xmlns="http://www.w3.org/2005/Atom"><link href="https://example.com/"/>'
    + each('<entry><link rel="edit" href="https://example.com/edit"/><link href="{}"/></entry>')
    + "</feed>",
}


class Reading:
    def __init__(self, content):
        reader = SitemapReader(BytesIO(content.encode() if isinstance(content, str) else content))
        found = list(reader)
        self.kind = reader.kind
        self.listings = [item for item in found if isinstance(item, Listing)]
        self.faults = [item for item in found if isinstance(item, Finding)]
        self.locs = [listing.loc for listing in self.listings]
        self.lines = [listing.line for listing in self.listings]
