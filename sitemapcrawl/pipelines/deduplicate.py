"""Takes the fingerprints by which duplicates, soft 404s, traps and edits are told.

Which of several duplicates is listed depends on their depth, so that is decided when the run settles.
"""

from sitemapcrawl.component import Component
from sitemapcrawl.items import Page
from sitemapcrawl.web import fingerprints


class DeduplicatePipeline(Component):
    def process_item(self, page: Page) -> Page:
        document, address = page.document, page.lease.address
        if document is None:
            return page
        page.content_hash = fingerprints.content_hash(document)
        if not document.is_shell:  # shells are all alike until they have run
            if document.has_text:
                page.body_hash = fingerprints.digest(document.body)
            if document.has_content:
                page.gist = fingerprints.gist(document, address)
                if "?" in address:
                    page.likeness = fingerprints.likeness(page.content_hash, address, page.links)
        return page
