"""The frontier's states, on a clock of the test's own."""

import asyncio

import pytest

from sitemapcrawl.content.cuts import BARREN, Cut
from sitemapcrawl.crawl.frontier import Frontier
from sitemapcrawl.crawl.recorder import Recorder
from sitemapcrawl.download.reply import Reply
from sitemapcrawl.errors import Interrupted
from sitemapcrawl.items import Lease, Page
from sitemapcrawl.ledger import observations, queue
from sitemapcrawl.outcomes import Outcome
from tests.crawl.team import ORIGIN


class Clock:
    now = 1000.0

    def __call__(self):
        return self.now


def crawling(team, paths=("/a", "/b", "/c"), robots="", **options):
    team.enter(**options)
    run, clock = team.open(robots, paths), Clock()
    frontier = Frontier(run, clock)
    frontier.is_crawling = True
    frontier.sync()
    return run, frontier, clock


def page(lease, outcome=Outcome.OK, **facts):
    return Page(ORIGIN + lease.path, lease, outcome, link_depth=1, **facts)


def outcomes(run):
    facts = run.db.transact(lambda: list(observations.page_facts(run.db)))
    return {each.path: each.outcome for each in facts if each.outcome}


def roll_back(run, work):
    with pytest.raises(ZeroDivisionError):
        run.db.transact(lambda: (work(), 1 / 0))


class Engine:
    """Gives each lease the outcome that `respond` names, or none at all."""

    in_flight, is_idle = 0, True

    def __init__(self, frontier, respond, start_page=Outcome.OK):
        self.frontier, self.respond, self.start_page = frontier, respond, start_page

    def wake(self):
        while lease := self.frontier.take(0):
            if outcome := self.respond(lease.path):
                self.frontier.finish(page(lease, outcome, status=502))

    async def fetch(self, request):
        return Reply(request.url, self.start_page, "status 502")


def test_concurrency_and_the_gap_hold_requests_back(team):
    run, frontier, clock = crawling(team, concurrency="2", robots="User-agent: *\nCrawl-delay: 5")
    assert frontier.take(in_flight=2) is None
    assert frontier.take(in_flight=1).path == "/a"
    run.live.pace.started(clock.now)
    assert (frontier.take(0), frontier.seconds_to_wait()) == (None, 5)
    clock.now += 5
    assert frontier.take(0).path == "/b"


def test_auxiliary_requests_go_first_and_a_retry_waits_for_its_time(team):
    _, frontier, clock = crawling(team)
    frontier.defer("retry", frontier.take(0), not_before=clock.now + 2)
    frontier.defer("robots.txt", None)
    assert [frontier.take(0), frontier.take(0).path] == ["robots.txt", "/b"]
    clock.now += 2
    assert frontier.take(0) == "retry"


def test_a_failure_is_recorded_only_once_the_site_has_responded_after_it(team):
    run, frontier, clock = crawling(team)
    frontier.finish(page(frontier.take(0), Outcome.SERVER_ERROR))
    frontier.sync()
    assert outcomes(run) == {}
    run.live.outage.observe(clock.now + 1, failed=False)
    frontier.sync()
    assert outcomes(run) == {"/a": Outcome.SERVER_ERROR}


def test_leaving_keeps_the_results_and_frees_the_other_leases(team):
    run, frontier, _ = crawling(team)
    frontier.finish(page(frontier.take(0), links=["/new"]))
    frontier.defer("retry", frontier.take(0), not_before=2000)
    frontier.sync(leaving=True)
    assert outcomes(run) == {"/a": Outcome.OK}
    assert run.db.transact(lambda: (queue.count_waiting(run.db), queue.count_leased(run.db))) == (3, 0)


def test_draining_ends_every_lease_even_one_that_was_swallowed(team):
    run, frontier, _ = crawling(team)
    responses = {"/a": Outcome.OK, "/b": Outcome.SERVER_ERROR}
    assert asyncio.run(frontier.drain(Engine(frontier, responses.get))) is None
    assert outcomes(run) == responses | {"/c": Outcome.DROPPED}


def test_a_site_that_stays_down_interrupts_the_run_and_no_page_is_blamed(team):
    run, frontier, _ = crawling(team, max_pause="0")
    with pytest.raises(Interrupted, match="stopped responding"):
        asyncio.run(frontier.drain(Engine(frontier, lambda path: Outcome.SERVER_ERROR, Outcome.SERVER_ERROR)))
    assert outcomes(run) == {}


def test_max_pages_ends_the_draining(team):
    run, frontier, _ = crawling(team, max_pages="2")
    assert asyncio.run(frontier.drain(Engine(frontier, lambda path: Outcome.OK))) == "max_pages"
    assert set(outcomes(run)) == {"/a", "/b"}


def test_a_batch_that_is_written_again_is_not_taken_for_a_trap(team):
    run, _, _ = crawling(team, paths=())
    ids, _ = run.db.transact(lambda: run.ids.intern([f"/post/{number}" for number in range(400)]))
    batch = [page(Lease(id, path), links=[f"/post/{1000 + id}"], word_hash=id) for path, id in ids.items()]
    recorder = Recorder(run)
    roll_back(run, lambda: recorder.record(batch, 0))
    run.db.transact(lambda: recorder.record(batch, 0))
    assert not run.live.cuts.stops_links
    assert run.db.transact(lambda: queue.count_waiting(run.db)) == 400


def test_a_cut_that_never_reached_the_ledger_is_forgotten(team):
    run, frontier, _ = crawling(team)
    roll_back(run, lambda: run.live.cuts.add(Cut(BARREN, "/post/*")))
    frontier.sync()
    assert not run.live.cuts.stops_links


def test_leases_from_a_commit_whose_reply_was_lost_are_taken_again(team):
    run, frontier, _ = crawling(team, paths=())
    ids, _ = run.db.transact(lambda: run.ids.intern(["/a"]))
    run.db.transact(lambda: queue.enqueue(run.db, [queue.Waiting(ids["/a"], worker=run.worker)]))
    roll_back(run, lambda: None)
    assert [lease.path for lease in frontier.sync().leases] == ["/a"]
