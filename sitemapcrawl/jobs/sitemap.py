"""The sitemap job: guard, export, publish, then tell the engines."""

import time
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from sitemapcrawl.content.fingerprints import CONTENT_HASH_VERSION
from sitemapcrawl.crawl.beginning import Beginning
from sitemapcrawl.crawl.config import RunConfig
from sitemapcrawl.crawl.discovery import Discovery, announced
from sitemapcrawl.crawl.job import Ending, Job
from sitemapcrawl.crawl.opening import OpenedSite
from sitemapcrawl.crawl.robots import read_robots
from sitemapcrawl.crawl.settling import Settlement
from sitemapcrawl.download.reply import Fetch
from sitemapcrawl.errors import JobError
from sitemapcrawl.export.dating import Dater
from sitemapcrawl.export.drafting import Drafter
from sitemapcrawl.export.exporter import export
from sitemapcrawl.export.layout import Layout
from sitemapcrawl.export.reuse import recipe, reusable_entries
from sitemapcrawl.jobs.baseline import adopt_baseline, listed_outside_scope
from sitemapcrawl.jobs.notes import notes_on
from sitemapcrawl.ledger import entries, history, location, observations, runs
from sitemapcrawl.ledger.entries import ADDED, CHANGED, REMOVED
from sitemapcrawl.options import PRIORITY_KEYWORDS, SITEMAP
from sitemapcrawl.options.tables import read_visits
from sitemapcrawl.outcomes import Outcome
from sitemapcrawl.protocol.tree import SitemapFile
from sitemapcrawl.publish.destination import Destination, check_report_folder, destination_for
from sitemapcrawl.publish.guard import objection
from sitemapcrawl.publish.publisher import Delivery, Publisher
from sitemapcrawl.report.summary import dating_line, family_lines, outcome_lines
from sitemapcrawl.settle import verdicts
from sitemapcrawl.web.robots import AGENT, RobotsRules
from sitemapcrawl.web.urls import absolute
from sitemapcrawl.wording import counted

JUNK = {Outcome.VIEW, Outcome.LOGIN, Outcome.STUB, Outcome.TRAP, Outcome.DUPLICATE, Outcome.NOT_CANONICAL}
CHANGES_SHOWN = 20
KINDS = (ADDED, CHANGED, REMOVED)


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

    async def discover(self, opened: OpenedSite) -> None:
        if not self.previous:
            await adopt_baseline(self.run, self.fetch, self._destination, self._layout, self.notes)
        feeds = [SitemapFile(opened.feed)] if opened.feed and self.run.site.scope.path_of(opened.feed) else []
        await Discovery(self.run, self.fetch).read([*feeds, *announced(self.run)])

    def conclude(self, settlement: Settlement) -> Ending:
        run, (graph, causes, _) = self.run, settlement

        def work() -> Ending:
            runs.claim(run.db, run.id, run.worker)
            reusable = reusable_entries(graph, run.options)
            verdicts.store(graph, causes)
            return self._publish_or_refuse(settlement, reusable)

        ending = run.db.transact(work)
        self.has_verdicts = True
        return ending

    def _publish_or_refuse(self, settlement: Settlement, reusable: bytearray) -> Ending:
        """The entries change in the transaction that publishes them, so the ledger is never ahead of `out`."""
        run, db, options, graph = self.run, self.run.db, self.run.options, settlement.graph
        counts, baseline = graph.counts(), graph.was_listed.count(1)
        listed = counts.get(Outcome.OK, 0)
        summary: dict[str, Any] = {"listed": listed, "outcomes": {each.label: count for each, count in counts.items()}}
        summary["notes"] = list(notes_on(run, graph, self.notes))
        last_index = self.previous.summary["files"].get(self._layout.index_name) if self.previous else None
        if outside := listed_outside_scope(run, self._destination, self._layout, last_index):
            summary["notes"].append(
                f"The sitemap that was in `out` has {counted(outside, 'URL')} outside this run's scope. "
                "Each site or folder needs its own `out` or `filename`."
            )
        details = [*outcome_lines(counts), *family_lines(settlement.families), *summary["notes"]]
        asked = max(graph.tally.asked, baseline if options.only else 0)
        older = history.read_before(db, CONTENT_HASH_VERSION * 2)
        junk = sum(graph.was_listed[id] and graph.outcomes[id] in JUNK for id in older)
        refusal = objection(
            listed=listed,
            baseline=baseline + outside - junk,
            asked=asked,
            failed=graph.tally.failed,
            max_shrink=options.max_shrink,
            force=options.force,
        )
        if refusal:
            runs.end(db, run.id, runs.REFUSED, summary | {"result": "refused", "message": refusal}, int(time.time()))
            return Ending(False, [*details, f"Error: nothing was published, because {refusal}"])

        with db.connection.begin_nested() as draft:
            drafter = Drafter(graph, options, dater := Dater(graph, options, run.config.coverage), self._visits)
            drafter.draft(reusable)
            delivery = self._publish()
            examples = {
                kind: [run.site.scope.loc(row[1]) for row in entries.changed(db, kind, CHANGES_SHOWN)] for kind in KINDS
            }
            details.insert(0, dating_line(history.count_sources(db), listed))
            if options.dry_run:
                draft.rollback()
        if dater.noise.is_new_template:
            details.append("Nearly all pages changed at once, as with a new template: their lastmod stays.")
        details += [f"The {path.name} that was there is not ours, and was saved as {path}." for path in delivery.saved]
        summary |= {kind: drafter.changes[kind] for kind in KINDS}
        summary |= {"examples": examples, "sitemap": self._layout.url(self._layout.index_name), "files": delivery.files}
        if options.dry_run:
            runs.end(db, run.id, runs.REFUSED, summary | {"result": "dry run"}, int(time.time()))
        else:
            self._record_publication(settlement, summary | {"memory": dater.memory})
        return Ending(True, list(self._lines(summary, details, delivery, has_baseline=baseline > 0)))

    def _publish(self) -> Delivery:
        run, options = self.run, self.run.options

        def files() -> Iterator[tuple[str, bytes]]:
            if options.indexnow_key:
                yield f"{options.indexnow_key}.txt", options.indexnow_key.encode()
            yield from export(run.db, self._layout)

        safe_folder = (
            location.state_folder(options.state) / f"{location.ledger_name(run.config.scope.key, SITEMAP)}_replaced"
        )
        publisher = Publisher(self._destination, self._layout, safe_folder)
        delivery = publisher.publish(files(), run.db.stop_now_or_never, dry_run=options.dry_run)
        delivery.files.pop(f"{options.indexnow_key}.txt", None)
        return delivery

    def _record_publication(self, settlement: Settlement, summary: dict[str, Any]) -> None:
        run, db, graph = self.run, self.run.db, settlement.graph
        verdicts.store_published(graph)
        if run.options.indexnow_key:
            entries.post_changes(db)
        if not graph.config.partial:
            observations.wake_all(db)
            observations.set_resting(db, settlement.families.resting_next(), resting=True)
            verdicts.prune(graph)
        runs.end(
            db,
            run.id,
            runs.PUBLISHED,
            summary | {"result": "published", "recipe": recipe(graph, run.options)},
            int(time.time()),
        )
        self._is_published = True

    def _lines(
        self, summary: dict[str, Any], details: list[str], delivery: Delivery, *, has_baseline: bool
    ) -> Iterator[str]:
        dry_run, scope = self.run.options.dry_run, self.run.site.scope
        verb = "Would list" if dry_run else "Listed"
        yield f"{verb} {counted(summary['listed'], 'URL')} of {scope.loc(scope.folder)} in {self.duration}"
        if has_baseline or dry_run:
            yield "Since the last sitemap: " + ", ".join(f"{summary[kind]:,} {kind}" for kind in KINDS)
        if dry_run:
            for kind, urls in summary["examples"].items():
                yield from (f"  {kind:<7}  {url}" for url in urls)
                if summary[kind] > len(urls):
                    yield f"  {kind:<7}  and {summary[kind] - len(urls):,} more"
        yield from details
        written = sum(name in delivery.files for name in delivery.written)
        files = f"{written:,} written, {len(delivery.files) - written:,} unchanged, {len(delivery.removed):,} removed"
        place = f"{self._destination.label.rstrip('/')}/{self._layout.index_name}"
        yield (
            f"Dry run: nothing was published. Files would be: {files}"
            if dry_run
            else f"Published {place} (files: {files})"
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
