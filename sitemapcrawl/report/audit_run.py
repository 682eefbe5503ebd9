"""The report of an audit."""

from collections import Counter
from typing import Any

from sitemapcrawl.audit.catalogue import all_checks
from sitemapcrawl.audit.crawl import Crawl
from sitemapcrawl.audit.links import Link, faulty_links
from sitemapcrawl.items import PageRecord
from sitemapcrawl.ledger import listings, runs
from sitemapcrawl.report import judgement
from sitemapcrawl.report.findings import FindingsWriter
from sitemapcrawl.report.folder import ReportFolder, report_folder
from sitemapcrawl.report.page import RUNS_SHOWN, write_page
from sitemapcrawl.report.sections import Standing
from sitemapcrawl.report.stats import ReportStats, outcome_bars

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


def write_report(crawl: Crawl, run_id: int, folder: str) -> str:
    """Inside a transaction, once the run has its summary. Returns the path of the HTML page."""
    run = runs.get(crawl.db, run_id)
    summary, stats = run.summary, ReportStats(crawl.scope.loc(crawl.scope.folder), run.progressed, is_audit=True)
    history = reversed(runs.recent(crawl.db, RUNS_SHOWN, runs.PUBLISHED))
    with report_folder(folder) as files:
        findings = FindingsWriter(crawl, run_id, summary, files)
        add_link = files.table("links.csv", Link._fields)
        for link in faulty_links(crawl):
            add_link(link)
        entries = _write_pages(crawl, stats, files)
        write_page(
            files,
            "audit.html",
            crawl.scope,
            stats,
            [findings.rows, stats.rows],
            run=run,
            summary=summary,
            verdict=judgement.on_sitemaps(summary["findings"]),
            dates=judgement.on_lastmod(summary["findings"], **summary["lastmod"]),
            groups=findings.groups,
            first=[group for group in findings.groups if group.check.severity != "notice"][:FIRST_SHOWN],
            silent=[check for check in all_checks() if check.name not in summary["findings"]],
            outcomes=outcome_bars(summary["outcomes"]),
            sitemaps=sorted(crawl.files, key=lambda file: (file.kind != "sitemapindex", file.kind is not None)),
            entries=entries,
            trend=[_trend_bar(each.progressed, each.summary["findings"]) for each in history],
        )
    return files.index


def _trend_bar(time: int, found: dict[str, int]) -> tuple[int, list[tuple[int, str]], int]:
    return time, [(count, severity) for severity, count in judgement.by_severity(found).items()], sum(found.values())


def _write_pages(crawl: Crawl, stats: ReportStats, files: ReportFolder) -> Counter[Any]:
    """Returns the number of the site's URLs that each sitemap is the first to list."""
    add_row, entries = files.table("pages.csv", PAGE_COLUMNS), Counter[Any]()
    for ids in crawl.records.batches_of_ids():
        listed = listings.of_pages(crawl.db, ids)
        for id, page in crawl.records.of(ids).items():
            sitemap, lastmod = listed.get(id, (None, None))
            entries[sitemap] += 1
            stats.add(page, _standing(crawl, id, page), lastmod, sitemap)
            facts = (page.url, page.listed, page.outcome, page.detail, page.status, page.depth, page.linked_from)
            add_row((*facts, page.title, sitemap, lastmod))
    return entries


def _standing(crawl: Crawl, id: int, page: PageRecord) -> Standing:
    if not crawl.is_listed[id]:
        return (
            Standing.LEFT_OUT if not page.listed else Standing.OPTIONAL if crawl.is_optional[id] else Standing.MISSING
        )
    if page.listed:
        return Standing.COVERED
    is_unchecked = crawl.is_unverified[id] or page.outcome in ("not-reached", "too-deep", "excluded", "not-included")
    return Standing.UNCHECKED if is_unchecked else Standing.UNFIT
