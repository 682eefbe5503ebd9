"""The audit job: the same crawl, then the checks and the report."""

import time
from collections import Counter
from collections.abc import Iterator
from typing import Any

from sitemapcrawl.audit import dates
from sitemapcrawl.audit.catalogue import all_checks, examine
from sitemapcrawl.audit.check import SEVERITIES
from sitemapcrawl.audit.crawl import Crawl
from sitemapcrawl.crawl.discovery import announced
from sitemapcrawl.crawl.job import Ending, Job
from sitemapcrawl.crawl.opening import OpenedSite
from sitemapcrawl.crawl.settling import Settlement
from sitemapcrawl.errors import JobError
from sitemapcrawl.jobs.audit_discovery import AuditDiscovery, store_findings
from sitemapcrawl.jobs.notes import notes_on
from sitemapcrawl.ledger import findings, listings, runs
from sitemapcrawl.options import Options
from sitemapcrawl.outcomes import Outcome
from sitemapcrawl.protocol.tree import SitemapFile
from sitemapcrawl.publish.destination import check_report_folder
from sitemapcrawl.report.judgement import by_severity
from sitemapcrawl.settle import verdicts
from sitemapcrawl.web.urls import resolve
from sitemapcrawl.wording import counted

_NOT_LOOKED_AT = (Outcome.NOT_REACHED.label, Outcome.TOO_DEEP.label)


def check_options(options: Options) -> None:
    check_report_folder(options.out, "out")
    for written in options.sitemaps:
        if resolve(options.url, written) is None:
            raise JobError(f"Bad value for `sitemaps`: {written} is not an http or https URL.")


class AuditJob(Job):
    async def discover(self, opened: OpenedSite) -> None:
        # A file that is read again after a lost connection would seem to repeat its own entries.
        rollbacks = None
        while rollbacks != self.run.db.rollbacks:
            rollbacks = self.run.db.rollbacks
            await self._read_sitemaps(opened)

    async def _read_sitemaps(self, opened: OpenedSite) -> None:
        run, db = self.run, self.run.db

        def forget_the_last() -> None:
            listings.clear(db)
            findings.keep_only(db, self.previous.id if self.previous else 0)

        db.transact(forget_the_last)
        discovery, usual = AuditDiscovery(run, self.fetch, opened.serves_anything), announced(run)
        urls = (resolve(run.site.scope.url(run.site.folder), written) for written in run.options.sitemaps)
        # A sitemap that the user names may have been submitted by hand, which also lifts the rule on folders.
        given = [SitemapFile(url, "the option `sitemaps`", in_robots=True) for url in urls if url]
        await discovery.read([file for file in usual if file.referenced_in] + given + usual)
        db.transact(discovery.finish)

    def conclude(self, settlement: Settlement) -> Ending:
        run, db, (graph, causes, _) = self.run, self.run.db, settlement

        def audit() -> Ending:
            from sitemapcrawl.report.audit_run import write_report

            runs.claim(db, run.id, run.worker)
            verdicts.store(graph, causes)
            summary = self._examine(Crawl(graph, only_listed=run.options.listed_only))
            if not graph.config.partial and not run.options.listed_only:
                verdicts.prune(graph)
            runs.end(db, run.id, runs.PUBLISHED, summary, int(time.time()))
            return self._ending(summary, write_report(db, run.site, run.id, run.options.out))

        ending = db.transact(audit)
        self.has_verdicts = True
        return ending

    def _examine(self, crawl: Crawl) -> dict[str, Any]:
        run, db, previous = self.run, self.run.db, self.previous
        store_findings(run, examine(crawl))
        indexable = Counter(crawl.is_listed[id] for id in crawl.having(Outcome.OK))
        summary: dict[str, Any] = {
            "result": "audited",
            "listed": crawl.is_listed.count(1),
            "indexable": indexable.total(),
            "listed_and_indexable": indexable[1],
            "outcomes": {each.label: count for each, count in crawl.graph.counts().items()},
            "findings": findings.counts(db, run.id),
            "lastmod": dates.tally(crawl),
            "saw_all_links": crawl.saw_all_links,
            "notes": list(notes_on(run, crawl.graph, self.notes)),
            "previous": previous and previous.id,
        }
        if previous:
            summary["new"] = findings.counts(db, run.id, absent_from=previous.id)
            # What a run has not looked at is not thereby fixed.
            if crawl.saw_all_links or (run.config.resume_key == previous.resume_key and not crawl.graph.config.partial):
                summary["fixed"] = findings.counts(db, previous.id, absent_from=run.id)
        listings.note_sightings(db, run.id, but_for=crawl.still_stale)
        return summary

    def _ending(self, summary: dict[str, Any], report: str) -> Ending:
        lines = [*self._lines(summary), f"Report: {report}"]
        fail_on = self.run.options.fail_on
        grave = SEVERITIES[: SEVERITIES.index(fail_on) + 1] if fail_on else ()
        totals = by_severity(summary["findings"])
        if failing := sum(totals[severity] for severity in grave):
            lines.append(f"Failed, since fail_on={fail_on}: {counted(failing, 'finding')}.")
        return Ending(not failing, lines)

    def _lines(self, summary: dict[str, Any]) -> Iterator[str]:
        scope, found = self.run.site.scope, summary["findings"]
        total = sum(count for label, count in summary["outcomes"].items() if label not in _NOT_LOOKED_AT)
        yield f"Audited {counted(total, 'URL')} of {scope.loc(scope.folder)} in {self.duration}"
        yield (
            f"The sitemaps list {counted(summary['listed'], 'URL')}, "
            f"and cover {summary['listed_and_indexable']:,} of {counted(summary['indexable'], 'indexable page')}."
        )
        yield "Findings: " + ", ".join(counted(count, severity) for severity, count in by_severity(found).items())
        width = max((len(f"{count:,}") for count in found.values()), default=0)
        for check in all_checks():
            if check.name in found:
                yield f"  {found[check.name]:>{width},}  {check.severity:<7}  {check.name:<20}  {check.title}"
        if "new" in summary:
            changes = (f"{sum(summary[kind].values()):,} {kind}" for kind in ("new", "fixed") if kind in summary)
            yield "Since the last audit: " + ", ".join(changes)
        yield from summary["notes"]
