"""Deciding whether a crawl is over, and on what terms its verdicts are reached."""

import time

from sitemapcrawl.crawl.run import Run
from sitemapcrawl.export.survey import Survey, Terms
from sitemapcrawl.ledger import frontier, observations, runs
from sitemapcrawl.ledger.database import in_batches
from sitemapcrawl.ledger.frontier import Waiting
from sitemapcrawl.web.traps import BARREN, SEVERAL, Cut, Cuts, IdleParameters


def survey_if_done(run: Run, limit_reached: str | None) -> Survey | None:
    """None if there is more to fetch, which is then in the queue."""
    db = run.db
    runs.claim(db, run.id, run.worker)
    if limit_reached:
        run.cut_short_by = None if frontier.is_empty(db) else limit_reached
    elif not frontier.is_empty(db) or _requeue_for_idle_parameters(run):
        return None
    survey = Survey(db, _terms(run))
    if not run.is_partial and not run.options.listed_only and next(survey.gaps(), None):
        if not limit_reached:
            for batch in in_batches(survey.gaps()):
                frontier.enqueue(db, (Waiting(id, depth, depth) for id, depth in batch))
            return None
        run.cut_short_by = limit_reached
        survey = Survey(db, _terms(run))
    runs.amend(db, run.id, phase=runs.SETTLING)
    return survey


def _terms(run: Run) -> Terms:
    db, options = run.db, run.options
    if run.is_partial and (last := runs.last_published(db)):
        # This run has not seen enough of the site to decide afresh.
        runs.add_cuts(db, run.id, runs.cuts_of(db, last.id))
    return Terms(
        site=run.site,
        run=run.id,
        now=int(time.time()),
        began=runs.get(db, run.id).started,
        barren=frozenset(cut.pattern for cut in runs.cuts_of(db, run.id) if cut.rule == BARREN),
        partial=run.is_partial,
        max_depth=options.max_depth,
        drop_orphans=options.orphans == "drop",
        count_inbound=options.priority_by == "links",
    )


def _requeue_for_idle_parameters(run: Run) -> bool:
    """Now that all have been fetched, a few alike are proof enough. Each then only points to its bare URL."""
    db, gate = run.db, run.site.gate
    trials = IdleParameters(plain_values=SEVERAL)
    found: list[Cut] = []
    for _, address, likeness in observations.with_queries(db, run.id):
        if not gate.spares(address):
            found += trials.observe(address, likeness)
    known = runs.cuts_of(db, run.id)
    if new := [cut for cut in found if cut not in known and not trials.works(cut)]:
        runs.add_cuts(db, run.id, new)
    run.cuts = Cuts(known + new)
    if not run.cuts.idle:
        return False
    idle = [id for id, address, _ in observations.with_queries(db, run.id) if run.bare(address) != address]
    frontier.enqueue(db, map(Waiting, idle))
    return bool(idle)
