"""What a summary says about the crawl, whichever spider made it."""

import shlex
from collections.abc import Iterator

from sitemapcrawl.crawl.run import Run
from sitemapcrawl.export.survey import Survey
from sitemapcrawl.export.traps import traps_of
from sitemapcrawl.outcomes import Outcome
from sitemapcrawl.web.urls import split_origin
from sitemapcrawl.wording import counted

TRAPS_NAMED = 20


def notes_on(run: Run, survey: Survey) -> Iterator[str]:
    options, tally = run.options, survey.tally
    yield from run.notes
    if run.origin != split_origin(options.url)[0]:
        yield f"The start page led to {run.origin}, so the site was crawled there."
    if run.cut_short_by:
        yield f"The run was cut short by `{run.cut_short_by}`. URLs that it did not reach keep their last verdict."
    if Outcome.TOO_DEEP in survey.outcomes:
        yield f"The run was cut at `max_depth` {options.max_depth}."
    if tally.kept_though_failing:
        yield f"Failing, but kept for three runs and seven days: {counted(tally.kept_though_failing, 'URL')}."
    traps = traps_of(survey)
    for trap in traps[:TRAPS_NAMED]:
        yield f"Cut as a trap: {trap.description}. To undo: no_trap={shlex.quote(trap.undone_by)}"
    if len(traps) > TRAPS_NAMED:
        yield f"Cut as traps: {len(traps) - TRAPS_NAMED:,} more. `sitemapcrawl why URL` tells of any URL."
    if options.render == "off" and tally.shells * 2 >= max(1, survey.outcomes.count(Outcome.OK)):
        yield (
            f"The site looks like an empty shell that JavaScript fills ({counted(tally.shells, 'page')}), "
            "so its links may have been missed. Set render=auto to run it in a browser."
        )
