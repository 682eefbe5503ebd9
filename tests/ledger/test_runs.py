import pytest

from sitemapcrawl.content.cuts import BARREN, Cut
from sitemapcrawl.errors import JobError
from sitemapcrawl.ledger import queue, runs
from tests.ledger.test_queue import fill, lease


def begin(db, worker, resume_key="same", now=0, fresh=False):
    return db.transact(lambda: runs.begin(db, worker, resume_key, {"by": worker}, now, fresh=fresh))


def test_a_resumed_run_frees_the_leases_and_has_one_owner(db):
    run = begin(db, 1).id
    fill(db, 2)
    assert lease(db, 1, 9) == [2, 1]
    db.transact(lambda: runs.check_in(db, run, 3, 4))
    resumed = begin(db, 2)
    assert (resumed.id, resumed.requested, resumed.recorded, resumed.options) == (run, 3, 4, {"by": 2})
    assert lease(db, 2, 9) == [2, 1]
    db.transact(lambda: runs.claim(db, run, 2))
    with pytest.raises(JobError, match="taken over"):
        db.transact(lambda: runs.claim(db, run, 1))


@pytest.mark.parametrize("change", [{"resume_key": "other"}, {"fresh": True}, {"now": runs.RESUMABLE_FOR}], ids=str)
def test_a_run_that_cannot_be_resumed_is_abandoned(db, change):
    first = begin(db, 1).id
    fill(db, 2)
    assert begin(db, 2, **change).id == first + 1
    assert db.transact(lambda: runs.get(db, first)).summary["result"] == "abandoned"
    assert db.transact(lambda: queue.is_empty(db))


def test_a_refused_run_leaves_the_last_publication_and_its_cuts(db):
    cut = Cut(BARREN, "/calendar/*")
    published = begin(db, 1).id
    db.transact(lambda: (runs.add_cuts(db, published, [cut, cut]), runs.end(db, published, runs.PUBLISHED, {}, 1)))
    refused = begin(db, 2).id
    db.transact(lambda: runs.end(db, refused, runs.REFUSED, {}, 2))
    assert db.transact(lambda: (runs.last_published(db).id, runs.unfinished(db))) == (published, None)
    assert db.transact(lambda: runs.cuts_of(db, published)) == [cut]


@pytest.mark.parametrize(
    ("has_work", "hours", "resumes"), [(False, 0.5, True), (False, 2, False), (True, 9, True), (True, 11, False)]
)
def test_a_run_of_ten_hours_is_resumed_only_while_what_it_saw_is_recent(db, has_work, hours, resumes):
    def work():
        first = runs.begin(db, 1, "key", {}, 0, fresh=False).id
        runs.amend(db, first, progressed=36_000)
        queue.enqueue(db, [queue.Waiting(1)] * has_work)
        return runs.begin(db, 2, "key", {}, int(36_000 + hours * 3600), fresh=False).id == first

    assert db.transact(work) is resumes
