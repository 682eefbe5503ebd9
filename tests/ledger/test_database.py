import pytest
from sqlalchemy import select, text, update

from sitemapcrawl.errors import JobError
from sitemapcrawl.ledger import location
from sitemapcrawl.ledger.database import BATCH
from sitemapcrawl.ledger.ids import Ids, highest_id, ids_of, paths_of
from sitemapcrawl.ledger.schema import site, urls


def test_ids_are_dense_and_the_same_for_every_process(db, connect):
    other, odd = connect(), '/it\'s?"a"=%s,{é}\\'
    assert db.transact(lambda: Ids(db).intern(["/a", odd])) == ({"/a": 1, odd: 2}, {1: "/a", 2: odd})
    assert other.transact(lambda: Ids(other).intern(["/A", odd])) == ({"/A": 3, odd: 2}, {3: "/A"})
    assert db.transact(lambda: paths_of(db, [2, 3, 9])) == {2: odd, 3: "/A"}


def test_a_rollback_leaves_nothing_in_the_ledger_or_in_memory(db):
    ids = Ids(db)
    with pytest.raises(JobError, match=r"The ledger .* failed: .*nowhere"):
        db.transact(lambda: (ids.intern(["/lost"]), db.execute(text("SELECT * FROM nowhere"))))
    assert db.transact(lambda: ids.intern(["/kept", "/lost"]))[1] == {1: "/kept", 2: "/lost"}


def test_a_long_result_streams_in_the_order_of_its_bytes(db):
    paths = [f"/{start}{number}" for number in range(BATCH) for start in "aB_"]
    db.transact(lambda: Ids(db).intern(paths))
    query = select(urls.c.path).order_by(urls.c.path)
    assert db.transact(lambda: [row.path for row in db.stream(query)], write=False) == sorted(paths)


def test_one_process_holds_the_lock_until_it_closes(db, connect):
    other = connect()
    assert db.lock() and not other.lock()
    db.close()
    assert any(other.lock() for _ in range(1000))  # a server frees it a moment after the goodbye


def test_two_sites_share_a_state_and_nothing_else(db, connect, state):
    other = connect("other")
    assert other.lock()
    assert not other.transact(lambda: location.is_current(other))
    other.transact(lambda: location.set_up(other, "example.org/", "sitemap"))
    db.transact(lambda: Ids(db).intern(["/a"]))
    assert other.transact(lambda: (highest_id(other), ids_of(other, ["/a"]))) == (0, {})
    assert location.ledger_names(state) == ["other", "site"]


def test_a_ledger_of_another_format_is_refused(db):
    db.transact(lambda: db.execute(update(site).values(format=99)))
    with pytest.raises(JobError, match="has format 99"):
        db.transact(lambda: location.set_up(db, "example.com/", "sitemap"))
