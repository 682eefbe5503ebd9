import pytest

from sitemapcrawl.outcomes import Outcome
from sitemapcrawl.publish.guard import objection


def judged(listed=100, baseline=100, asked=100, failures=0, force=False):
    failed = {Outcome.SERVER_ERROR: failures}
    return objection(listed=listed, baseline=baseline, asked=asked, failed=failed, max_shrink=0.2, force=force)


@pytest.mark.parametrize(
    "run", [{"failures": 10}, {"failures": 9, "asked": 10}, {"listed": 80}, {"listed": 1, "baseline": 10}]
)
def test_a_run_at_the_thresholds_passes(run):
    assert judged(**run) is None


@pytest.mark.parametrize(
    ("run", "reason"), [({"failures": 11}, "11 of 100 URLs failed (11 server-error)"), ({"listed": 79}, "100 to 79")]
)
def test_a_run_past_them_needs_force(run, reason):
    assert reason in judged(**run)
    assert judged(**run, force=True) is None


def test_not_even_force_publishes_an_empty_list():
    assert "no page" in judged(listed=0, force=True)
