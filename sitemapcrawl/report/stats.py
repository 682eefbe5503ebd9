"""What the charts show, counted in the one pass over the pages."""

from bisect import bisect_right
from collections.abc import Mapping
from typing import NamedTuple

from sitemapcrawl.audit.crawl import UNAVAILABLE
from sitemapcrawl.items import PageRecord
from sitemapcrawl.outcomes import INCONCLUSIVE, Outcome
from sitemapcrawl.report.sections import Sections, Standing
from sitemapcrawl.web.dates import DAY, w3c

DEEPEST_SHOWN = 8
# Each with the age in days of its oldest date. Today in some zone may be tomorrow in UTC.
AGES = (
    ("Over 3 years", None),
    ("1 to 3 years", 3 * 365),
    ("3 to 12 months", 365),
    ("1 to 3 months", 91),
    ("1 to 4 weeks", 28),
    ("Under a week", 6),
    ("In the future", -2),
)
OUTCOMES = {outcome.label: outcome for outcome in Outcome}
FAILED = {Outcome.GONE, Outcome.BAD_STATUS, Outcome.ENDLESS_REDIRECT, Outcome.SOFT_404, *INCONCLUSIVE}
# A server error, but for 503, counts against a page. The other inconclusive failures may be this crawler's alone.
_UNCHECKED = {
    outcome.label
    for outcome in (
        *INCONCLUSIVE - {Outcome.SERVER_ERROR},
        *(Outcome.NOT_REACHED, Outcome.TOO_DEEP, Outcome.EXCLUDED, Outcome.NOT_INCLUDED),
    )
}


class Bar(NamedTuple):
    label: str
    value: int
    tone: str = "plain"
    hint: str = ""


def tone_of(outcome: Outcome) -> str:
    return "good" if outcome is Outcome.OK else "error" if outcome in FAILED else "muted"


def outcome_bars(counts: Mapping[str, int]) -> list[Bar]:
    ranked = sorted(counts.items(), key=lambda each: (-each[1], each[0]))
    return [Bar(label, count, tone_of(OUTCOMES[label]), OUTCOMES[label].meaning) for label, count in ranked if count]


class ReportStats:
    def __init__(self, base: str, now: int) -> None:
        self.sections = Sections(base)
        self._depths = [0] * (DEEPEST_SHOWN + 1)
        self._ages = [0] * len(AGES)
        self._unlinked = self._undated = 0
        self._first_days = [w3c(now - days * DAY)[:10] for _, days in AGES if days is not None]

    def add(self, page: PageRecord, in_sitemap: bool, lastmod: str | None) -> None:
        if page.listed:
            standing = Standing.COVERED if in_sitemap else Standing.MISSING
            if page.depth is None:
                self._unlinked += 1
            else:
                self._depths[min(page.depth, DEEPEST_SHOWN)] += 1
        elif in_sitemap:
            standing = (
                Standing.UNCHECKED if page.outcome in _UNCHECKED or page.status == UNAVAILABLE else Standing.UNFIT
            )
        else:
            standing = Standing.LEFT_OUT
        self.sections.add(page.url, standing)
        if in_sitemap and lastmod:
            self._ages[bisect_right(self._first_days, lastmod)] += 1
        elif in_sitemap:
            self._undated += 1

    def depth_bars(self) -> list[Bar]:
        labels = [
            "Start page",
            "1 click",
            *(f"{n} clicks" for n in range(2, DEEPEST_SHOWN)),
            f"{DEEPEST_SHOWN} or more",
        ]
        bars = [Bar(label, count) for label, count in zip(labels, self._depths, strict=True)]
        while bars and not bars[-1].value:
            bars.pop()
        return bars + [Bar("No link path", self._unlinked, "warning")] * bool(self._unlinked)

    def age_bars(self) -> list[Bar]:
        future, *past = reversed([Bar(label, count) for (label, _), count in zip(AGES, self._ages, strict=True)])
        return [
            *[future._replace(tone="warning")] * bool(future.value),
            *past * any(self._ages),
            *[Bar("No lastmod", self._undated, "muted")] * bool(self._undated),
        ]
