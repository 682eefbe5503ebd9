"""Verdicts on pages that return 200 and may be indexed, but have no content of their own."""

import json
from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import compress, groupby
from operator import itemgetter
from typing import Any

from sitemapcrawl.content.fingerprints import MAX_COUNTER_SIZE, fingerprint
from sitemapcrawl.content.regions import Region, body_of, unpack
from sitemapcrawl.content.template import PAGES_OF_A_TEMPLATE, Template
from sitemapcrawl.content.views import MAX_NOTICE, names_a_tool
from sitemapcrawl.items import Flag
from sitemapcrawl.ledger import observations
from sitemapcrawl.ledger.database import AnyRow, in_batches
from sitemapcrawl.outcomes import Outcome
from sitemapcrawl.protocol.extensions.hreflang import Hreflang
from sitemapcrawl.settle.graph import OK, SiteGraph

OUTCOMES = frozenset({Outcome.VIEW, Outcome.LOGIN, Outcome.STUB, Outcome.DUPLICATE})
SHARE_OF_STUBS = 0.9
FAMILY_SAMPLE = 200


def _rows(graph: SiteGraph, ids: Iterable[int]) -> Iterator[AnyRow]:
    for batch in in_batches(ids):
        yield from observations.contents(graph.db, batch)


def _may_be_junk(graph: SiteGraph, id: int) -> bool:
    """The start page stays, and so does a page that the user or the site's own sitemap asks for."""
    return graph.outcomes[id] == OK and not graph.is_endorsed[id] and graph.walk.depth(id) != 0


def apply_soft_404s(graph: SiteGraph) -> None:
    for id in observations.with_word_hashes(graph.db, graph.missing_pages, graph.focus):
        if graph.outcomes[id] in (OK, Outcome.NOINDEX) and graph.walk.depth(id) != 0:
            graph.outcomes[id] = Outcome.SOFT_404


def apply_views(graph: SiteGraph, causes: "array[int]") -> None:
    """A view stays if what it is a view of cannot be listed."""
    before = bytes(graph.outcomes)
    for id in compress(range(graph.size), graph.view_parents):
        # After `only`, the parent may have its final verdict already.
        if _may_be_junk(graph, id) and (before[parent := graph.view_parents[id]] == OK or before[parent] in OUTCOMES):
            graph.outcomes[id], causes[id] = Outcome.VIEW, parent
    for id in graph.with_flag(Flag.REVISIONS):
        if _may_be_junk(graph, id):
            graph.outcomes[id] = Outcome.VIEW


def apply_logins(graph: SiteGraph) -> None:
    """A form that a login page leads to goes with it: registering, or resetting a password."""
    outcomes, parents = graph.outcomes, graph.walk.parents
    for row in _rows(graph, (id for id in graph.with_flag(Flag.PASSWORD) if _may_be_junk(graph, id))):
        if graph.model.template.is_login(unpack(row.regions)):
            outcomes[row.id] = Outcome.LOGIN
    behind = [id for id in graph.with_flag(Flag.FORM) if outcomes[parents[id]] == Outcome.LOGIN]
    for row in _rows(graph, (id for id in behind if _may_be_junk(graph, id))):
        if graph.model.template.is_only_a_form(unpack(row.regions)):
            outcomes[row.id] = Outcome.LOGIN


def apply_empty_lists(graph: SiteGraph) -> None:
    """One that is listed stays, since the site's search may be down."""
    suspects = (id for id in graph.with_flag(Flag.NO_RESULTS) if _may_be_junk(graph, id) and not graph.was_listed[id])
    for row in _rows(graph, suspects):
        if sum(region.size for region in graph.model.template.own(unpack(row.regions))) < MAX_NOTICE:
            graph.outcomes[row.id] = Outcome.STUB


def apply_stubs(graph: SiteGraph) -> None:
    """One short page may be a real one. A family of forms, or of actions on other pages, is not."""
    suspects = (id for id in graph.with_flag(Flag.FORM | Flag.ACTION) if _may_be_junk(graph, id))
    stubs: defaultdict[str, array[int]] = defaultdict(lambda: array("I"))
    for row in _rows(graph, suspects):
        is_stub = graph.model.template.is_stub(unpack(row.regions))
        if is_stub and names_a_tool(row.path):
            graph.outcomes[row.id] = Outcome.STUB
        elif is_stub or row.flags & Flag.ACTION:
            family = graph.model.families.of(row.path)
            if row.flags & Flag.FORM or _has_mode(family):
                stubs[family].append(row.id)
    if not (large := {family: ids for family, ids in stubs.items() if len(ids) >= PAGES_OF_A_TEMPLATE}):
        return
    sizes = graph.count_families(OK, large.keys())
    for family, ids in large.items():
        sample = sorted(_rows(graph, ids[: 50 * FAMILY_SAMPLE]), key=lambda row: row.path)[:FAMILY_SAMPLE]
        of_family = Template(unpack(row.regions) for row in sample)
        # Pages that differ in their figures alone, such as tables of results, have content all the same.
        if _differ_in_figures([unpack(row.regions) for row in sample]):
            continue
        found = [
            row.id for row in _rows(graph, ids) if of_family.is_stub(graph.model.template.own(unpack(row.regions)))
        ]
        for id in found if len(found) >= SHARE_OF_STUBS * sizes[family] else ():
            graph.outcomes[id] = Outcome.STUB


def _has_mode(family: str) -> bool:
    """Whether its URLs say what to do, as `redirect=no` does, besides saying to what."""
    pairs = family.partition("?")[2].split("&")
    return len(pairs) > 1 and any(not pair.endswith("*") for pair in pairs)


def _differ_in_figures(pages: list[list[Region]]) -> bool:
    versions: defaultdict[int, set[int]] = defaultdict(set)
    for regions in pages:
        for region in body_of(regions):
            if region.prose >= MAX_COUNTER_SIZE:
                versions[region.words].add(region.exact)
    return any(len(exact) * 2 > len(pages) for exact in versions.values())


def apply_duplicates(graph: SiteGraph, causes: "array[int]") -> None:
    outcomes = graph.outcomes
    for _, group in groupby(observations.sharing(graph.db, "fingerprint", graph.focus), itemgetter(0)):
        if len(ids := array("I", (id for _, id in group if outcomes[id] == OK))) < 2:
            continue
        best: dict[int, tuple[Any, ...]] = {}  # by own content
        contents, exempt = array("q"), bytearray()
        for row in _rows(graph, ids := array("I", sorted(ids))):
            regions = unpack(row.regions)
            contents.append(content := fingerprint(regions, graph.model.template.main_region(regions)))
            claims_itself = bool(row.flags & Flag.SELF_CANONICAL) or _has_alternates(row)
            exempt.append(claims_itself)
            merit = _merit(graph, row, claims_itself)
            best[content] = min(best.get(content, merit), merit)
        for id, content, is_exempt in zip(ids, contents, exempt, strict=True):
            if id != best[content][-1] and not is_exempt:
                outcomes[id], causes[id] = Outcome.DUPLICATE, best[content][-1]


def _merit(graph: SiteGraph, row: AnyRow, claims_itself: bool) -> tuple[Any, ...]:
    """The least is the copy that is listed. One that is listed already stays, so that the choice is steady."""
    id, path, depth = row.id, row.path, graph.walk.depth(row.id)
    is_new = not graph.was_listed[id]
    is_saved_copy = graph.config.only and is_new  # to be named in `only` is no claim to the original's place
    standing = depth != 0, not claims_itself, is_saved_copy, graph.walk.tiers[id], not graph.is_endorsed[id], is_new
    return *standing, len(path.partition("?")[2]), depth or 0, len(path), path, id


def _has_alternates(row: AnyRow) -> bool:
    """Whether it is one of a set of language alternates, under its own URL."""
    places = {place for _, place in json.loads(row.extras or "{}").get(Hreflang.name, ())}
    return row.path in places and len(places) > 1
