"""Which entries a run that fetched only a few pages need not make again."""

from sitemapcrawl import __version__
from sitemapcrawl.content.fingerprints import digest
from sitemapcrawl.ledger import entries, runs, verdicts
from sitemapcrawl.options import Options
from sitemapcrawl.settle.graph import SiteGraph
from sitemapcrawl.settle.verdicts import depths_of


def recipe(graph: SiteGraph, options: Options) -> int | None:
    """Stands for all that shapes an entry besides its page and its depth. None if that includes other pages."""
    if options.priority_by not in ("depth", "none"):
        return None
    scope = graph.config.site.scope
    return digest(
        repr([__version__, scope.loc(scope.folder), options.priority_by, options.rules, options.image_exclude]).encode()
    )


def reusable_entries(graph: SiteGraph, options: Options) -> bytearray:
    """By id. Call it before this run's verdicts are stored over those of the last."""
    db, last = graph.db, runs.last_settled(graph.db)
    reusable = bytearray(graph.size)
    wanted = recipe(graph, options)
    if graph.config.partial and wanted and last and last.summary.get("recipe") == wanted:
        unmoved = bytes(map(int.__eq__, verdicts.load(db, "depths", "I"), depths_of(graph)))
        reusable[: len(unmoved)] = unmoved
        for id in entries.liable_to_change(db, last.id):
            reusable[id] = 0
    return reusable
