"""Gives a page's links their one spelling, and decides where the page points: its redirect or its canonical."""

from typing import Any

from sitemapcrawl.content.declarations import MAX_REDIRECTS, canonical_place, declared_links, refresh_target
from sitemapcrawl.crawl.component import Component
from sitemapcrawl.items import Flag, Page
from sitemapcrawl.outcomes import TEMPORARY_REDIRECTS, Outcome
from sitemapcrawl.web.headers import last, with_new_cookies

_PAGINATION = frozenset({"next", "prev", "previous"})


class CanonicalizePipeline(Component):
    def process_item(self, item: Any) -> Any:
        if not isinstance(item, Page) or item.unchanged:
            return item
        if item.outcome is Outcome.REDIRECT:
            self._redirect(item, last(item.headers, "location"))
        elif item.outcome is Outcome.OK:
            if target := refresh_target(item.url, item.headers, item.document):
                item.outcome, item.detail = Outcome.REDIRECT, "a refresh"
                self._redirect(item, target)
            else:
                self._read_links(item)
        return item

    def _redirect(self, page: Page, location: str | None) -> None:
        page.document = page.etag = page.last_modified = None
        page.target = self.run.site.resolver.place(page.url, location) if location else None
        page.cookies = with_new_cookies(page.lease.cookies, page.headers)
        if page.cookies and not page.lease.hops and _only_adds_parameters(page):
            page.target = page.lease.path  # a test of whether cookies work: with the cookie, the URL itself may do
        if page.lease.hops >= MAX_REDIRECTS:
            page.outcome, page.target = Outcome.ENDLESS_REDIRECT, None
        elif page.target is None:
            page.outcome, page.detail = Outcome.BAD_STATUS, f"{page.detail} with no http(s) Location"

    def _read_links(self, page: Page) -> None:
        live, document = self.run.live, page.document
        canonical = canonical_place(page.url, page.headers, document, live.site.resolver)
        if canonical and live.without_idle_parameters(canonical) != page.lease.path:
            page.target = canonical
        elif canonical:
            page.flags |= Flag.SELF_CANONICAL
        if page.flags & Flag.NOFOLLOW or document is None:
            return
        declared = declared_links(page.url, page.headers, document)
        paging = [link["href"] or "" for _, relations, link in declared if not _PAGINATION.isdisjoint(relations)]
        page.links = live.site.resolver.paths(document.base, document.links + paging, document.encoding)
        if live.cuts.idle:
            page.links = list(dict.fromkeys(map(live.without_idle_parameters, page.links)))


def _only_adds_parameters(page: Page) -> bool:
    path = page.lease.path
    return page.status in TEMPORARY_REDIRECTS and (page.target or "").startswith(path + ("&" if "?" in path else "?"))
