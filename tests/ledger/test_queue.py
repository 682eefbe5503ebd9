from concurrent.futures import ThreadPoolExecutor

from sitemapcrawl.ledger import queue, workers
from sitemapcrawl.ledger.ids import Ids
from sitemapcrawl.ledger.queue import FIRST, Waiting


def fill(db, count):
    ids, _ = db.transact(lambda: Ids(db).intern([f"/{number}" for number in range(count)]))
    db.transact(lambda: queue.enqueue(db, (Waiting(id, FIRST if id == count else 0) for id in ids.values())))


def lease(db, worker, count):
    return [each.id for each in db.transact(lambda: queue.lease(db, worker, count))]


def test_workers_at_once_never_get_the_same_lease(db, connect):
    def take_all(db, worker):
        return [id for ids in iter(lambda: lease(db, worker, 7), []) for id in ids]

    fill(db, 600)
    with ThreadPoolExecutor() as threads:
        taken = threads.map(take_all, [connect() for _ in range(4)], range(1, 5))
    assert sorted(id for ids in taken for id in ids) == list(range(1, 601))


def test_leases_go_by_rank_and_return_when_their_worker_is_dismissed(db):
    fill(db, 5)
    assert (lease(db, 1, 2), lease(db, 2, 2)) == ([5, 1], [2, 3])
    db.transact(lambda: queue.enqueue(db, [Waiting(2)]))  # met again while it is leased
    db.transact(lambda: (queue.remove(db, [5]), workers.dismiss(db, [1])))
    assert lease(db, 3, 9) == [1, 4]
    assert db.transact(lambda: (queue.count_leased(db), queue.count_waiting(db))) == (4, 4)
