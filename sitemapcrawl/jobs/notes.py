"""What a summary says about the crawl, whichever spider made it."""

import shlex
from collections.abc import Iterable, Iterator

from sitemapcrawl.crawl.run import Run
from sitemapcrawl.export.layout import Layout
from sitemapcrawl.items import Flag
from sitemapcrawl.ledger.ids import ids_of
from sitemapcrawl.outcomes import Outcome
from sitemapcrawl.settle.graph import SiteGraph
from sitemapcrawl.settle.traps import traps_of
from sitemapcrawl.web.site import Site
from sitemapcrawl.web.urls import split_origin
from sitemapcrawl.wording import counted

TRAPS_NAMED = 20


def notes_on(run: Run, graph: SiteGraph, earlier: list[str]) -> Iterator[str]:
    options, tally = run.options, graph.tally
    yield from earlier
    if run.site.origin != split_origin(options.url)[0]:
        yield f"The start page led to {run.site.origin}, so the site was crawled there."
    if limit := graph.config.cut_short_by:
        yield f"The run was cut short by `{limit}`. URLs that it did not reach keep their last verdict."
    if Outcome.TOO_DEEP in graph.outcomes:
        yield f"The run was cut at `max_depth` {options.max_depth}."
    if tally.kept_though_failing:
        yield f"Failing, but kept for three runs and seven days: {counted(tally.kept_though_failing, 'URL')}."
    traps = traps_of(graph)
    for trap in traps[:TRAPS_NAMED]:
        yield f"Cut as a trap: {trap.description}. To undo: no_trap={shlex.quote(trap.undone_by)}"
    if len(traps) > TRAPS_NAMED:
        yield f"Cut as traps: {len(traps) - TRAPS_NAMED:,} more. `sitemapcrawl why URL` tells of any URL."
    if cause := _why_so_few(graph):
        yield cause
    if options.render == "off" and tally.shells * 2 >= max(1, graph.outcomes.count(Outcome.OK)):
        yield (
            f"The site looks like an empty shell that JavaScript fills ({counted(tally.shells, 'page')}), "
            "so its links may have been missed. Set render=auto to run it in a browser."
        )


def files_barred(site: Site, layout: Layout, names: Iterable[str]) -> Iterator[str]:
    """A sitemap that the engine may not fetch does nothing."""
    urls = (layout.url(name) for name in sorted(names, key=layout.index_name.__ne__))
    barred = [url for url in urls if not site.policy.engine_may_fetch(url)]
    if barred:
        rule = site.policy.engines.forbidding_line(split_origin(barred[0])[1])
        others = f" and {counted(len(barred) - 1, 'other file')}" if len(barred) > 1 else ""
        yield f"Warning: robots.txt forbids {site.engine} to fetch {barred[0]}{others} ({rule}). Allow it there."


def _why_so_few(graph: SiteGraph) -> str | None:
    """The likely cause, where the start page bars the way or next to nothing is listed."""
    site, start = (
        graph.config.site,
        ids_of(graph.db, [graph.config.site.start_page]).get(graph.config.site.start_page, 0),
    )
    flags, counts = graph.flags[start], graph.counts()
    if flags & Flag.NOFOLLOW:
        return "The start page is `nofollow`, so none of its links was followed. A staging site may have left that on."
    if graph.outcomes[start] == Outcome.NOINDEX:
        return "The start page is `noindex`. Look for a staging setting that discourages search engines."
    if counts.pop(Outcome.OK, 0) > 1 or graph.config.partial or flags & Flag.SHELL:
        return None
    if not counts:
        return (
            f"The start page has no link to another URL within {site.scope.url(site.folder)}. Links that scripts make "
            "need render=all, links to #/fragments are one page to search engines, and a subdomain is another site."
        )
    commonest = max(sorted(counts), key=counts.__getitem__)
    advice = " If they name the live site, set `public_url`." * (commonest is Outcome.NOT_CANONICAL)
    return f"So little is listed because for most URLs found, {commonest.meaning}.{advice}"
