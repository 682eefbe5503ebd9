"""Settling, second half: the verdicts that depend on other URLs."""

from array import array
from itertools import compress, groupby
from operator import itemgetter

from sitemapcrawl.export.survey import OK, Survey
from sitemapcrawl.export.walk import BEYOND_LIMIT, FROM_SITEMAPS, FROM_START, OUTSIDE
from sitemapcrawl.ledger import observations, verdicts
from sitemapcrawl.ledger.database import in_batches
from sitemapcrawl.outcomes import Outcome

LONGEST_CHAIN = 20
RUNS_BEFORE_PRUNING = 5
NO_DEPTH = 0xFFFFFFFF


def decide(survey: Survey) -> "array[int]":
    """Completes `survey.outcomes`. Gives, by id, the URL that each redirects to, is canonical to or duplicates."""
    survey.outcomes[:] = survey.outcomes_alone  # it may be called again, after a lost connection
    causes = survey.walk.targets[:]
    _apply_noindex_headers(survey)
    _apply_canonicals(survey, causes)
    _apply_soft_404s(survey)
    _apply_reach(survey)
    _apply_traps(survey)
    _apply_duplicates(survey, causes)
    return causes


def end_of_chain(survey: Survey, id: int) -> int:
    """Where redirects and canonicals lead in the end, which for a loop through `id` is `id` itself."""
    targets, at = survey.walk.targets, id
    for _ in range(LONGEST_CHAIN):
        if at == OUTSIDE or not targets[at]:
            break
        if (at := targets[at]) == id:
            break
    return at


def depths_of(survey: Survey) -> "array[int]":
    tiers_and_distances = zip(survey.walk.tiers, survey.walk.distances, strict=True)
    return array("I", (distance if tier == FROM_START else NO_DEPTH for tier, distance in tiers_and_distances))


def store(survey: Survey, causes: "array[int]") -> None:
    arrays = {"outcomes": array("B", survey.outcomes), "causes": causes, "parents": survey.walk.parents}
    verdicts.store(survey.db, arrays | {"depths": depths_of(survey)})


def prune(survey: Survey) -> None:
    """Forgets URLs that nothing has led to for some runs, so that the ledger does not grow for ever."""
    walk = survey.walk
    unused = (id for id in range(1, survey.size) if not (0 < walk.tiers[id] < BEYOND_LIMIT and walk.leads_on[id]))
    for batch in in_batches(unused):
        observations.forget_links(survey.db, batch)
        unreached = [id for id in batch if not walk.tiers[id]]
        observations.prune(survey.db, unreached, survey.terms.run - RUNS_BEFORE_PRUNING + 1)


def _apply_noindex_headers(survey: Survey) -> None:
    if not survey.terms.site.staging or survey.pages_without_that_header:
        for id in survey.noindex_by_header:
            survey.outcomes[id] = Outcome.NOINDEX


def _apply_canonicals(survey: Survey, causes: "array[int]") -> None:
    for id in compress(range(survey.size), survey.walk.targets):
        if survey.outcomes[id] == OK:
            if end_of_chain(survey, id) == id:
                causes[id] = 0
            else:
                survey.outcomes[id] = Outcome.NOT_CANONICAL


def _apply_soft_404s(survey: Survey) -> None:
    for id in survey.like_missing_page:
        if survey.outcomes[id] == OK and survey.walk.depth(id) != 0:
            survey.outcomes[id] = Outcome.SOFT_404


def _apply_reach(survey: Survey) -> None:
    outcomes, terms = survey.outcomes, survey.terms
    for id, tier in enumerate(survey.walk.tiers):
        if not tier:
            outcomes[id] = Outcome.UNKNOWN
        elif tier < FROM_SITEMAPS or (
            terms.partial and survey.was_listed[id] and not survey.is_fresh[id] and tier == FROM_SITEMAPS
        ):
            continue
        elif tier == BEYOND_LIMIT:
            outcomes[id] = Outcome.TOO_DEEP
        elif terms.drop_orphans and outcomes[id] == OK:
            outcomes[id] = Outcome.ORPHAN


def _apply_traps(survey: Survey) -> None:
    """In a pattern that was cut, a page that only the pattern leads to is listed if it has words of its own."""
    walk = survey.walk
    if not walk.cut_patterns:
        return
    original = survey.has_gist[:]
    for _, group in groupby(observations.sharing(survey.db, "gist"), itemgetter(0)):
        # A variant that names the page as its canonical takes nothing from it.
        rivals = array("I", (id for _, id, _ in group if survey.outcomes[id] == OK))
        for id in rivals if len(rivals) > 1 else ():
            original[id] = 0
    for id in compress(range(survey.size), walk.cut_patterns):
        outcome = survey.outcomes[id]
        if walk.is_only_bred(id) and (outcome == Outcome.NOT_REACHED or (outcome == OK and not original[id])):
            survey.outcomes[id] = Outcome.TRAP


def _apply_duplicates(survey: Survey, causes: "array[int]") -> None:
    outcomes, walk = survey.outcomes, survey.walk
    for _, group in groupby(observations.sharing(survey.db, "body_hash"), itemgetter(0)):
        best, members = None, array("I")
        for _, id, address in group:
            if outcomes[id] == OK:
                merit = (walk.tiers[id], walk.depth(id) or 0, len(address), address, id)
                best = min(best or merit, merit)
                members.append(id)
        for id in members:
            if best and id != best[-1]:
                outcomes[id], causes[id] = Outcome.DUPLICATE, best[-1]
