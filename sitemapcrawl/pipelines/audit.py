"""Keeps what an audit needs of a page, and a sitemap does not."""

from typing import Any

from sitemapcrawl.content import markup_faults
from sitemapcrawl.content.markup_faults import KEY
from sitemapcrawl.crawl.component import Component
from sitemapcrawl.items import Page


class AuditPipeline(Component):
    def process_item(self, page: Any) -> Any:
        if not isinstance(page, Page) or not (document := page.document) or KEY not in document.collected:
            return page
        resolver, anchors = self.run.site.resolver, document.collected[KEY].anchors
        paths = resolver.each_path(document.base, [href for href, _, _ in anchors], document.encoding)
        page.anchors = [
            (path, text, rel) for path, (_, text, rel) in zip(paths, anchors, strict=True) if path[0] == "/"
        ]
        faults = {
            "canonical": " ".join(markup_faults.canonical_faults(page.url, page.headers, document, resolver)),
            "hreflang": " ".join(markup_faults.hreflang_faults(page.url, page.headers, document)),
        }
        if any(faults.values()):
            page.extras[KEY] = faults
        return page
