"""The traps that a run has cut, for the summary and the audit."""

from typing import NamedTuple

from sitemapcrawl.content.cuts import ALL_VIEWS, BARREN, VIEWS, WHOLE_SITE, Cut
from sitemapcrawl.content.families import pattern_of
from sitemapcrawl.ledger import runs
from sitemapcrawl.ledger.database import in_batches
from sitemapcrawl.ledger.ids import paths_of
from sitemapcrawl.outcomes import Outcome
from sitemapcrawl.settle.graph import SiteGraph
from sitemapcrawl.web.urls import repeating_part
from sitemapcrawl.wording import counted

MOST_NAMED = 1_000


class Trap(NamedTuple):
    path: str
    description: str
    undone_by: str  # a value for no_trap
    cut: Cut | None = None  # None for a path that repeats itself


def traps_of(graph: SiteGraph) -> list[Trap]:
    cuts = runs.cuts_of(graph.db, graph.config.run)
    everywhere = {cut.parameter for cut in cuts if cut.pattern == WHOLE_SITE}
    traps = []
    idle: dict[str, list[Cut]] = {}
    for cut in cuts:
        if cut.rule == BARREN:
            traps.append(Trap(cut.pattern, str(cut), cut.pattern, cut))
        elif cut.rule == ALL_VIEWS:
            traps.append(Trap(cut.pattern, str(cut), f"{cut.pattern}*?*{cut.parameter}=", cut))
        elif cut.rule == VIEWS:
            continue  # these are among the families of the summary
        elif cut.pattern == WHOLE_SITE:
            traps.append(Trap("/", str(cut._replace(pattern="any page")), f"/*?*{cut.parameter}=", cut))
        elif cut.parameter not in everywhere:
            idle.setdefault(cut.parameter, []).append(cut)
    for name, (cut, *others) in idle.items():
        where = f"{cut.pattern} and {counted(len(others), 'other path')}" if others else cut.pattern
        traps.append(
            Trap(cut.pattern, str(cut._replace(pattern=where)), f"{'/*' if others else cut.pattern}?*{name}=", cut)
        )
    repeating: dict[str, None] = {}
    for batch in in_batches(graph.with_outcome(Outcome.TRAP)):
        if len(repeating) < MOST_NAMED:
            parts = filter(None, map(repeating_part, paths_of(graph.db, batch).values()))
            repeating |= dict.fromkeys(map(pattern_of, parts))
    return traps + [
        Trap(part, f"the path repeats itself after {part} (repeating path)", part) for part in sorted(repeating)
    ]
