"""`lastmod` is true or absent."""

from typing import NamedTuple

from sitemapcrawl.ledger.entries import Entry, Facts
from sitemapcrawl.web.dates import moment_of, w3c

PAGES_FOR_A_TEMPLATE = 20
LONGEST_DEPLOYMENT = 3600


class Dating(NamedTuple):
    lastmod: str | None
    edited: bool = False


def is_template_change(compared: int, edited_with_no_new_date: int) -> bool:
    return compared >= PAGES_FOR_A_TEMPLATE and edited_with_no_new_date * 2 > compared


def end_of_deployment(compared: int, with_newer_header: int, median_header: str | None) -> str:
    """Where most files were stamped anew, a Last-Modified up to this time shows no edit. Else it is empty."""
    if median_header and is_template_change(compared, with_newer_header):
        return w3c(moment_of(median_header) + LONGEST_DEPLOYMENT)
    return ""


def date_page(
    facts: Facts, before: Entry | None, *, template_changed: bool, deployed_until: str = "", is_html: bool = True
) -> Dating:
    if before is None:
        return Dating(facts.declared_date or facts.header_date)
    if facts.declared_date:
        return Dating(facts.declared_date, facts.declared_date != before.lastmod and before.content_hash is not None)
    if facts.content_hash is None or facts.content_hash == before.content_hash:
        return Dating(before.lastmod)
    if before.content_hash is None:  # only a sitemap was left to go by
        if before.lastmod and (facts.header_date or "") <= deployed_until:
            return Dating(before.lastmod)
        return Dating(max(filter(None, (before.lastmod, facts.header_date)), default=None))
    if facts.hash_version != before.hash_version:
        return Dating(before.lastmod)
    if facts.header_date and _moved_forward(facts.header_date, before):
        return Dating(facts.header_date, edited=True)
    # A PDF that is made on request differs each time, so only its header can speak for it.
    if template_changed or not is_html or facts.fetched is None:
        return Dating(before.lastmod)
    return Dating(w3c(facts.fetched), edited=True)


def _moved_forward(header_date: str, before: Entry) -> bool:
    if before.header_date is None and moment_of(header_date) < (before.watched_since or 0):
        return False  # a header that is new, and dates the change before we had seen the old content
    return header_date > max(before.header_date or "", before.lastmod or "")
