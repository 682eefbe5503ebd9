"""Settling, second half: the verdicts that depend on other URLs."""

from array import array
from itertools import compress

from sitemapcrawl.items import Flag
from sitemapcrawl.ledger import observations, verdicts
from sitemapcrawl.ledger.database import in_batches
from sitemapcrawl.outcomes import Outcome
from sitemapcrawl.settle import junk
from sitemapcrawl.settle.graph import OK, SiteGraph
from sitemapcrawl.settle.masks import ids_in, mask_of, without
from sitemapcrawl.settle.walk import BEYOND_LIMIT, FROM_SITEMAPS, FROM_START, OUTSIDE

LONGEST_CHAIN = 20
RUNS_BEFORE_PRUNING = 5
NO_DEPTH = 0xFFFFFFFF


def decide(graph: SiteGraph) -> "array[int]":
    """Completes `graph.outcomes`. Gives, by id, the URL that each redirects to, is canonical to or duplicates."""
    graph.outcomes[:] = graph.outcomes_alone  # it may be called again, after a lost connection
    causes = graph.first_causes()
    _apply_noindex_headers(graph)
    _apply_canonicals(graph, causes)
    junk.apply_soft_404s(graph)
    _apply_reach(graph)
    junk.apply_views(graph, causes)
    junk.apply_logins(graph)
    _apply_traps(graph)
    junk.apply_stubs(graph)
    junk.apply_empty_lists(graph)
    if graph.config.only:
        _keep_junk_out(graph, causes)
    junk.apply_duplicates(graph, causes)
    for id in graph.kept:  # what is stored of it may be from a night that was refused
        if graph.outcomes[id] not in (Outcome.UNKNOWN, Outcome.TOO_DEEP, Outcome.ORPHAN):
            graph.outcomes[id] = OK
    return causes


def end_of_chain(graph: SiteGraph, id: int) -> int:
    """Where redirects and canonicals lead in the end, which for a loop through `id` is `id` itself."""
    targets, at = graph.walk.targets, id
    for _ in range(LONGEST_CHAIN):
        if at == OUTSIDE or not targets[at]:
            break
        if (at := targets[at]) == id:
            break
    return at


def _depths(graph: SiteGraph) -> "array[int]":
    tiers_and_distances = zip(graph.walk.tiers, graph.walk.distances, strict=True)
    return array("I", (distance if tier == FROM_START else NO_DEPTH for tier, distance in tiers_and_distances))


def store(graph: SiteGraph, causes: "array[int]") -> None:
    verdicts.store(
        graph.db,
        {"outcomes": graph.outcomes, "causes": causes, "parents": graph.walk.parents, "depths": _depths(graph)},
    )


def store_published(graph: SiteGraph) -> None:
    verdicts.store(graph.db, graph.carried)


def prune(graph: SiteGraph) -> None:
    """Forgets URLs that nothing has led to for some runs, so that the ledger does not grow for ever."""
    walk = graph.walk
    unused = (id for id in range(1, graph.size) if not (0 < walk.tiers[id] < BEYOND_LIMIT and walk.leads_on[id]))
    for batch in in_batches(unused):
        observations.forget_links(graph.db, batch)
        unreached = [id for id in batch if not walk.tiers[id]]
        observations.prune(graph.db, unreached, graph.config.run - RUNS_BEFORE_PRUNING + 1)


def _apply_noindex_headers(graph: SiteGraph) -> None:
    if not graph.config.site.staging or graph.has_page_without_noindex_header:
        for id in graph.with_flag(Flag.NOINDEX_HEADER):
            graph.outcomes[id] = Outcome.NOINDEX


def _apply_canonicals(graph: SiteGraph, causes: "array[int]") -> None:
    for id in compress(range(graph.size), graph.walk.targets):
        if graph.outcomes[id] == OK:
            if end_of_chain(graph, id) == id:
                causes[id] = 0
            else:
                graph.outcomes[id] = Outcome.NOT_CANONICAL


def _apply_reach(graph: SiteGraph) -> None:
    outcomes, config = graph.outcomes, graph.config
    for id in ids_in(mask_of(graph.walk.tiers, (0, FROM_SITEMAPS, BEYOND_LIMIT))):
        if not (tier := graph.walk.tiers[id]):
            outcomes[id] = Outcome.UNKNOWN
        elif tier == BEYOND_LIMIT:
            outcomes[id] = Outcome.TOO_DEEP
        elif config.drop_orphans and outcomes[id] == OK:
            keeps_verdict = config.partial and graph.was_listed[id] and not graph.is_fresh[id]
            outcomes[id] = OK if keeps_verdict else Outcome.ORPHAN


def _keep_junk_out(graph: SiteGraph, causes: "array[int]") -> None:
    """What is stored of a copy differs from its original as soon as that is edited or deleted."""
    published = verdicts.load(graph.db, "published", "B", graph.size)
    were_junk = without(mask_of(published.tobytes(), junk.OUTCOMES), graph.is_fresh)
    if returning := [id for id in ids_in(were_junk) if graph.outcomes[id] == OK]:
        earlier_causes = verdicts.load(graph.db, "causes", "I", graph.size)
        for id in returning:
            graph.outcomes[id], causes[id] = published[id], earlier_causes[id]


def _apply_traps(graph: SiteGraph) -> None:
    """What only a trap leads to was not fetched, or has no words of its own."""
    walk = graph.walk
    for id in compress(range(graph.size), walk.traps):
        outcome, is_inside = graph.outcomes[id], walk.is_only_in_traps(id)
        is_filler = outcome == OK and walk.traps[id] == Outcome.TRAP and not graph.is_endorsed[id]
        if (is_inside and outcome == Outcome.NOT_REACHED) or (
            is_filler and (is_inside or graph.is_cut[walk.parents[id]])
        ):
            graph.outcomes[id] = walk.traps[id]
