"""Lets each sitemap extension that is switched on read the page."""

from typing import Any

from sitemapcrawl.crawl.component import Component
from sitemapcrawl.items import Flag, Page
from sitemapcrawl.outcomes import Outcome
from sitemapcrawl.protocol.extensions.base import Source


class ExtensionsPipeline(Component):
    def process_item(self, page: Any) -> Any:
        if isinstance(page, Page) and page.outcome is Outcome.OK and not page.unchanged:
            source = Source(page.url, page.headers, page.document, self.run.site.resolver)
            for extension in self.run.config.extensions:
                if data := extension.read(source):
                    page.extras[extension.name] = data
                    if not page.flags & Flag.NOFOLLOW and (related := extension.related(data)):
                        page.links = list(dict.fromkeys([*page.links, *related]))
        return page
