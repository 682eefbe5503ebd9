"""A ledger filled without a crawl, and settled at any time that the test chooses."""

from sitemapcrawl.crawl.recorder import Recorder
from sitemapcrawl.export.drafting import Drafter
from sitemapcrawl.items import Lease, Page
from sitemapcrawl.ledger import entries, runs
from sitemapcrawl.ledger.ids import paths_of
from sitemapcrawl.outcomes import Outcome
from sitemapcrawl.settle import verdicts
from sitemapcrawl.settle.graph import SettleConfig, SiteGraph
from tests.crawl.team import ORIGIN

NOW = 1_700_000_000


def seen(*links, outcome=Outcome.OK, **facts):
    return {"links": list(links), "outcome": outcome, **facts}


class Night:
    """Records these pages as one run, settles it and drafts its entries."""

    def __init__(self, team, pages, now=NOW, **config):
        team.close()
        run = team.enter()
        team.open(paths=())
        self.db = db = run.db

        def work():
            ids = run.ids.intern(pages)[0]
            batch = [Page(ORIGIN + path, Lease(ids[path], path), **facts) for path, facts in pages.items()]
            Recorder(run).record(batch, now)
            self.graph = graph = SiteGraph(db, SettleConfig(run.site, run.id, now, **config))
            verdicts.decide(graph)
            self.drafter = Drafter(graph, run.options, None)
            self.drafter.draft(bytearray(graph.size))
            runs.end(db, run.id, runs.PUBLISHED, {}, now)
            self.paths = paths_of(db, range(graph.size))
            self.entries = {path: entry for _, path, _, entry in entries.with_facts(db, self.paths) if entry}

        db.transact(work)

    @property
    def outcomes(self):
        return {path: Outcome(self.graph.outcomes[id]) for id, path in self.paths.items()}

    @property
    def depths(self):
        return {path: self.graph.walk.depth(id) for id, path in self.paths.items()}

    @property
    def lastmods(self):
        return {path: entry.lastmod for path, entry in self.entries.items()}
