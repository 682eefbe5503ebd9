"""The sitemap job: guard, export, publish, then tell the engines."""

import socket
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from sitemapcrawl.crawl.beginning import Beginning
from sitemapcrawl.crawl.config import RunConfig
from sitemapcrawl.crawl.discovery import Discovery, announced
from sitemapcrawl.crawl.job import Ending, Job
from sitemapcrawl.crawl.opening import OpenedSite
from sitemapcrawl.crawl.rechecking import remember_leads
from sitemapcrawl.crawl.robots import read_robots
from sitemapcrawl.crawl.settling import Settlement
from sitemapcrawl.download.reply import Fetch
from sitemapcrawl.errors import JobError
from sitemapcrawl.export.dating import Dater
from sitemapcrawl.export.drafting import Drafter
from sitemapcrawl.export.exporter import Exporter
from sitemapcrawl.export.layout import Layout
from sitemapcrawl.jobs.baseline import Baseline, Superseded
from sitemapcrawl.jobs.notes import files_barred, notes_on
from sitemapcrawl.ledger import entries, history, location, observations, runs
from sitemapcrawl.ledger.entries import KINDS, Shard
from sitemapcrawl.ledger.ids import paths_of
from sitemapcrawl.options import PRIORITY_KEYWORDS, SITEMAP
from sitemapcrawl.options.tables import read_visits
from sitemapcrawl.outcomes import Outcome
from sitemapcrawl.protocol.tree import SitemapFile
from sitemapcrawl.protocol.writer import file_digest
from sitemapcrawl.publish.destination import Destination, check_report_folder, destination_for
from sitemapcrawl.publish.guard import Evidence, objection, peak_of, with_publication
from sitemapcrawl.publish.publisher import Delivery, Publisher
from sitemapcrawl.report.summary import change_lines, dating_line, family_lines, outcome_lines
from sitemapcrawl.settle import verdicts
from sitemapcrawl.settle.graph import SiteGraph
from sitemapcrawl.settle.losses import losses_of
from sitemapcrawl.web.dates import DAY
from sitemapcrawl.web.robots import AGENT, RobotsRules
from sitemapcrawl.web.urls import absolute
from sitemapcrawl.wording import counted

CHANGES_SHOWN = 20


Visits = dict[str, float]


def prepare_output(config: RunConfig) -> tuple[Destination, Visits | None]:
    options, visits = config.options, _read_visits(config)
    destination = destination_for(options.out)
    with destination.failing_clearly("write to"):
        destination.check()
    if options.report:
        check_report_folder(options.report, "report")
    return destination, visits


def _read_visits(config: RunConfig) -> Visits | None:
    source, scope = config.options.priority_by, config.scope
    if source in PRIORITY_KEYWORDS:
        return None
    visits: Counter[str] = Counter()
    for written, count in read_visits(Path(source).expanduser(), "priority_by"):
        if path := config.resolver.path_as_typed(written):
            visits[path] += count  # type: ignore[assignment]
    if not visits:
        raise JobError(f"No URL in the `priority_by` file {source} is within {scope.loc(scope.folder)}.")
    return dict(visits)


class SitemapJob(Job):
    def __init__(self, destination: Destination, visits: Visits | None, beginning: Beginning, fetch: Fetch) -> None:
        super().__init__(beginning, fetch)
        self._destination, self._visits = destination, visits
        self._is_published = False

    @property
    def _layout(self) -> Layout:
        return Layout(self.run.options, self.run.site.scope)

    @property
    def _baseline(self) -> Baseline:
        return Baseline(self.run, self._destination, self._layout)

    async def catch_up(self) -> None:
        may_have_failed = bool(self.previous and self.previous.id + 1 != self.run.id)
        await self._baseline.bring_in_step(self.fetch, self.notes, may_have_failed=may_have_failed)

    async def discover(self, opened: OpenedSite) -> None:
        feeds = [SitemapFile(opened.feed)] if opened.feed and self.run.site.scope.path_of(opened.feed) else []
        await Discovery(self.run, self.fetch).read([*feeds, *announced(self.run)])

    def conclude(self, settlement: Settlement) -> Ending:
        run, (graph, causes, _) = self.run, settlement

        def work() -> Ending:
            runs.claim(run.db, run.id, run.worker)
            verdicts.store(graph, causes)
            return self._publish_or_refuse(settlement)

        ending = run.db.transact(work)
        self.has_verdicts = True
        return ending

    def _publish_or_refuse(self, settlement: Settlement) -> Ending:
        """The entries change in the transaction that publishes them, so the ledger is never ahead of `out`."""
        run, options, graph = self.run, self.run.options, settlement.graph
        counts, seen = graph.counts(), self._evidence(settlement)
        summary: dict[str, Any] = {"listed": seen.listed, "outcomes": {each.label: n for each, n in counts.items()}}
        summary["notes"] = list(notes_on(run, graph, self.notes))
        details = [*outcome_lines(counts), *family_lines(settlement.families), *summary["notes"]]
        if not (refusal := objection(seen, options.max_shrink, force=options.force)):
            try:
                delivery = self._draft_and_publish(graph, summary, details)
            except Superseded as error:
                refusal = str(error)
        if refusal:
            runs.end(
                run.db, run.id, runs.REFUSED, summary | {"result": "refused", "message": refusal}, int(time.time())
            )
            return Ending(False, [*details, f"Error: nothing was published, because {refusal}"])
        if options.dry_run:
            runs.end(run.db, run.id, runs.REFUSED, summary | {"result": "dry run"}, int(time.time()))
        else:
            self._record_publication(settlement, summary, seen)
        return Ending(True, list(self._lines(summary, details, delivery, seen)))

    def _evidence(self, settlement: Settlement) -> Evidence:
        graph, previous, tally = settlement.graph, self.previous, settlement.graph.tally
        baseline, paths = graph.was_listed.count(1), paths_of(graph.db, tally.failed_examples.values())
        return Evidence(
            listed=graph.outcomes.count(Outcome.OK),
            baseline=baseline,
            asked=max(tally.asked, baseline if self.run.options.only else 0),
            listed_asked=baseline if self.run.options.only else tally.listed_asked,
            listed_failed=tally.listed_failed,
            failed=tally.failed,
            failed_examples={outcome: paths[id] for outcome, id in tally.failed_examples.items()},
            losses=losses_of(graph, settlement.causes),
            peak=peak_of(previous.summary.get("peaks", ()), graph.config.now) if previous else 0,
            days=(graph.config.now - runs.last_full_publication(previous)) / DAY if previous else 0,
        )

    def _draft_and_publish(self, graph: SiteGraph, summary: dict[str, Any], details: list[str]) -> Delivery:
        """Adds to the summary and its details."""
        run, db, options = self.run, self.run.db, self.run.options
        with db.connection.begin_nested() as draft:
            drafter = Drafter(graph, options, dater := Dater(graph, options, run.config.coverage), self._visits)
            drafter.draft()
            delivery = self._publish(graph.config.now, drafter.touched)
            summary["examples"] = {
                kind: [run.site.scope.loc(row[1]) for row in entries.changed(db, kind, CHANGES_SHOWN)] for kind in KINDS
            }
            if not options.only:  # counting would take as long as all the rest
                details.insert(0, dating_line(history.count_sources(db), summary["listed"]))
            if options.dry_run:
                draft.rollback()
        if dater.noise.is_new_template:
            details.append("Nearly all pages changed at once, as with a new template: their lastmod stays.")
        details += [f"The {path.name} that was there is not ours, and was saved as {path}." for path in delivery.saved]
        details += files_barred(run.site, self._layout, delivery.files)
        summary |= {kind: drafter.changes[kind] for kind in KINDS}
        summary |= {
            "sitemap": self._layout.url(self._layout.index_name),
            "files": delivery.files,
            "memory": dater.memory,
        }
        return delivery

    def _publish(self, now: int, touched: set[Shard] | None) -> Delivery:
        run, options, baseline = self.run, self.run.options, self._baseline
        exporter = Exporter(run.db, self._layout, baseline.known, now, touched, baseline.read)

        def files() -> Iterator[tuple[str, bytes]]:
            if options.indexnow_key:
                yield f"{options.indexnow_key}.txt", options.indexnow_key.encode()
            yield from exporter.files()

        def last_chance() -> None:
            self._baseline.check_not_superseded(exporter.edition.tag)  # by a new look at `out`
            run.db.stop_now_or_never()

        ledger = location.ledger_name(run.config.scope.key, SITEMAP)
        safe_folder = location.state_folder(options.state) / f"{ledger}_replaced"
        owner = file_digest(f"{socket.gethostname()} {run.db.label} {ledger}".encode())[:16]
        publisher = Publisher(self._destination, self._layout, safe_folder, owner)
        delivery = publisher.publish(files, last_chance, dry_run=options.dry_run)
        delivery.files.pop(f"{options.indexnow_key}.txt", None)
        entries.set_edition(run.db, exporter.edition)
        return delivery

    def _record_publication(self, settlement: Settlement, summary: dict[str, Any], seen: Evidence) -> None:
        run, db, options, graph, now = self.run, self.run.db, self.run.options, settlement.graph, int(time.time())
        verdicts.store_published(graph)
        remember_leads(graph, is_first=self.previous is None)
        if options.indexnow_key and options.indexnow_all:
            entries.post_all(db)
        if options.indexnow_key and seen.baseline:  # IndexNow asks for changes, and a first sitemap shows none
            entries.post_changes(db)
        if not graph.config.partial:
            observations.wake_all(db)
            observations.set_resting(db, settlement.families.resting_next(), resting=True)
            verdicts.prune(graph)
        peaks = self.previous.summary.get("peaks", ()) if self.previous and not options.force else ()
        summary = summary | {
            "result": "published",
            "hash_version": run.config.hash_version,
            "recipe": run.config.recipe(run.site),
            "peaks": with_publication(peaks, now, seen.listed, seen.losses.junk),
            "last_full": runs.last_full_publication(self.previous) if self.previous and options.only else now,
        }
        runs.end(db, run.id, runs.PUBLISHED, summary, now)
        self._is_published = True

    def _lines(self, summary: dict[str, Any], details: list[str], delivery: Delivery, seen: Evidence) -> Iterator[str]:
        dry_run, scope = self.run.options.dry_run, self.run.site.scope
        verb = "Would list" if dry_run else "Listed"
        yield f"{verb} {counted(seen.listed, 'URL')} of {scope.loc(scope.folder)} in {self.duration}"
        if seen.baseline or dry_run:
            yield from change_lines(summary, with_examples=dry_run)
        yield from details
        place = f"{self._destination.label.rstrip('/')}/{self._layout.index_name}"
        yield (
            f"Dry run: nothing was published. Files would be: {delivery}"
            if dry_run
            else f"Published {place} (files: {delivery})"
        )

    async def follow_up(self, ending: Ending) -> None:
        run = self.run
        if folder := run.options.report:
            from sitemapcrawl.report.sitemap_run import write_report

            report = await self.in_thread(lambda: write_report(run.db, run.site, run.id, folder))
            ending.lines.insert(len(ending.lines) - (not ending.done), f"Report: {report}")  # an error stays last
        if not self._is_published:
            return
        if run.options.indexnow_key:
            from sitemapcrawl.publish.indexnow import IndexNow

            indexnow = IndexNow(run.db, self._layout)
            ending.lines.append((await self.in_thread(indexnow.drain)).message)
        sitemap = self._layout.url(self._layout.index_name)
        ending.lines += [await self._robots_advice(sitemap), f"Sitemap: {sitemap}"]

    async def _robots_advice(self, sitemap: str) -> str:
        site = self.run.site
        text = site.robots_text if site.staging or not site.public_url else None
        if text is None:
            with suppress(JobError):
                text = await read_robots(self.fetch, site.scope.public.origin, retry=False)
        if text is None:
            return "The live robots.txt could not be read. It should have this line:"
        if sitemap in map(absolute, RobotsRules(text, AGENT).sitemaps):
            return "The live robots.txt names the sitemap:"
        return "The live robots.txt does not name the sitemap yet. Add this line to it:"
