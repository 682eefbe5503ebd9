"""The report of an audit."""

import json
from collections.abc import Iterator
from typing import Any

from sitemapcrawl.audit.catalogue import all_checks
from sitemapcrawl.audit.check import SEVERITIES, Check, as_json
from sitemapcrawl.ledger import findings, listings, runs
from sitemapcrawl.ledger.database import Database
from sitemapcrawl.protocol.finding import Finding
from sitemapcrawl.report import judgement
from sitemapcrawl.report.folder import ReportFolder, report_folder
from sitemapcrawl.report.page import ROWS_SHOWN, RUNS_SHOWN, Group, Row, write_page
from sitemapcrawl.report.stats import ReportStats, outcome_bars
from sitemapcrawl.settle.records import Records
from sitemapcrawl.web.site import Site

FINDING_COLUMNS = ("check", "severity", "url", "source", "detail", "line")
PAGE_COLUMNS = (
    "url",
    "indexable",
    "outcome",
    "detail",
    "status",
    "depth",
    "linked_from",
    "title",
    "sitemap",
    "lastmod",
)
FIRST_SHOWN = 3


def write_report(db: Database, site: Site, run_id: int, folder: str) -> str:
    """Inside a transaction, once the run has its summary. Gives the path of the HTML page."""
    run = runs.get(db, run_id)
    summary, stats = run.summary, ReportStats(site.scope.loc(site.scope.folder), run.progressed)
    history = reversed(runs.recent(db, RUNS_SHOWN, runs.PUBLISHED))
    with report_folder(folder) as files:
        groups = list(_write_findings(db, run_id, summary, files))
        groups.sort(key=lambda group: (SEVERITIES.index(group.kind), -group.total))
        _write_pages(db, site, stats, files)
        write_page(
            files,
            "audit.html",
            site.scope,
            stats,
            run=run,
            summary=summary,
            verdict=judgement.on_sitemaps(summary["findings"]),
            dates=judgement.on_lastmod(summary["findings"], **summary["lastmod"]),
            groups=groups,
            first=sorted(groups, key=_urgency)[:FIRST_SHOWN],
            fixed=list(_fixed(db, run_id, summary)),
            silent=[check for check in all_checks() if check.name not in summary["findings"]],
            outcomes=outcome_bars(summary["outcomes"]),
            sitemaps=sorted(listings.files(db), key=lambda file: (file.kind != "sitemapindex", file.kind is not None)),
            trend=[_trend_bar(each.progressed, each.summary["findings"]) for each in history],
        )
    return files.index


def _trend_bar(time: int, found: dict[str, int]) -> tuple[int, list[tuple[int, str]], int]:
    return time, [(count, severity) for severity, count in judgement.by_severity(found).items()], sum(found.values())


def _urgency(group: Group) -> tuple[bool, int, int]:
    """A fault in a whole file outweighs any number in single entries."""
    return not group.name.startswith("sitemap-"), SEVERITIES.index(group.kind), -group.total


def _group(check: Check, total: int, rows: list[Row], new: int) -> Group:
    return Group(check.name, check.severity, check.severity, check.title, total, rows, check.why, check.fix, new)


def _write_findings(db: Database, run: int, summary: dict[str, Any], files: ReportFolder) -> Iterator[Group]:
    previous = summary["previous"]
    add_row = files.table("findings.csv", (*FINDING_COLUMNS, "new") if previous else FINDING_COLUMNS)
    lines, encode = files.text("findings.jsonl"), json.JSONEncoder().encode
    for check in all_checks():
        if check.name not in summary["findings"]:
            continue
        rows: list[Row] = []
        for url, source, detail, line, name, is_new in findings.of_check(db, run, check.name, previous):
            record = as_json(Finding(url, source, detail, line, name))
            if previous:
                record["new"] = bool(is_new)
            lines.write(f"{encode(record)}\n")
            add_row(record.values())
            if len(rows) < ROWS_SHOWN:
                rows.append(Row(url, source, detail, line, bool(previous and is_new)))
        yield _group(check, summary["findings"][check.name], rows, summary.get("new", {}).get(check.name, 0))


def _fixed(db: Database, run: int, summary: dict[str, Any]) -> Iterator[Group]:
    for check in all_checks():
        if total := summary.get("fixed", {}).get(check.name):
            gone = findings.of_check(db, summary["previous"], check.name, run, min(total, ROWS_SHOWN))
            rows = [Row(each.url, each.source, each.detail) for each in gone]
            yield Group(f"fixed-{check.name}", "fixed", "good", check.title, total, rows)


def _write_pages(db: Database, site: Site, stats: ReportStats, files: ReportFolder) -> None:
    add_row, records = files.table("pages.csv", PAGE_COLUMNS), Records(db, site)
    for ids in records.batches_of_ids():
        listed = listings.of_pages(db, ids)
        for id, page in records.of(ids).items():
            sitemap, lastmod = listed.get(id, (None, None))
            stats.add(page, sitemap is not None, lastmod)
            facts = (page.url, page.listed, page.outcome, page.detail, page.status, page.depth, page.linked_from)
            add_row((*facts, page.title, sitemap, lastmod))
