"""What has become of the URLs that were listed, and are no longer."""

from array import array
from collections import Counter
from dataclasses import dataclass, field

from sitemapcrawl.ledger import history
from sitemapcrawl.ledger.database import AnyRow, in_batches
from sitemapcrawl.outcomes import TEMPORARY_REDIRECTS, Outcome
from sitemapcrawl.settle.graph import OK, SiteGraph
from sitemapcrawl.settle.masks import ids_in, mask_of, without
from sitemapcrawl.settle.verdicts import end_of_chain
from sitemapcrawl.settle.walk import OUTSIDE

FEW = 3  # spellings of one page
_NEVER_PAGES = {Outcome.VIEW, Outcome.STUB, Outcome.TRAP}
_JUNK = {Outcome.LOGIN, Outcome.DUPLICATE, Outcome.SOFT_404}


@dataclass
class Losses:
    lost: Counter[Outcome] = field(default_factory=Counter)
    examples: dict[Outcome, str] = field(default_factory=dict)  # a path for each
    junk: int = 0  # an earlier run should not have listed them, so they are no loss
    added: int = 0  # new URLs, besides those that old ones have moved to


def losses_of(graph: SiteGraph, causes: "array[int]") -> Losses:
    outcomes, was_listed, is_listed = graph.outcomes, graph.was_listed, mask_of(graph.outcomes, [OK])
    gone = array("I", ids_in(without(was_listed, is_listed)))
    heirs = array("I", (_heir(graph, causes, id) for id in gone))
    shares = bytearray(graph.size)
    for heir in filter(None, heirs):
        shares[heir] = min(FEW + 1, shares[heir] + 1)
    losses = Losses(added=sum(not shares[id] for id in ids_in(without(is_listed, was_listed))))
    for batch in map(dict, in_batches(zip(gone, heirs, strict=True))):
        for row in history.of_lost(graph.db, batch):
            outcome, heir = Outcome(outcomes[row.id]), batch[row.id]
            has_heir = 0 < shares[heir] <= FEW
            if has_heir and not was_listed[heir] and row.status not in TEMPORARY_REDIRECTS:
                continue  # it has moved
            if _was_junk(row, outcome, has_heir=has_heir):
                losses.junk += 1
            else:
                losses.lost[outcome] += 1
                losses.examples[outcome] = min(row.path, losses.examples.get(outcome, row.path))
    return losses


def _heir(graph: SiteGraph, causes: "array[int]", id: int) -> int:
    """The listed page that it now redirects to, is canonical to or duplicates."""
    heir = end_of_chain(graph, id) if graph.walk.targets[id] else causes[id]
    return heir if heir != OUTSIDE and graph.outcomes[heir] == OK else 0


def _was_junk(row: AnyRow, outcome: Outcome, *, has_heir: bool) -> bool:
    if outcome in _NEVER_PAGES or (outcome in _JUNK and row.is_unchanged):
        return True
    if row.is_unchanged is not None:
        return False
    # Its content is not known, since another release or another state listed it.
    is_copy = outcome in (Outcome.DUPLICATE, Outcome.NOT_CANONICAL) and has_heir
    return is_copy or (outcome is Outcome.LOGIN and "?" in row.path)
