"""The report of a sitemap run, whether it published or not."""

from collections.abc import Iterator
from dataclasses import fields
from operator import attrgetter
from typing import Any, NamedTuple

from sitemapcrawl.items import PageRecord
from sitemapcrawl.ledger import entries, runs
from sitemapcrawl.ledger.database import Database, in_batches
from sitemapcrawl.ledger.entries import ADDED, CHANGED, KINDS, REMOVED
from sitemapcrawl.report.folder import ReportFolder, report_folder
from sitemapcrawl.report.page import RUNS_SHOWN, write_page
from sitemapcrawl.report.rows import Column, Rows
from sitemapcrawl.report.sections import Standing
from sitemapcrawl.report.stats import OUTCOMES, ReportStats, outcome_bars
from sitemapcrawl.settle.records import Records
from sitemapcrawl.web.site import Site

PAGE_COLUMNS = tuple(field.name for field in fields(PageRecord))
CHANGE_COLUMNS = (
    Column("url", "URL", "url"),
    Column("change", "Change", "choice", {kind: kind.capitalize() for kind in KINDS}),
    Column("detail", "Detail"),
    Column("linked_from", "Linked from", "url"),
)


class Change(NamedTuple):
    url: str
    kind: str
    detail: str | None = None
    linked_from: str | None = None


def write_report(db: Database, site: Site, run_id: int, folder: str) -> str:
    """Gives the path of the HTML page."""
    return db.transact(lambda: _write(db, site, run_id, folder), write=False)


def _write(db: Database, site: Site, run_id: int, folder: str) -> str:
    run, records = runs.get(db, run_id), Records(db, site)
    summary, stats = run.summary, ReportStats(site.scope.loc(site.scope.folder), run.progressed, is_audit=False)
    is_published, outcomes = run.state == runs.PUBLISHED, outcome_bars(summary["outcomes"])
    history = runs.recent(db, RUNS_SHOWN, runs.PUBLISHED)
    sizes = [(each.progressed, each.summary["listed"]) for each in reversed(history)]
    with report_folder(folder) as files:
        _write_pages(records, stats, files)
        changes = Rows("changes", "Changes", "changes.csv", CHANGE_COLUMNS)
        add_row = files.table("changes.csv", ("change", "url", "detail"))
        for change in _changes(db, site, records) if is_published else _examples(summary):
            changes.add(change)
            if is_published:  # the file tells what was published
                add_row((change.kind, change.url, change.detail))
        write_page(
            files,
            "sitemap.html",
            site.scope,
            stats,
            [stats.rows, changes],
            run=run,
            summary=summary,
            is_published=is_published,
            outcomes=outcomes,
            trend=[(time, [(listed, "plain")], listed) for time, listed in sizes],
            earlier_files=next((each.summary["files"] for each in history if each.id != run_id), {}),
        )
    return files.index


def _write_pages(records: Records, stats: ReportStats, files: ReportFolder) -> None:
    add_row, cells = files.table("pages.csv", PAGE_COLUMNS), attrgetter(*PAGE_COLUMNS)
    for ids in records.batches_of_ids():
        for page in records.of(ids).values():
            stats.add(page, Standing.COVERED if page.listed else Standing.LEFT_OUT, page.lastmod)
            add_row(cells(page))


def _changes(db: Database, site: Site, records: Records) -> Iterator[Change]:
    for ids in in_batches(id for id, _ in entries.changed(db, REMOVED)):
        for page in records.of(ids).values():
            reason = ": ".join(filter(None, (f"Now {OUTCOMES[page.outcome].meaning}", page.detail)))
            yield Change(page.url, REMOVED, reason, page.linked_from)
    for kind in (CHANGED, ADDED):
        yield from (Change(site.scope.loc(path), kind) for _, path in entries.changed(db, kind))


def _examples(summary: dict[str, Any]) -> Iterator[Change]:
    """A dry run leaves no more of its changes than these, and a refused one leaves none."""
    return (Change(url, kind) for kind, urls in summary.get("examples", {}).items() for url in urls)
