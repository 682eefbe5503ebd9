"""An audit's findings: their files, their rows in the page, and their groups by check and URL family."""

import json
from collections import Counter
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from sitemapcrawl.audit.catalogue import all_checks
from sitemapcrawl.audit.check import SEVERITIES, Check, as_json
from sitemapcrawl.audit.crawl import Crawl
from sitemapcrawl.ledger import findings
from sitemapcrawl.ledger.database import AnyRow
from sitemapcrawl.protocol.finding import Finding
from sitemapcrawl.protocol.validation import origin_and_rest
from sitemapcrawl.report.folder import ReportFolder
from sitemapcrawl.report.rows import MOST_ROWS, Column, Rows

COLUMNS = ("check", "severity", "url", "source", "detail", "line")
FAMILIES_SHOWN, FAMILIES_COUNTED = 4, 10_000
OPEN, NEW, MUTED, FIXED, UNCHECKED = "open", "new", "muted", "fixed", "unchecked"
STATES = {
    f"{OPEN},{NEW}": "Open",
    NEW: "New",
    FIXED: "Fixed",
    UNCHECKED: "Not checked again",
    MUTED: "Muted",
}


class Family(NamedTuple):
    pattern: str
    total: int
    links: int
    example: AnyRow  # the one with the most links


@dataclass
class Group:
    """The open findings of one check."""

    check: Check
    new: int = 0
    totals: Counter[str] = field(default_factory=Counter)  # by family
    links: Counter[str] = field(default_factory=Counter)
    examples: dict[str, AnyRow] = field(default_factory=dict)

    def add(self, row: AnyRow, family: str) -> None:
        family = family if family in self.totals or len(self.totals) < FAMILIES_COUNTED else ""
        self.totals[family] += 1
        self.links[family] += row.links
        self.examples.setdefault(family, row)

    @property
    def families(self) -> list[Family]:
        """Those with the most effect."""
        found = (
            Family(name, total, self.links[name], self.examples[name]) for name, total in self.totals.items() if name
        )
        return sorted(found, key=lambda each: (-max(each.total, each.links), each.pattern))[:FAMILIES_SHOWN]

    @property
    def urgency(self) -> tuple[int, bool, int]:
        """Within a severity, a fault in a whole file outweighs any number in single entries."""
        effect = max(self.totals.total(), self.links.total())
        return SEVERITIES.index(self.check.severity), not self.check.name.startswith("sitemap-"), -effect


class FindingsWriter:
    def __init__(self, crawl: Crawl, run: int, summary: dict[str, Any], files: ReportFolder) -> None:
        self._crawl, self._previous, self._has_muted = crawl, summary["previous"], bool(summary["muted"])
        now = findings.checks_of(crawl.db, run)
        checks = [check for check in all_checks() if check.name in now or check.name in summary.get("fixed", ())]
        self._share = _share_of_each([*summary["findings"].values(), *summary.get("fixed", {}).values()])
        self.rows = Rows("findings", "Findings", "findings.csv", _columns(checks))
        more = ["new"] * bool(self._previous) + ["links", "family"] + ["muted", "reason"] * self._has_muted
        self._add_row, self._lines = files.table("findings.csv", (*COLUMNS, *more)), files.text("findings.jsonl")
        groups = [self._write(check, run) for check in checks]
        self.groups = sorted((group for group in groups if group.totals), key=lambda group: group.urgency)
        if self._previous:
            add_fixed = files.table("fixed.csv", COLUMNS)
            for check in checks:
                gone = findings.of_check(crawl.db, self._previous, check.name, run, only_lacking=True)
                for number, row in enumerate(each for each in gone if each.muted is None):
                    add_fixed(as_json(Finding(*row[:5])).values())
                    self._show(check, row, FIXED, self._family(row.url), number)

    def _write(self, check: Check, run: int) -> Group:
        group = Group(check)
        for number, row in enumerate(findings.of_check(self._crawl.db, run, check.name, self._previous)):
            is_new, family = bool(self._previous and row.lacking), self._family(row.url)
            state = UNCHECKED if row.is_carried else MUTED if row.muted is not None else NEW if is_new else OPEN
            if not (row.is_carried and row.muted is not None):
                self._show(check, row, state, family, number)
            if state == UNCHECKED:
                continue
            record = as_json(Finding(*row[:5])) | ({"new": is_new} if self._previous else {})
            record |= {"links": row.links, "family": family}
            record |= {"muted": state == MUTED, "reason": row.muted} if self._has_muted else {}
            self._lines.write(f"{json.dumps(record)}\n")
            self._add_row(record.values())
            if state != MUTED:
                group.add(row, family)
                group.new += is_new
        return group

    def _show(self, check: Check, row: AnyRow, state: str, family: str, number: int) -> None:
        detail = f"{row.detail} Muted: {row.muted}" if row.muted else row.detail
        values = (row.url, check.name, detail, row.source, row.line, row.links, state, check.severity, family)
        self.rows.add(values, has_room=number < self._share)

    def _family(self, url: str) -> str:
        if path := self._crawl.chains.crawled_path(url):
            return self._crawl.graph.model.families.of(path)
        return f"{parts[0]}/*" if (parts := origin_and_rest(url)) else "*"


def _share_of_each(sizes: list[int]) -> int:
    """How many rows of one check the page holds, so that a large check crowds out no small one."""
    room = MOST_ROWS
    for number, size in enumerate(sorted(sizes)):
        if size > (share := room // (len(sizes) - number)):
            return share
        room -= size
    return MOST_ROWS


def _columns(checks: list[Check]) -> list[Column]:
    return [
        Column("url", "URL", "url"),
        Column("check", "Issue", "choice", {check.name: check.title.replace("`", "") for check in checks}),
        Column("detail", "Detail"),
        Column("source", "Found in", "url"),
        Column("line", "Line", "number"),
        Column("links", "Inlinks", "number"),
        Column("state", "Status", "choice", STATES),
        Column("severity", "Severity", "filter", {name: f"{name.capitalize()}s" for name in SEVERITIES}),
        Column("family", "URL family", "filter"),
    ]
