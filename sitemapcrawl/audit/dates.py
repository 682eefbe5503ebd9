"""Whether the site's lastmod is reliable."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby, islice
from operator import attrgetter

from sitemapcrawl.audit.check import WARNING, Check
from sitemapcrawl.audit.crawl import Crawl
from sitemapcrawl.ledger import listings
from sitemapcrawl.ledger.listings import Dated
from sitemapcrawl.protocol.finding import Finding
from sitemapcrawl.protocol.limits import MAX_URLS
from sitemapcrawl.web.dates import DAY, in_future, is_day, moment_of, w3c

FEWEST_FOR_A_STAMP = 20
SHARE_OF_A_STAMP = 0.9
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
    "All pages have the same lastmod",
    why="That is the time when the sitemap was made, not when the pages changed, so engines learn to ignore it.",
    fix="Write the time of each page's last real change, or leave lastmod out.",
)
def uniform(crawl: Crawl) -> Iterator[Finding]:
    for file, entries in groupby(listings.dated_by_file(crawl.db), attrgetter("file")):
        dates = [(each.lastmod, is_confirmed(each)) for each in islice(entries, MAX_URLS)]
        middle = dates[len(dates) // 2][0]  # if most are alike, it is one of them
        # Pages that bear the same date themselves were really all published at once, as a manual is.
        stamped = sum(
            not confirmed and abs(moment_of(date) - moment_of(middle)) <= STAMP_SECONDS for date, confirmed in dates
        )
        if stamped >= max(FEWEST_FOR_A_STAMP, SHARE_OF_A_STAMP * len(dates)):
            yield Finding(
                file, None, f"{stamped:,} of its {len(dates):,} dates are {middle}, which the pages do not bear out."
            )


@Check(
    "lastmod-stale",
    WARNING,
    "A page is newer than its lastmod",
    why="Engines are told that nothing has changed, and keep the old version.",
    fix="Move lastmod whenever the page's content changes.",
)
def stale(crawl: Crawl) -> Iterator[Finding]:
    compared = Counter(
        each.content_changed and each.lastmod == each.earlier_lastmod
        for each in listings.dated(crawl.db, seen_before=True)
    )
    by_template = compared.total() >= FEWEST_FOR_A_STAMP and compared[True] * 2 > compared.total()
    for each in listings.dated(crawl.db, with_evidence=True):
        if each.declared_date and each.declared_date > each.lastmod and not agrees(each.lastmod, each.declared_date):
            yield _fault(crawl, each, f"Its lastmod is {each.lastmod}, but the page says {each.declared_date}.")
        elif _missed_a_change(each) and not by_template and not each.declared_date:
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
        if moved and not each.content_changed and not agrees(each.lastmod, each.declared_date):
            yield _fault(
                crawl, each, f"Its lastmod went from {each.earlier_lastmod} to {each.lastmod}, with the same content."
            )


def tally(crawl: Crawl) -> dict[str, int]:
    """How many listed pages have a date, and how many of those the page itself bears out."""
    confirmed = Counter(map(is_confirmed, listings.dated(crawl.db)))
    return {"dated": confirmed.total(), "confirmed": confirmed[True]}
