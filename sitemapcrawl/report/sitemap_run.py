"""The report of a sitemap run, whether it published or not."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import fields
from operator import attrgetter
from typing import Any

from sitemapcrawl.items import PageRecord
from sitemapcrawl.ledger import entries, runs
from sitemapcrawl.ledger.database import Database, in_batches
from sitemapcrawl.ledger.entries import ADDED, CHANGED, REMOVED
from sitemapcrawl.report.folder import ReportFolder, report_folder
from sitemapcrawl.report.page import ROWS_SHOWN, RUNS_SHOWN, Group, Row, write_page
from sitemapcrawl.report.stats import OUTCOMES, ReportStats, outcome_bars
from sitemapcrawl.settle.records import Records
from sitemapcrawl.web.site import Site

PAGE_COLUMNS = tuple(field.name for field in fields(PageRecord))
CHANGES = {
    ADDED: ("good", "Added to the sitemap"),
    CHANGED: ("notice", "Changed in the sitemap"),
    REMOVED: ("warning", "Removed from the sitemap"),
}


def write_report(db: Database, site: Site, run_id: int, folder: str) -> str:
    """Gives the path of the HTML page."""
    return db.transact(lambda: _write(db, site, run_id, folder), write=False)


def _write(db: Database, site: Site, run_id: int, folder: str) -> str:
    run, records = runs.get(db, run_id), Records(db, site)
    summary, stats = run.summary, ReportStats(site.scope.loc(site.scope.folder), run.progressed)
    is_published, outcomes = run.state == runs.PUBLISHED, outcome_bars(summary["outcomes"])
    history = runs.recent(db, RUNS_SHOWN, runs.PUBLISHED)
    sizes = [(each.progressed, each.summary["listed"]) for each in reversed(history)]
    with report_folder(folder) as files:
        unlisted = _write_pages(records, stats, files)
        changes = _changes(db, site, records) if is_published else _examples(summary)
        changed = _write_changes(changes, files, is_complete=is_published)
        groups = [
            Group(kind, kind, tone, title, summary[kind], changed[kind])
            for kind, (tone, title) in CHANGES.items()
            if summary.get(kind)
        ]
        groups += [
            Group(label, "not listed", tone, meaning[0].upper() + meaning[1:], total, unlisted[label])
            for label, total, tone, meaning in outcomes
            if label in unlisted
        ]
        write_page(
            files,
            "sitemap.html",
            site.scope,
            stats,
            run=run,
            summary=summary,
            is_published=is_published,
            groups=groups,
            outcomes=outcomes,
            trend=[(time, [(listed, "plain")], listed) for time, listed in sizes],
            earlier_files=next((each.summary["files"] for each in history if each.id != run_id), {}),
        )
    return files.index


def _write_pages(records: Records, stats: ReportStats, files: ReportFolder) -> dict[str, list[Row]]:
    """Gives the first URLs that are not listed, by outcome."""
    add_row, cells = files.table("pages.csv", PAGE_COLUMNS), attrgetter(*PAGE_COLUMNS)
    unlisted: dict[str, list[Row]] = defaultdict(list)
    for ids in records.batches_of_ids():
        for page in records.of(ids).values():
            stats.add(page, page.listed, page.lastmod)
            add_row(cells(page))
            if not page.listed and len(unlisted[page.outcome]) < ROWS_SHOWN:
                unlisted[page.outcome].append(Row(page.url, page.linked_from, page.detail))
    return unlisted


def _changes(db: Database, site: Site, records: Records) -> Iterator[tuple[str, Row]]:
    for kind in (ADDED, CHANGED):
        yield from ((kind, Row(site.scope.loc(path), None, None)) for _, path in entries.changed(db, kind))
    for ids in in_batches(id for id, _ in entries.changed(db, REMOVED)):
        for page in records.of(ids).values():
            yield REMOVED, Row(page.url, page.linked_from, _why_removed(page))


def _why_removed(page: PageRecord) -> str:
    reason = f"Now {OUTCOMES[page.outcome].meaning}"
    return f"{reason}: {page.detail}" if page.detail else reason


def _examples(summary: dict[str, Any]) -> Iterator[tuple[str, Row]]:
    """A dry run leaves no more of its changes than these, and a refused one leaves none."""
    return ((kind, Row(url, None, None)) for kind, urls in summary.get("examples", {}).items() for url in urls)


def _write_changes(
    changes: Iterator[tuple[str, Row]], files: ReportFolder, *, is_complete: bool
) -> dict[str, list[Row]]:
    """The file tells what was published, so it is empty after a run that published nothing."""
    add_row = files.table("changes.csv", ("change", "url", "detail"))
    first: dict[str, list[Row]] = defaultdict(list)
    for kind, row in changes:
        if is_complete:
            add_row((kind, row.url, row.detail))
        if len(first[kind]) < ROWS_SHOWN:
            first[kind].append(row)
    return first
