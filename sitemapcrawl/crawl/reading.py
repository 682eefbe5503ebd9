"""From a reply to a Page, obeying its robots meta tags and X-Robots-Tag headers."""

import time

from sitemapcrawl.content.declarations import declared_dates, is_article
from sitemapcrawl.content.document import MAX_LINKS, Document, read_document
from sitemapcrawl.content.fingerprints import digest
from sitemapcrawl.content.notices import is_empty, may_be_challenge
from sitemapcrawl.crawl.config import RunConfig
from sitemapcrawl.download.reply import Reply
from sitemapcrawl.items import Flag, Lease, Page
from sitemapcrawl.outcomes import Outcome
from sitemapcrawl.web.challenges import challenge_in_markup
from sitemapcrawl.web.dates import DAY, evidence
from sitemapcrawl.web.directives import read_directives
from sitemapcrawl.web.headers import (
    HTML_TYPES,
    MAX_CLOCK_ERROR,
    PAGE_TYPES,
    charset,
    clock_error,
    last,
    media_type,
    robots_headers,
)

PDF_HASH_VERSION = 2
_HEADERS_READ = ("content-type", "content-length", "etag", "link", "refresh", "x-robots-tag")


def response_hash(reply: Reply) -> int:
    """The same for two responses that would be read alike, so that the second need not be."""
    headers, now = reply.headers, time.time()
    modified = (
        evidence(last(headers, "last-modified"), last(headers, "date"), now),
        clock_error(headers, now) < MAX_CLOCK_ERROR,
    )
    return digest(reply.body) ^ digest(repr([modified, *map(headers.get, _HEADERS_READ)]).encode())


def document_of(config: RunConfig, reply: Reply) -> Document | None:
    if reply.outcome is not Outcome.OK or (kind := media_type(reply.headers)) not in HTML_TYPES:
        return None
    encoding = "utf-8" if reply.rendered else charset(reply.headers)
    return read_document(
        reply.url, reply.body, encoding, config.collectors, config.selectors, is_xhtml=kind != "text/html"
    )


def read_page(config: RunConfig, lease: Lease, reply: Reply, document: Document | None) -> Page:
    headers = reply.headers
    page = Page(reply.url, lease, reply.outcome, reply.status, reply.detail, headers=headers)
    if page.outcome is not Outcome.OK:
        return page
    if document:
        if len(document.links) > MAX_LINKS:
            page.outcome, page.detail = Outcome.TOO_MANY_LINKS, f"{len(document.links):,} links, over {MAX_LINKS:,}"
            return page
        if may_be_challenge(document) and (vendor := challenge_in_markup(reply.body)):
            page.outcome, page.detail = Outcome.CHALLENGED, f"status {reply.status}, {vendor}"
            return page
        if is_empty(document) and "refresh" not in headers:
            page.outcome, page.detail = Outcome.PLACEHOLDER, "an empty page"
            return page
        page.document, page.title = document, document.title
        if clock_error(headers, now := time.time()) < DAY:
            page.declared_date, page.published_date = declared_dates(document, last(headers, "date"), now)
        page.flags = Flag.ARTICLE * is_article(document) | Flag.SHELL * document.is_shell
        page.flags |= Flag.RENDERED * reply.rendered
    elif media_type(headers) in PAGE_TYPES:
        page.flags, page.hash_version = Flag.PDF | Flag.CONTENT, PDF_HASH_VERSION
        page.content_hash = digest(f"{last(headers, 'content-length')}".encode() + reply.body)
    else:
        page.outcome, page.detail = Outcome.NOT_A_PAGE, f"Content-Type: {last(headers, 'content-type') or 'none'}"
        return page

    for content in robots_headers(headers, config.agents):
        # A staging server's "noindex, nofollow" would end the crawl at the start page.
        _obey(page, content, Flag.NOINDEX_HEADER, "X-Robots-Tag: {}", links_too=not config.options.staging)
    if document:
        for name in ("robots", *config.agents):
            for content in document.metas.get(name, ()):
                _obey(page, content, Flag.NOINDEX_META, f'<meta name="{name}" content="{{}}">', links_too=True)
    return page


def _obey(page: Page, content: str, noindex_flag: int, quotation: str, *, links_too: bool) -> None:
    directives = read_directives(content)
    if directives.noindex or directives.expires is not None:
        page.detail = quotation.format(content.strip())
    page.flags |= noindex_flag * directives.noindex | Flag.NOIMAGEINDEX * directives.noimageindex
    page.flags |= Flag.NOFOLLOW * (directives.nofollow and links_too)
    if directives.expires is not None:
        page.expires = min(directives.expires, page.expires or directives.expires)
