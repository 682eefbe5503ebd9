"""What the charts show, counted in the one pass over the pages."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple
from urllib.parse import urlencode

from sitemapcrawl.items import PageRecord
from sitemapcrawl.outcomes import INCONCLUSIVE, Outcome
from sitemapcrawl.report.rows import Column, Rows
from sitemapcrawl.report.sections import Sections, Standing
from sitemapcrawl.web.dates import DAY, w3c

DEEPEST_SHOWN = 8
UNLINKED, UNDATED, FUTURE = "No link path", "No lastmod", "In the future"
DEPTHS = ("Start page", "1 click", *(f"{n} clicks" for n in range(2, DEEPEST_SHOWN)), f"{DEEPEST_SHOWN} or more")
# Each with the age in days of its oldest date. Today in some zone may be tomorrow in UTC.
AGES = (
    ("Over 3 years", None),
    ("1 to 3 years", 3 * 365),
    ("3 to 12 months", 365),
    ("1 to 3 months", 91),
    ("1 to 4 weeks", 28),
    ("Under a week", 6),
    (FUTURE, -2),
)
OUTCOMES = {outcome.label: outcome for outcome in Outcome}
FAILED = {Outcome.GONE, Outcome.ENDLESS_REDIRECT, Outcome.SOFT_404, *INCONCLUSIVE}
_IN_SITEMAP = (Standing.COVERED, Standing.UNFIT, Standing.UNCHECKED)


def rows_link(view: str, **filters: object) -> str:
    """Where the page shows these rows."""
    return f"#{urlencode({'view': view, **filters})}"


class Bar(NamedTuple):
    label: str
    value: int
    tone: str
    link: str
    hint: str = ""


def tone_of(outcome: Outcome) -> str:
    return "good" if outcome is Outcome.OK else "error" if outcome in FAILED else "muted"


def outcome_bars(counts: Mapping[str, int]) -> list[Bar]:
    ranked = sorted(counts.items(), key=lambda each: (-each[1], each[0]))
    return [
        Bar(label, count, tone_of(OUTCOMES[label]), rows_link("urls", outcome=label), OUTCOMES[label].meaning)
        for label, count in ranked
        if count
    ]


class ReportStats:
    def __init__(self, base: str, now: int, *, is_audit: bool) -> None:
        self.sections = Sections(base)
        self._depths: Counter[str | None] = Counter()
        self._ages: Counter[str | None] = Counter()
        self._first_days = [w3c(now - days * DAY)[:10] for _, days in AGES if days is not None]
        standings = (
            {each.key: each.label for each in Standing} if is_audit else {"covered": "Listed", "left-out": "Not listed"}
        )
        self.rows = Rows("urls", "URLs", "pages.csv", [
            Column("url", "URL", "url"),
            Column("standing", "Sitemap", "choice", standings),
            Column("outcome", "Outcome", "choice", {label: label for label in OUTCOMES}),
            Column("status", "Status", "number"),
            Column("title", "Title"),
            Column("detail", "Detail"),
            Column("linked_from", "Linked from", "url"),
            Column("lastmod", "Lastmod", "filter"),
            Column("depth", "Click depth", "filter"),
            Column("age", "Age of lastmod", "filter"),
            Column("sitemap", "Sitemap file", "filter"),
        ])  # fmt: skip

    def add(self, page: PageRecord, standing: Standing, lastmod: str | None, sitemap: str | None = None) -> None:
        depth = age = None
        if page.listed:
            depth = UNLINKED if page.depth is None else DEPTHS[min(page.depth, DEEPEST_SHOWN)]
        if standing in _IN_SITEMAP:
            age = AGES[bisect_right(self._first_days, lastmod)][0] if lastmod else UNDATED
        self._depths[depth] += 1
        self._ages[age] += 1
        self.sections.add(page.url, standing)
        facts = (page.outcome, page.status, page.title, page.detail, page.linked_from)
        self.rows.add((page.url, standing.key, *facts, lastmod, depth, age, sitemap))

    def standing_bars(self, counts: list[int]) -> list[Bar]:
        shown = (each for each in Standing if each is not Standing.LEFT_OUT)
        return [Bar(each.label, counts[each], each.tone, rows_link("urls", standing=each.key)) for each in shown]

    def depth_bars(self) -> list[Bar]:
        tones = dict.fromkeys(DEPTHS, "plain") | {UNLINKED: "warning"}
        return _bars("depth", tones, self._depths)

    def age_bars(self) -> list[Bar]:
        tones = {label: "plain" for label, _ in reversed(AGES)} | {FUTURE: "warning", UNDATED: "muted"}
        return _bars("age", tones, self._ages)


def _bars(key: str, tones: Mapping[str, str], counts: Counter[str | None]) -> list[Bar]:
    return [
        Bar(name, counts[name], tone, rows_link("urls", **{key: name})) for name, tone in tones.items() if counts[name]
    ]
