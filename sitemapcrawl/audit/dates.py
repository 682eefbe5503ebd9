"""Whether the site's lastmod is reliable."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from itertools import groupby, islice
from operator import attrgetter

from sitemapcrawl.audit.check import WARNING, Check
from sitemapcrawl.audit.crawl import Crawl
from sitemapcrawl.export.lastmod import stamp_hours
from sitemapcrawl.ledger import history, listings
from sitemapcrawl.ledger.listings import Dated
from sitemapcrawl.protocol.finding import Finding
from sitemapcrawl.protocol.limits import MAX_URLS
from sitemapcrawl.web.dates import DAY, in_future, is_day, moment_of, w3c

FEWEST_FOR_A_STAMP = 20
SHARE_OF_A_STAMP = 0.4
STAMP_SECONDS = 120  # writing a large sitemap takes a while


def agrees(lastmod: str, date: str | None) -> bool:
    """A bare day is in an unknown zone, so it may be out by up to a day."""
    if date is None:
        return False
    return abs(moment_of(lastmod) - moment_of(date)) <= (1.6 * DAY if is_day(lastmod) or is_day(date) else 60)


def is_confirmed(each: Dated) -> bool:
    return agrees(each.lastmod, each.declared_date) or agrees(each.lastmod, each.header_date)


def _fault(crawl: Crawl, each: Dated, detail: str) -> Finding:
    return Finding(crawl.scope.loc(each.path), each.file, detail, each.line)


@Check(
    "lastmod-future",
    WARNING,
    "A lastmod lies in the future",
    why="It cannot be true, and engines ignore the dates of a site whose dates prove false.",
    fix="Check the server's clock and time zone, and do not write the date of a planned change.",
)
def future(crawl: Crawl) -> Iterator[Finding]:
    for each in listings.dated(crawl.db, later_than=w3c(crawl.now - DAY)):
        if in_future(each.lastmod, crawl.now):
            yield _fault(crawl, each, f"Its lastmod is {each.lastmod}.")


@Check(
    "lastmod-uniform",
    WARNING,
    "Many pages have the same lastmod",
    why="That is the time when the sitemap was made, not when the pages changed, so engines learn to ignore it.",
    fix="Write the time of each page's last real change, or leave lastmod out.",
)
def uniform(crawl: Crawl) -> Iterator[Finding]:
    for file, entries in groupby(listings.dated_by_file(crawl.db), attrgetter("file")):
        dated = list(islice(entries, MAX_URLS))
        # Pages that bear the same date themselves were really all published at once, as a manual is.
        dates = [each.lastmod for each in dated if not is_confirmed(each)]
        moments = list(map(moment_of, dates))
        runs = ((bisect_right(moments, moment + STAMP_SECONDS) - at, dates[at]) for at, moment in enumerate(moments))
        stamped, date = max(runs, default=(0, ""))
        if stamped >= max(FEWEST_FOR_A_STAMP, SHARE_OF_A_STAMP * len(dated)):
            yield Finding(
                file, None, f"{stamped:,} of its {len(dated):,} dates are {date}, which the pages do not confirm."
            )


@Check(
    "lastmod-stale",
    WARNING,
    "A page is newer than its lastmod",
    why="Engines are told that nothing has changed, and keep the old version.",
    fix="Move lastmod whenever the page's content changes.",
)
def stale(crawl: Crawl) -> Iterator[Finding]:
    for each in listings.dated(crawl.db, with_evidence=True):
        if each.declared_date and each.declared_date > each.lastmod and not agrees(each.lastmod, each.declared_date):
            yield _fault(crawl, each, f"Its lastmod is {each.lastmod}, but the page says {each.declared_date}.")
        elif _missed_a_change(each) and crawl.is_edited[each.id] and not each.declared_date:
            crawl.still_stale.add(each.id)
            yield _fault(
                crawl,
                each,
                f"Its content has changed since {w3c(each.seen or 0)}, but its lastmod is still {each.lastmod}.",
            )


def _missed_a_change(each: Dated) -> bool:
    """A bare day may cover both the earlier look and the change."""
    covers = is_day(each.lastmod) and moment_of(each.lastmod) + 1.6 * DAY > (each.fetched or 0)
    return bool(each.content_changed) and each.lastmod == each.earlier_lastmod and not covers


@Check(
    "lastmod-churn",
    WARNING,
    "A lastmod moves while its page does not",
    why="Engines fetch the page for nothing, and come to ignore the site's dates.",
    fix="Move lastmod only when the content changes, not with each build or each making of the sitemap.",
)
def churn(crawl: Crawl) -> Iterator[Finding]:
    for each in listings.dated(crawl.db, seen_before=True):
        # A date that only catches up with what the page says has been fixed.
        moved = each.earlier_lastmod and each.lastmod > each.earlier_lastmod and not in_future(each.lastmod, crawl.now)
        if moved and not crawl.is_edited[each.id] and not agrees(each.lastmod, each.declared_date):
            yield _fault(
                crawl, each, f"Its lastmod went from {each.earlier_lastmod} to {each.lastmod}, with the same content."
            )


def tally(crawl: Crawl) -> dict[str, int]:
    """How many listed pages have a date, and how many of those the page confirms. A build stamp confirms nothing."""
    stamps = [stamp_hours(history.dates_by_hour(crawl.db, source)) for source in (0, 2)]

    def confirms(each: Dated) -> bool:
        pairs = zip((each.declared_date, each.header_date), stamps, strict=True)
        return any(date and date[:13] not in hours and agrees(each.lastmod, date) for date, hours in pairs)

    confirmed = Counter(map(confirms, listings.dated(crawl.db)))
    return {"dated": confirmed.total(), "confirmed": confirmed[True]}
