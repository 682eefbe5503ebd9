"""The audit job: the same crawl, then the checks and the report."""

import time
from collections import Counter
from collections.abc import Iterator
from difflib import get_close_matches
from typing import Any

from sitemapcrawl.audit import dates
from sitemapcrawl.audit.catalogue import all_checks, examine
from sitemapcrawl.audit.check import CHECKS, SEVERITIES, WARNING
from sitemapcrawl.audit.comparison import carry_unchecked
from sitemapcrawl.audit.crawl import Crawl
from sitemapcrawl.audit.record import apply_mutes, store_findings
from sitemapcrawl.crawl.beginning import Beginning
from sitemapcrawl.crawl.discovery import announced
from sitemapcrawl.crawl.job import Ending, Job
from sitemapcrawl.crawl.opening import OpenedSite
from sitemapcrawl.crawl.settling import Settlement
from sitemapcrawl.download.reply import Fetch
from sitemapcrawl.errors import JobError
from sitemapcrawl.jobs.audit_discovery import AuditDiscovery
from sitemapcrawl.jobs.audit_probes import Prober
from sitemapcrawl.jobs.notes import notes_on
from sitemapcrawl.jobs.old_urls import read_old_urls
from sitemapcrawl.ledger import findings, listings, probes, runs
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
    for name in (name for mute in options.mute for name in mute.check if name not in CHECKS):
        hint = "".join(f" Did you mean `{near}`?" for near in get_close_matches(name, CHECKS, n=1))
        raise JobError(f"Bad value for `mute`: there is no check named `{name}`.{hint}")


class AuditJob(Job):
    def __init__(self, beginning: Beginning, fetch: Fetch) -> None:
        super().__init__(beginning, fetch)
        self._robots: dict[str, str] = {}  # of other origins

    async def catch_up(self) -> None:
        await read_old_urls(self.run, self.fetch)

    async def look_further(self, settlement: Settlement) -> None:
        prober = Prober(self.run, self.fetch, settlement.graph, self._robots)
        await self.in_thread(lambda: self.run.db.transact(prober.list_wanted))
        await prober.fetch_all()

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
            probes.drop_references(db, probes.LISTED)
            findings.keep_only(db, self.previous.id if self.previous else 0)

        db.transact(forget_the_last)
        discovery, usual = AuditDiscovery(run, self.fetch, opened.serves_anything), announced(run)
        urls = (resolve(run.site.scope.url(run.site.folder), written) for written in run.options.sitemaps)
        # A sitemap that the user names may have been submitted by hand, which also lifts the rule on folders.
        given = [SitemapFile(url, "the option `sitemaps`", in_robots=True) for url in urls if url]
        await discovery.read([file for file in usual if file.referenced_in] + given + usual)
        await discovery.accept_cross_submissions()
        self._robots = discovery.robots
        db.transact(discovery.finish)

    def conclude(self, settlement: Settlement) -> Ending:
        run, db, (graph, causes, _) = self.run, self.run.db, settlement

        def audit() -> Ending:
            from sitemapcrawl.report.audit_run import write_report

            runs.claim(db, run.id, run.worker)
            verdicts.store(graph, causes)
            summary = self._examine(crawl := Crawl(graph, only_listed=run.options.listed_only))
            runs.end(db, run.id, runs.PUBLISHED, summary, int(time.time()))
            report = write_report(crawl, run.id, run.options.out)
            if not graph.config.partial and not run.options.listed_only:
                verdicts.prune(graph)
            return self._ending(summary, report)

        ending = db.transact(audit)
        self.has_verdicts = True
        return ending

    def _examine(self, crawl: Crawl) -> dict[str, Any]:
        run, db, previous = self.run, self.run.db, self.previous
        store_findings(db, run.id, examine(crawl), crawl)
        apply_mutes(db, run.id, run.options.mute)
        indexable = Counter(crawl.is_listed[id] for id in crawl.having(Outcome.OK) if not crawl.is_optional[id])
        summary: dict[str, Any] = {
            "result": "audited",
            "listed": crawl.is_listed.count(1),
            "indexable": indexable.total(),
            "listed_and_indexable": indexable[1],
            "outcomes": {each.label: count for each, count in crawl.graph.counts().items()},
            "findings": findings.counts(db, run.id),
            "muted": findings.count_muted(db, run.id),
            "knows_coverage": not crawl.may_miss_entries,
            "lastmod": dates.tally(crawl),
            "saw_all_links": crawl.saw_all_links,
            "notes": list(notes_on(run, crawl.graph, self.notes)),
            "previous": previous and previous.id,
        }
        if previous:
            carry_unchecked(crawl, previous.id, run.id)
            summary["new"] = findings.counts(db, run.id, absent_from=previous.id)
            summary["fixed"] = findings.counts(db, previous.id, absent_from=run.id, carried=None)
            summary["unchecked"] = findings.counts(db, run.id, carried=True)
        listings.note_sightings(db, run.id, but_for=crawl.still_stale)
        return summary

    def _ending(self, summary: dict[str, Any], report: str) -> Ending:
        lines = [*self._lines(summary), f"Report: {report}"]
        fail_on = self.run.options.fail_on
        grave = SEVERITIES[: SEVERITIES.index(WARNING if fail_on == "new" else fail_on) + 1] if fail_on else ()
        totals = by_severity(summary["new" if fail_on == "new" and self.previous else "findings"])
        if failing := sum(totals[severity] for severity in grave):
            lines.append(f"Failed, since fail_on={fail_on}: {counted(failing, 'finding')}.")
            lines += ["This state has no earlier audit, so every finding is new."] * (
                fail_on == "new" and not self.previous
            )
        return Ending(not failing, lines)

    def _lines(self, summary: dict[str, Any]) -> Iterator[str]:
        scope, found = self.run.site.scope, summary["findings"]
        total = sum(count for label, count in summary["outcomes"].items() if label not in _NOT_LOOKED_AT)
        yield f"Audited {counted(total, 'URL')} of {scope.loc(scope.folder)} in {self.duration}"
        covered = f"cover {summary['listed_and_indexable']:,} of {counted(summary['indexable'], 'indexable page')}"
        coverage = covered if summary["knows_coverage"] else "one or more of them could not be read"
        yield f"The sitemaps list {counted(summary['listed'], 'URL')}, and {coverage}."
        totals = (counted(count, severity) for severity, count in by_severity(found).items())
        yield f"Findings: {', '.join(totals)}" + f"; {summary['muted']:,} muted" * bool(summary["muted"])
        width = max((len(f"{count:,}") for count in found.values()), default=0)
        for check in all_checks():
            if check.name in found:
                yield f"  {found[check.name]:>{width},}  {check.severity:<7}  {check.name:<23}  {check.title}"
        if "new" in summary:
            new, fixed, unchecked = (sum(summary[kind].values()) for kind in ("new", "fixed", "unchecked"))
            yield f"Since the last audit: {new:,} new, {fixed:,} fixed" + f", {unchecked:,} not checked again" * bool(
                unchecked
            )
        yield from summary["notes"]
