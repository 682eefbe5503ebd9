"""Takes the fingerprints by which duplicates, soft 404s, traps and edits are told.

Which of several duplicates is listed depends on their depth, so that is decided when the run settles.
"""

from typing import Any

from sitemapcrawl.content import fingerprints
from sitemapcrawl.crawl.component import Component
from sitemapcrawl.items import Page


class DeduplicatePipeline(Component):
    def process_item(self, page: Any) -> Any:
        if not isinstance(page, Page) or page.document is None:
            return page
        document, path = page.document, page.lease.path
        page.content_hash = fingerprints.content_hash(document)
        if not document.is_shell:  # shells are all alike until they have run
            if document.has_text:
                page.body_hash = fingerprints.digest(document.body)
            if document.has_content:
                page.gist = fingerprints.gist(document, path)
                if "?" in path:
                    page.likeness = fingerprints.likeness(page.content_hash, path, page.links)
        return page
