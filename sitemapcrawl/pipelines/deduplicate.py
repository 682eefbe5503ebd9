"""Takes the hashes by which duplicates, views, soft 404s, traps and edits are told.

Which of several duplicates is listed depends on their depth, so that is decided when the run settles.
"""

from functools import reduce
from operator import or_
from typing import Any

from sitemapcrawl.content import fingerprints
from sitemapcrawl.content.notices import tells_of_no_results, tells_of_trouble
from sitemapcrawl.content.regions import ENTRY, PASSWORD
from sitemapcrawl.content.views import names_a_tool, names_an_action, shows_revisions
from sitemapcrawl.crawl.component import Component
from sitemapcrawl.items import Flag, Page


class DeduplicatePipeline(Component):
    def process_item(self, page: Any) -> Any:
        if not isinstance(page, Page) or page.document is None:
            return page
        document, path, regions = page.document, page.lease.path, page.document.regions.values()
        page.regions, page.content_hash = document.regions, fingerprints.content_hash(regions)
        page.hash_version = self.run.config.hash_version + bool(page.flags & Flag.RENDERED)
        # Shells are all alike until they have run, and pages with only navigation differ in nothing but that.
        if document.has_content and not document.is_shell:
            page.fingerprint = fingerprints.fingerprint(regions, fingerprints.largest(regions))
            page.word_hash, page.name_hash = fingerprints.word_hash(document, path), fingerprints.name_hash(document)
            if "?" in path:
                page.variant_hash = fingerprints.variant_hash(page.fingerprint, path, page.links)
            page.flags |= Flag.CONTENT | Flag.HEADING * bool(document.heading.strip())
            page.flags |= Flag.ACTION * bool("&" in path or names_a_tool(path))
            page.flags |= Flag.REVISIONS * shows_revisions(path, page.links)
            page.flags |= Flag.NO_RESULTS * tells_of_no_results(document)
        elif page.links and not document.is_shell:
            page.fingerprint = fingerprints.variant_hash(page.content_hash, path, page.links)
        if page.lease.is_vouched and page.word_hash != page.lease.word_hash:
            page.flags |= Flag.NOTICE * tells_of_trouble(document)
        traits = reduce(or_, (region.traits for region in regions))
        page.flags |= Flag.FORM * bool(traits & ENTRY) | Flag.PASSWORD * bool(traits & PASSWORD)
        page.flags |= Flag.ACTION_FORM * bool(traits & ENTRY and names_an_action(path))
        return page
