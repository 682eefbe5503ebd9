from contextlib import ExitStack, closing

import pytest

from sitemapcrawl.ledger import location


@pytest.fixture(params=["sqlite", "postgresql"])
def state(request, tmp_path):
    return str(tmp_path) if request.param == "sqlite" else request.getfixturevalue("postgresql").new_database()


@pytest.fixture
def connect(state):
    """Each call gives a connection of its own, as another process would have."""
    with ExitStack() as stack:
        yield lambda name="site": stack.enter_context(closing(location.connect(state, name)))


@pytest.fixture
def db(connect):
    db = connect()
    assert db.lock()
    db.transact(lambda: location.set_up(db, "example.com/", "sitemap"))
    return db
