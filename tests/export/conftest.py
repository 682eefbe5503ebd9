from contextlib import closing

import pytest

from sitemapcrawl.ledger import location


@pytest.fixture
def db(tmp_path):
    with closing(location.connect(str(tmp_path), "ledger")) as database:
        database.lock()
        database.transact(lambda: location.set_up(database, "shop.test/", "sitemap"))
        yield database
