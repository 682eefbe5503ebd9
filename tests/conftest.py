import os
from contextlib import closing
from pathlib import Path

import pytest

from tests.crawl.team import Team
from tests.postgresql import programs, running_postgresql
from tests.website import Website


@pytest.fixture
def site(tmp_path):
    with closing(Website(tmp_path / "site")) as website:
        yield website


@pytest.fixture
def elsewhere(tmp_path):
    with closing(Website(tmp_path / "elsewhere")) as website:
        yield website


@pytest.fixture
def reference():
    """Public test data that is not ours to ship: see docs/architecture.md."""
    if "SITEMAPCRAWL_REFERENCE" not in os.environ:
        pytest.skip("SITEMAPCRAWL_REFERENCE is not set")
    return Path(os.environ["SITEMAPCRAWL_REFERENCE"])


@pytest.fixture(scope="session")
def require():
    """Skips a test for want of a program or a service, but never in CI."""

    def check(found, what):
        if not found:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{what} is not installed")
        return found

    return check


@pytest.fixture(scope="session")
def postgresql(require):
    """One server for many tests, each of which takes a database of its own and leaves the server running."""
    require(programs(), "PostgreSQL")
    with running_postgresql() as server:
        yield server


@pytest.fixture
def team(tmp_path):
    with closing(Team(str(tmp_path / "team"))) as team:
        yield team
