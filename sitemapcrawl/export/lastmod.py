"""`lastmod` is true or absent."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from sitemapcrawl.ledger.history import History
from sitemapcrawl.web.dates import moment_of, w3c

PAGES_OF_A_STAMP = 10
FEWEST_OF_A_BUILD = 4
SHARE_OF_A_STAMP = 1 / 3
HOUR = 3600

# Where a date came from. These are stored in ledgers.
PAGE, SITEMAP, HEADER, PUBLICATION = SOURCES = ("page", "sitemap", "header", "publication")
FIRST_SEEN, CHANGE_SEEN, EARLIER = "first seen", "change seen", "earlier"
DESCRIPTIONS = {
    PAGE: "the page's modification date",
    SITEMAP: "the site's own sitemap or feed",
    HEADER: "Last-Modified",
    PUBLICATION: "the page's publication date",
    FIRST_SEEN: "when the new page was first seen",
    CHANGE_SEEN: "when the change was seen",
    EARLIER: "an earlier sitemap",
}


class Dates(NamedTuple):
    """What each source says of one page, in the order of SOURCES, which is that of their worth."""

    page: str | None = None
    sitemap: str | None = None
    header: str | None = None
    publication: str | None = None


class Dating(NamedTuple):
    lastmod: str | None
    source: str | None = None
    edited: bool = False


class Trust(NamedTuple):
    """What the whole site shows about the sources."""

    stamps: Mapping[str, frozenset[str]] = {}  # by source: the hours, or days, in which it stamped many pages
    restless: frozenset[str] = frozenset()  # the sources that moved for many pages at once

    def trusted(self, dates: Dates) -> list[Dating]:
        pairs = zip(dates, SOURCES, strict=True)
        return [Dating(date, source) for date, source in pairs if date and date[:13] not in self.stamps.get(source, ())]


def stamp_hours(counts: Iterable[tuple[str, int]], fewest: int = PAGES_OF_A_STAMP) -> frozenset[str]:
    """Takes the number of pages by the first 13 characters of their date. A build may run into the next hour."""
    by_moment = {moment_of(f"{hour}:00" if "T" in hour else hour): (hour, count) for hour, count in counts}
    least = max(fewest, SHARE_OF_A_STAMP * sum(count for _, count in by_moment.values()))
    stamps = set()
    for moment, (hour, count) in by_moment.items():
        following, more = by_moment.get(moment + HOUR, (hour, 0))
        if count + more >= least:
            stamps |= {hour, following}
    return frozenset(stamps)


def pages_of_a_stamp(in_sitemap: Sequence[tuple[str, int]]) -> int:
    """A small site whose own sitemap has one date for all its pages was built, and its other dates may tell of that."""
    if len(in_sitemap) == 1 and in_sitemap[0][1] >= FEWEST_OF_A_BUILD:
        return min(PAGES_OF_A_STAMP, in_sitemap[0][1])
    return PAGES_OF_A_STAMP


def is_restless(moved: int, dated: int) -> bool:
    return moved > 1 and moved > SHARE_OF_A_STAMP * dated


def first_date(dates: Dates, trust: Trust, first_seen: int | None) -> Dating:
    """`first_seen` is given for a page that is new since a complete crawl."""
    return next(iter(trust.trusted(dates)), Dating(w3c(first_seen), FIRST_SEEN) if first_seen else Dating(None))


def date_of_edit(dates: Dates, before: History, fetched: int | None) -> Dating:
    """A build's stamp will do here, since this page did change with that build."""
    for date, was, source in zip(dates[:3], _earlier(before), SOURCES, strict=False):
        # A source that is new may date the change before the old content was even seen.
        if date and date > max(was or w3c(before.watched_since or 0), before.lastmod or ""):
            return Dating(date, source, edited=True)
    return Dating(w3c(fetched), CHANGE_SEEN, edited=True) if fetched else Dating(before.lastmod, before.source)


def date_of_same(dates: Dates, before: History, trust: Trust) -> Dating:
    """For a page whose own content has not changed, or cannot be compared."""
    kept, earlier = Dating(before.lastmod, before.source), dict(zip(SOURCES, _earlier(before), strict=True))
    for date, source, _ in trust.trusted(dates):
        assert date and source
        was = earlier[source]
        if before.lastmod is None and was is None:
            return Dating(date, source)
        if date <= (before.lastmod or "") or source == PUBLICATION:
            continue
        if before.content_hash is None:  # only a sitemap was left to go by
            return Dating(date, source, edited=True)
        # Last-Modified moves with each deployment. Any source that moved twice in a row for nothing is no better.
        if was and date > was and source != HEADER and source not in trust.restless and not before.moved_alone:
            return Dating(date, source, edited=True)
    return kept


def _earlier(before: History) -> Dates:
    return Dates(before.declared_date, before.sitemap_date, before.header_date, before.published_date)
