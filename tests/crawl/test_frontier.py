"""What a process remembers after a transaction that failed, and is done again."""

from contextlib import closing

import pytest

from sitemapcrawl.crawl.frontier import Frontier
from sitemapcrawl.crawl.recorder import Recorder
from sitemapcrawl.crawl.run import Run
from sitemapcrawl.items import Lease, Page
from sitemapcrawl.ledger import frontier, location, runs
from sitemapcrawl.options.loading import convert
from sitemapcrawl.outcomes import Outcome
from sitemapcrawl.web.site import Site
from sitemapcrawl.web.traps import BARREN, Cut

ORIGIN = "https://example.com"


@pytest.fixture
def run(tmp_path):
    with closing(location.connect(str(tmp_path), "ledger")) as db:
        run = Run(convert({"url": ORIGIN}, "sitemap"), db, is_owner=True)
        db.transact(lambda: location.set_up(db, ORIGIN, "sitemap"))
        run.id = db.transact(lambda: runs.begin(db, run.worker, "", {}, 0, fresh=False)).id
        db.transact(lambda: runs.amend(db, run.id, phase=runs.FETCHING))
        run.share_site(Site(ORIGIN, "/", "/", None, "", "googlebot", False, [], [], []))
        yield run


def roll_back(run, work):
    with pytest.raises(ZeroDivisionError):
        run.db.transact(lambda: (work(), 1 / 0))


def test_a_batch_that_is_written_again_is_not_taken_for_a_trap(run):
    ids, _ = run.db.transact(lambda: run.ids.intern([f"/post/{number}" for number in range(400)]))
    batch = [
        Page(ORIGIN + address, Lease(id, address), Outcome.OK, links=[f"/post/{1000 + id}"], gist=id, link_depth=1)
        for address, id in ids.items()
    ]
    recorder = Recorder(run)
    roll_back(run, lambda: recorder.record(batch))
    run.db.transact(lambda: recorder.record(batch))
    assert not run.cuts.barren
    assert run.db.transact(lambda: frontier.count_waiting(run.db)) == 400


def test_a_cut_that_never_reached_the_ledger_is_forgotten(run):
    ours = Frontier(run)
    ours.sync(0)
    roll_back(run, lambda: run.cuts.add(Cut(BARREN, "/post/*")))
    ours.sync(0)
    assert not run.cuts.barren


def test_leases_from_a_commit_whose_answer_was_lost_are_taken_again(run):
    ours = Frontier(run)
    ids, _ = run.db.transact(lambda: run.ids.intern(["/a"]))
    run.db.transact(lambda: frontier.enqueue(run.db, [frontier.Waiting(ids["/a"], worker=run.worker)]))
    roll_back(run, lambda: None)
    ours.sync(0)
    assert [lease.address for lease in ours.leases] == ["/a"]
