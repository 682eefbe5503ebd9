"""Every link to a broken or redirected URL."""

from collections.abc import Iterator
from typing import NamedTuple

from sitemapcrawl.audit.crawl import Crawl
from sitemapcrawl.ledger import anchors
from sitemapcrawl.ledger import links as stored_links
from sitemapcrawl.ledger.database import in_batches
from sitemapcrawl.ledger.ids import ids_of
from sitemapcrawl.outcomes import Outcome

PAGES_AT_ONCE = 200


class Link(NamedTuple):
    source: str
    target: str
    text: str
    rel: str
    status: int  # the target's own
    final_url: str


def faulty_links(crawl: Crawl) -> Iterator[Link]:
    graph, is_faulty = crawl.graph, bytearray(crawl.is_broken)
    for id in crawl.having(Outcome.REDIRECT, Outcome.ENDLESS_REDIRECT, Outcome.SOFT_404):
        is_faulty[id] = 1
    if 1 not in is_faulty:
        return
    may_have = bytearray(graph.size)
    for id in anchors.with_unfollowed(crawl.db):
        may_have[id] = 1
    for id, links in stored_links.all_links(crawl.db):
        may_have[id] |= any(map(is_faulty.__getitem__, links))
    for batch in in_batches(
        (id for id, is_source in enumerate(may_have) if is_source and crawl.has_links(id)), PAGES_AT_ONCE
    ):
        pages, sources = list(anchors.of_pages(crawl.db, batch)), crawl.urls(batch)
        ids = ids_of(crawl.db, {path for _, found in pages for path, _, _ in found})
        targets = {path: crawl.scope.loc(path) for path, id in ids.items() if is_faulty[id]}
        chains = crawl.chains.of(targets.values())
        for id, found in pages:
            for path, text, rel in dict.fromkeys(tuple(anchor) for anchor in found if anchor[0] in targets):
                chain = chains[targets[path]]
                yield Link(sources[id], targets[path], text, rel, chain[0].status, chain[-1].url)
