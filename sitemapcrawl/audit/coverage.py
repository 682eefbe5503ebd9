"""Which of the pages that a sitemap leaves out matter."""

import re
from array import array
from collections import Counter, defaultdict

from sitemapcrawl.content.families import LARGE_FOLDER
from sitemapcrawl.content.fingerprints import largest
from sitemapcrawl.content.regions import FIELDS, REPEATED, SUBSTANTIAL, Region, unpack
from sitemapcrawl.content.template import PAGES_OF_A_TEMPLATE, Template
from sitemapcrawl.export.hints import is_archive
from sitemapcrawl.items import Flag
from sitemapcrawl.ledger import observations
from sitemapcrawl.ledger.database import AnyRow, in_batches
from sitemapcrawl.ledger.ids import all_paths, ids_of
from sitemapcrawl.settle.graph import OK, SiteGraph

_is_utility = re.compile(
    r"/(?:author|category|categories|topics?|labels?)/|[?&](?:author|cat|m|s|q)="
    r"|/(?:index\.\w+|(?:basket|cart|checkout|search|account|wishlist)/?)$"
).search
_is_grouping = re.compile(r"/(?:author|category)/[^/]+/?$").search
_is_number = re.compile(r"\d+/?").fullmatch
ANNEXES_OF_A_PAGE = 4
LEVELS_UP = 2


def optional_pages(graph: SiteGraph, is_listed: bytearray) -> bytearray:
    """By id: the unlisted archives, lists and forms, and the annexes of listed pages, such as attachments."""
    optional = bytearray(graph.size)
    if all(map(is_listed.__getitem__, graph.with_outcome(OK))):
        return optional
    families, balance = graph.model.families, Counter[int]()
    for id, path in all_paths(graph.db):
        if graph.outcomes[id] == OK:
            balance[hash(families.of(path))] += 1 if is_listed[id] else -1
    bulk = max(2 * LARGE_FOLDER, graph.outcomes.count(OK) / 3)
    annexes: defaultdict[int, array[int]] = defaultdict(lambda: array("I"))  # by family: an id, its owner's, and so on
    for batch in in_batches(id for id in graph.with_outcome(OK) if not is_listed[id] and graph.walk.depth(id) != 0):
        rows = observations.contents(graph.db, batch)
        owners = _owners(graph, is_listed, [row.path for row in rows])
        for row in rows:
            family, (owner, rest) = hash(families.of(row.path)), owners.get(row.path, (0, ""))
            if is_archive(row.path):
                optional[row.id] = 1
            elif balance[family] < PAGES_OF_A_TEMPLATE:  # where the sitemap has most of a family, the rest is forgotten
                is_later_part = _is_number(rest) and balance[family] > -PAGES_OF_A_TEMPLATE and row.flags & Flag.ARTICLE
                is_bulk = -balance[family] > bulk and not _is_utility(row.path)  # such as a forum's topics
                optional[row.id] = bool(is_later_part) or (not is_bulk and _is_list(graph.model.template, row))
                annexes[family].extend((row.id, owner) if owner else ())
    for pairs in annexes.values():
        if len(set(pairs[1::2])) >= max(PAGES_OF_A_TEMPLATE, len(pairs) / 2 / ANNEXES_OF_A_PAGE):
            for id in pairs[::2]:
                optional[id] = 1
    return optional


def _owners(graph: SiteGraph, is_listed: bytearray, paths: list[str]) -> dict[str, tuple[int, str]]:
    """By path: the listed content page that it lies just below, and what it adds to that page's path."""
    above = {path: [path.rstrip("/").rsplit("/", up + 1)[0] for up in range(LEVELS_UP)] for path in paths}
    ids = ids_of(graph.db, {stem + end for stems in above.values() for stem in stems if stem for end in ("", "/")})
    rows = observations.contents(graph.db, [id for id in ids.values() if is_listed[id] and graph.outcomes[id] == OK])
    content = {row.path.rstrip("/"): row.id for row in rows if not _is_list(graph.model.template, row)}
    return {
        path: (content[stem], path[len(stem) + 1 :]) for path in paths for stem in above[path][::-1] if stem in content
    }


def _is_list(template: Template, row: AnyRow) -> bool:
    return not row.flags & Flag.ARTICLE and _has_little_of_its_own(template, unpack(row.regions), row.path)


def _has_little_of_its_own(template: Template, regions: list[Region], path: str) -> bool:
    own = template.own(regions)
    main = largest(own)
    has_essay = any(each.prose >= SUBSTANTIAL and not each.traits & REPEATED for each in own)
    has_own_form = any(each.traits & FIELDS and each not in template for each in regions)
    if _is_utility(path) or (has_own_form and template.is_stub(regions)):
        # Excerpts that have no containers of their own read like one essay.
        return not has_essay or any(each.link_size if _is_grouping(path) else each.is_links for each in own)
    is_feed = bool(main and main.traits & REPEATED) and any(each.link_size and each.traits & REPEATED for each in own)
    return not has_essay and (is_feed or bool(main and main.is_links))
