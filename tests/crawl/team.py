"""Workers in this process, each with a connection of its own, whose every step the test takes."""

import asyncio

from sitemapcrawl.crawl.beginning import begin_run
from sitemapcrawl.crawl.config import RunConfig
from sitemapcrawl.crawl.joining import join_run
from sitemapcrawl.crawl.run import site_of
from sitemapcrawl.ledger import location, queue, runs
from sitemapcrawl.options.loading import convert

ORIGIN = "https://example.com"


class Team:
    def __init__(self, state):
        self.state, self.runs, self._connections = state, [], []

    def enter(self, **written):
        written |= {"url": ORIGIN, "state": self.state}
        config, db = RunConfig("sitemap", convert(written, "sitemap")), location.connect(self.state, "ledger")
        self._connections.append(db)
        joins = config.options.join
        self.runs.append(asyncio.run(join_run(config, written, db)) if joins else begin_run(config, written, db).run)
        return self.runs[-1]

    def open(self, robots="", paths=tuple(f"/{number}" for number in range(100))):
        run = next(run for run in reversed(self.runs) if run.is_owner)
        run.share_site(site_of(run.config, ORIGIN, robots))
        ids, _ = run.db.transact(lambda: run.ids.intern(paths))
        run.db.transact(lambda: queue.enqueue(run.db, map(queue.Waiting, ids.values())))
        run.db.transact(lambda: runs.amend(run.db, run.id, phase=runs.FETCHING))
        return run

    def close(self):
        for db in self._connections:
            db.close()
