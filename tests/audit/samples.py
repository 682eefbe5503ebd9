"""Sitemaps for the tests to spoil, and an audit's findings in a form that is easy to compare."""

import json

from sitemapcrawl.protocol.limits import NAMESPACE
from tests.website import file


def document(root, tag, entries):
    """An entry is a loc, or a loc and further XML. The first stands on line 2."""
    pairs = ((entry, "") if isinstance(entry, str) else entry for entry in entries)
    lines = "".join(f"<{tag}><loc>{loc}</loc>{more}</{tag}>\n" for loc, more in pairs)
    return f'<{root} xmlns="{NAMESPACE}" xmlns:xhtml="http://www.w3.org/1999/xhtml">\n{lines}</{root}>\n'


def pages_xml(*entries):
    return document("urlset", "url", entries)


def index_xml(*entries):
    return document("sitemapindex", "sitemap", entries)


def served(site, *entries):
    """A sitemap whose locs are paths on this site."""
    return file(pages_xml(*entries).replace("<loc>/", f"<loc>{site.origin}/"), "application/xml")


def alternates(tag="link", **hrefs):
    return "".join(
        f'<{tag} rel="alternate" hreflang="{code.replace("_", "-")}" href="{href}"/>' for code, href in hrefs.items()
    )


def findings_of(site):
    text = (site.out / "findings.jsonl").read_text("utf-8").replace(site.origin, "")
    return [json.loads(line) for line in text.splitlines()]


def paths_by_check(site):
    found = {}
    for finding in sorted(findings_of(site), key=lambda finding: finding["url"]):
        found.setdefault(finding["check"], []).append(finding["url"])
    return found
