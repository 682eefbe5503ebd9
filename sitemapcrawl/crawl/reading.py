"""From an answer to a Page."""

import time

from sitemapcrawl.crawl.run import Run
from sitemapcrawl.download.answer import Answer
from sitemapcrawl.items import Flag, Lease, Page
from sitemapcrawl.outcomes import Outcome
from sitemapcrawl.web.declarations import declared_date, is_article
from sitemapcrawl.web.document import MAX_LINKS, Document
from sitemapcrawl.web.fingerprints import digest
from sitemapcrawl.web.headers import HTML_TYPES, PAGE_TYPES, charset, last, media_type, speaks_for_the_page

LONGEST_VALIDATOR = 500


def document_of(run: Run, answer: Answer) -> Document | None:
    if answer.document is None and answer.outcome is Outcome.OK and media_type(answer.fields) in HTML_TYPES:
        encoding = "utf-8" if answer.rendered else charset(answer.fields)
        answer.document = run.document_reader.read(answer.url, answer.body, encoding)
    return answer.document


def read_page(run: Run, lease: Lease, answer: Answer) -> Page:
    fields = answer.fields
    page = Page(
        answer.url, lease, answer.outcome, answer.status, answer.detail, answer.requested, answer.unchanged, fields
    )
    if page.outcome is not Outcome.OK or page.unchanged:
        return page
    if document := document_of(run, answer):
        if len(document.links) > MAX_LINKS:
            page.outcome, page.detail = Outcome.TOO_MANY_LINKS, f"{len(document.links):,} links, over {MAX_LINKS:,}"
            return page
        page.document, page.title = document, document.title
        page.links = run.resolver.addresses(document.base, document.links, document.encoding)
        page.declared_date = declared_date(document, last(fields, "date"), time.time())
        page.flags = (
            Flag.ARTICLE * is_article(document) | Flag.SHELL * document.is_shell | Flag.RENDERED * answer.rendered
        )
    elif media_type(fields) in PAGE_TYPES:
        page.flags = Flag.PDF
        page.content_hash = digest(f"{last(fields, 'content-length')}".encode() + answer.body)
    else:
        page.outcome, page.detail = Outcome.NOT_A_PAGE, f"Content-Type: {last(fields, 'content-type') or 'none'}"
        return page

    page.header_date = answer.header_date
    # A rendered page changes with the data that it loads, for which its own validators do not vouch.
    if not answer.rendered and not speaks_for_the_page(fields, run.agents):
        page.etag = _validator(last(fields, "etag"))
        # A date from the second in which it was served would hide an edit made in that same second.
        page.last_modified = _validator(last(fields, "last-modified")) if page.header_date else None
    return page


def _validator(value: str | None) -> str | None:
    return value if value and len(value) <= LONGEST_VALIDATOR else None
