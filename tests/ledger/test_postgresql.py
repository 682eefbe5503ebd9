"""What only a server can do: go away."""

import psycopg
import pytest
from sqlalchemy import text

from sitemapcrawl.errors import Interrupted, JobError
from sitemapcrawl.ledger import location, runs
from sitemapcrawl.ledger.ids import Ids
from tests.ledger.test_runs import begin
from tests.postgresql import PASSWORD


@pytest.fixture
def state(postgresql):
    return postgresql.new_database()


def test_a_connection_lost_in_the_middle_is_made_again_with_its_lock(db, connect):
    ids, attempts = Ids(db), []

    def work():
        attempts.append(ids.intern(["/a"])[1])
        if len(attempts) == 1:
            db.execute(text("SELECT pg_terminate_backend(pg_backend_pid())"))

    db.patience = 30
    db.transact(work)
    assert attempts == [{1: "/a"}, {1: "/a"}]
    assert not connect().lock()


@pytest.mark.parametrize("arrives", [True, False])
def test_a_commit_that_gets_no_answer_counts_once(db, monkeypatch, arrives):
    def commit(connection):
        monkeypatch.undo()
        if arrives:
            connection.commit()
        connection.close()
        raise psycopg.OperationalError("server closed the connection unexpectedly")

    def publish():
        runs.claim(db, run, 1)
        runs.check_in(db, run, requested=5)
        runs.end(db, run, runs.PUBLISHED, {}, 1)
        return "published"

    run, rollbacks = begin(db, 1).id, []
    db.patience = 30
    db.on_rollback.append(lambda: rollbacks.append(True))
    monkeypatch.setattr(psycopg.Connection, "commit", commit)
    assert db.transact(publish) == "published"
    assert db.transact(lambda: runs.last_published(db)).requested == 5
    assert len(rollbacks) == (not arrives)


def test_a_run_whose_lock_was_taken_while_it_was_away_writes_nothing(db, connect):
    other, process = connect(), db.transact(lambda: db.execute(text("SELECT pg_backend_pid()")).scalar())
    other.transact(lambda: other.execute(text("SELECT pg_terminate_backend(:id, 30000)"), id=process))
    assert other.lock()
    db.patience = 0.1
    with pytest.raises(Interrupted, match="holds this run's lock"):
        begin(db, 1)
    assert other.transact(lambda: runs.unfinished(other)) is None


@pytest.mark.parametrize(
    ("form", "cause"),
    [
        ("crawler:{password}x@{server}/postgres", "authentication failed"),
        ("{server}/absent?user=crawler&password={password}", "does not exist"),
        ("crawler:{password}%zz@{server}/postgres", "not a PostgreSQL URL"),
    ],
)
def test_a_bad_state_names_the_cause_and_not_the_password(postgresql, form, cause):
    with pytest.raises(JobError, match=cause) as caught:
        location.ledger_names("postgresql://" + form.format(password=PASSWORD, server=f"127.0.0.1:{postgresql.port}"))
    assert PASSWORD not in str(caught.value)


def test_a_role_that_may_not_create_is_told_what_to_grant(state):
    with psycopg.connect(state, autocommit=True) as connection:
        connection.execute(f"CREATE ROLE guest LOGIN PASSWORD '{PASSWORD}'")
    db = location.connect(state.replace("crawler:", "guest:"), "ledger")
    with pytest.raises(JobError, match=r"GRANT CREATE ON DATABASE crawl_\d+ TO guest"):
        db.lock()
    db.close()
