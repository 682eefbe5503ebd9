"""A ledger filled without a crawl, and settled at any time that the test chooses."""

from hashlib import sha512
from types import SimpleNamespace

from sitemapcrawl.crawl.reading import document_of, read_page
from sitemapcrawl.crawl.recorder import Recorder
from sitemapcrawl.download.reply import Reply
from sitemapcrawl.export.dating import Dater
from sitemapcrawl.export.drafting import Drafter
from sitemapcrawl.items import Lease, Page
from sitemapcrawl.ledger import entries, runs
from sitemapcrawl.ledger.ids import paths_of
from sitemapcrawl.outcomes import Outcome
from sitemapcrawl.pipelines.canonicalize import CanonicalizePipeline
from sitemapcrawl.pipelines.deduplicate import DeduplicatePipeline
from sitemapcrawl.pipelines.extensions import ExtensionsPipeline
from sitemapcrawl.settle import verdicts
from sitemapcrawl.settle.graph import SettleConfig, SiteGraph
from tests.crawl.team import ORIGIN
from tests.website import LETTERS

NOW = 1_700_000_000


def seen(*links, outcome=Outcome.OK, **facts):
    return {"links": list(links), "outcome": outcome, **facts}


def prose(seed, size=300):
    """Words that are particular to the seed."""
    return "".join(sha512(f"{seed}{n}".encode()).hexdigest() for n in range(size // 128 + 1)).translate(LETTERS)[:size]


def links(*paths):
    items = "".join(f'<li><a href="{path}">{prose(path, 20)}</a>' for path in paths)
    return f'<ul class="items">{items}</ul>'


def themed(title, content, around="", head=""):
    """A page whose template is not marked up as such."""
    return (
        f'<title>{title}</title>{head}<div class="top">{prose("slogan")}</div>'
        f'<h1>{title}</h1><div class="text">{content}</div>{around}'
    )


def page_of(run, lease, source):
    """`source` is markup, or the facts that `seen` returns."""
    if isinstance(source, dict):
        return Page(ORIGIN + lease.path, lease, **source)
    reply = Reply.of(ORIGIN + lease.path, 200, {"content-type": ["text/html; charset=utf-8"]}, source.encode())
    page = read_page(run.config, lease, reply, document_of(run.config, reply))
    for pipeline in (CanonicalizePipeline, DeduplicatePipeline, ExtensionsPipeline):
        pipeline(SimpleNamespace(spider=SimpleNamespace(run=run))).process_item(page)
    return page


class Night:
    """Records these pages as one run, settles it and drafts its entries."""

    def __init__(self, team, pages, now=NOW, options=None, kind=SiteGraph, **config):
        team.close()
        run = team.enter(**options or {})
        team.open(paths=())
        self.db = db = run.db

        def work():
            ids = run.ids.intern(pages)[0]
            Recorder(run).record([page_of(run, Lease(ids[path], path), each) for path, each in pages.items()], now)
            self.graph = graph = kind(db, SettleConfig(run.site, run.id, now, **config))
            verdicts.store(graph, verdicts.decide(graph))
            self.dater = Dater(graph, run.options, run.config.coverage)
            self.drafter = Drafter(graph, run.options, self.dater, None)
            self.drafter.draft()
            verdicts.store_published(graph)
            runs.end(db, run.id, runs.PUBLISHED, {"memory": self.dater.memory}, now)
            runs.amend(db, run.id, progressed=now + 1)
            self.paths = paths_of(db, range(graph.size))
            self.entries = {row.path: row.entry for row in entries.with_facts(db, self.paths) if row.entry}

        db.transact(work)

    @property
    def outcomes(self):
        return {path: Outcome(self.graph.outcomes[id]) for id, path in self.paths.items()}

    def having(self, outcome):
        return {path for path, each in self.outcomes.items() if each is outcome}

    @property
    def depths(self):
        return {path: self.graph.walk.depth(id) for id, path in self.paths.items()}

    @property
    def lastmods(self):
        return {path: entry.lastmod for path, entry in self.entries.items()}

    @property
    def dated(self):
        return {path: lastmod for path, lastmod in self.lastmods.items() if lastmod}
