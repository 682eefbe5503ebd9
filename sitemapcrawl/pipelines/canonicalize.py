"""Decides where a page leads: its redirect or canonical, and which of its links count."""

from sitemapcrawl.component import Component
from sitemapcrawl.items import Page
from sitemapcrawl.outcomes import Outcome
from sitemapcrawl.web.declarations import MAX_REDIRECTS, canonical_place, declared_links, refresh_target
from sitemapcrawl.web.headers import last, with_new_cookies

_PAGINATION = frozenset({"next", "prev", "previous"})


class CanonicalizePipeline(Component):
    def process_item(self, page: Page) -> Page:
        if page.unchanged:
            return page
        if page.outcome in (Outcome.REDIRECT, Outcome.TRAP):
            self._redirect(page, last(page.headers, "location"))
        elif page.outcome is Outcome.OK:
            if target := refresh_target(page.url, page.headers, page.document):
                page.outcome, page.detail = Outcome.REDIRECT, "a refresh"
                self._redirect(page, target)
            else:
                self._read_links(page)
        return page

    def _redirect(self, page: Page, location: str | None) -> None:
        page.document = page.etag = page.last_modified = None
        page.links = []
        page.target = self.run.resolver.place(page.url, location) if location else None
        page.cookies = with_new_cookies(page.lease.cookies, page.headers)
        if page.lease.hops >= MAX_REDIRECTS:
            page.outcome, page.target = Outcome.ENDLESS_REDIRECT, None
        elif page.target is None and page.outcome is Outcome.REDIRECT:
            page.outcome, page.detail = Outcome.BAD_STATUS, f"{page.detail} with no http(s) Location"

    def _read_links(self, page: Page) -> None:
        run, document = self.run, page.document
        canonical = canonical_place(page.url, page.headers, document, run.resolver)
        if canonical and run.bare(canonical) != page.lease.address:
            page.target = canonical
        if page.nofollow or document is None:
            page.links = []
            return
        declared = declared_links(page.url, page.headers, document)
        paging = [link["href"] or "" for _, relations, link in declared if not _PAGINATION.isdisjoint(relations)]
        if paging or run.cuts.idle:
            links = page.links + run.resolver.addresses(document.base, paging, document.encoding)
            page.links = list(dict.fromkeys(map(run.bare, links)))
