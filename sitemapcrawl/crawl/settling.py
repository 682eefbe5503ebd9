"""Deciding whether a crawl is over, and with what config its verdicts are reached."""

from array import array
from typing import NamedTuple

from sitemapcrawl.content.cuts import Cut, Cuts
from sitemapcrawl.content.parameters import SEVERAL, IdleParameters
from sitemapcrawl.crawl.run import Run
from sitemapcrawl.items import Flag
from sitemapcrawl.ledger import former, observations, queue, runs
from sitemapcrawl.ledger.database import AnyRow, in_batches
from sitemapcrawl.ledger.queue import Waiting
from sitemapcrawl.options import AUDIT
from sitemapcrawl.settle import verdicts
from sitemapcrawl.settle.families import FamilyTally
from sitemapcrawl.settle.graph import SettleConfig, SiteGraph
from sitemapcrawl.settle.patching import PatchedGraph
from sitemapcrawl.settle.placeholders import restore_placeholders


class Settlement(NamedTuple):
    graph: SiteGraph
    causes: "array[int]"  # by id: the URL that each redirects to, is canonical to, duplicates or is a view of
    families: FamilyTally


def graph_if_done(run: Run, limit_reached: str | None, now: float) -> SiteGraph | None:
    """Returns None if there is more to fetch, which is then in the queue."""
    db = run.db
    runs.claim(db, run.id, run.worker)
    is_empty = queue.is_empty(db)
    if not limit_reached and (
        not is_empty or queue.enqueue_due(db, runs.get(db, run.id).started) or _requeue_for_idle_parameters(run)
    ):
        return None
    last = runs.last_published(db)
    if not run.options.force:
        known_missing = last.context["missing_page"] if last else run.site.missing_page
        restore_placeholders(db, run.id, int(now), known_missing or ())
    former.clear(db)
    kind = PatchedGraph if run.options.only and last and _can_build_on(run, last) else SiteGraph
    graph = kind(db, _config(run, None if is_empty else limit_reached, now))
    if not graph.config.cut_short_by and not run.options.listed_only and next(graph.gaps(), None):
        if not limit_reached:
            for batch in in_batches(graph.gaps()):
                queue.enqueue(db, (Waiting(id, depth, depth) for id, depth in batch))
            return None
        graph = SiteGraph(db, _config(run, limit_reached, now))
    return graph


def _can_build_on(run: Run, published: AnyRow) -> bool:
    """Whether nothing has happened since that publication but what this run has fetched."""
    recipe = run.config.recipe(run.site)
    return published.id + 1 == run.id and recipe is not None and published.summary.get("recipe") == recipe


def settle(run: Run, graph: SiteGraph) -> Settlement | None:
    """Returns None if a family that was only sampled has turned out to be useful, and is then in the queue."""
    db = run.db
    runs.claim(db, run.id, run.worker)
    settlement = Settlement(graph, verdicts.decide(graph), FamilyTally(graph))
    if not graph.config.partial and (reopened := list(settlement.families.skipped_wrongly())):
        observations.set_resting(db, reopened, resting=False)
        queue.enqueue(db, (Waiting(id, 0, graph.walk.distances[id]) for id in reopened))
        return None
    runs.amend(db, run.id, phase=runs.SETTLING)
    return settlement


def _config(run: Run, cut_short_by: str | None, now: float) -> SettleConfig:
    db, options = run.db, run.options
    if (options.only or cut_short_by) and (last := runs.last_published(db)):
        # This run has not seen enough of the site to decide afresh.
        runs.add_cuts(db, run.id, runs.cuts_of(db, last.id))
    return SettleConfig(
        site=run.site,
        run=run.id,
        now=int(now),
        began=runs.get(db, run.id).started,
        cuts=Cuts(runs.cuts_of(db, run.id)),
        only=bool(options.only),
        cut_short_by=cut_short_by,
        max_depth=options.max_depth,
        drop_orphans=options.orphans == "drop",
        count_inbound=options.priority_by == "links" or run.config.spider == AUDIT,
    )


def _requeue_for_idle_parameters(run: Run) -> bool:
    """Now that all have been fetched, a few alike are proof enough. Each then only points to its bare URL."""
    db, policy = run.db, run.site.policy
    noindex = Flag.noindex(staging=run.options.staging)
    trials = IdleParameters(plain_values=SEVERAL)
    found: list[Cut] = []
    for _, path, variant in observations.with_queries(db, run.id, noindex):
        if not policy.is_trap_exempt(path):
            found += trials.observe(path, variant)
    known = runs.cuts_of(db, run.id)
    if new := [cut for cut in found if cut not in known and not trials.works(cut)]:
        runs.add_cuts(db, run.id, new)
    run.live.cuts = Cuts(known + new)
    if not run.live.cuts.idle:
        return False
    idle = [
        id
        for id, path, _ in observations.with_queries(db, run.id, noindex)
        if run.live.without_idle_parameters(path) != path
    ]
    queue.enqueue(db, map(Waiting, idle))
    return bool(idle)
