from collections import Counter

import pytest

from sitemapcrawl.outcomes import Outcome
from sitemapcrawl.publish.guard import WEEK, Evidence, objection, peak_of, with_publication
from sitemapcrawl.settle.losses import Losses


def judged(size=100, failures=0, gone=0, added=0, junk=0, force=False, **more):
    losses = Losses(+Counter({Outcome.GONE: gone}), {Outcome.GONE: "/old"}, junk, added)
    failed = +Counter({Outcome.SERVER_ERROR: failures})
    return objection(Evidence(size - gone - junk + added, size, size, failed, losses=losses, **more), 0.2, force=force)


@pytest.mark.parametrize(
    "run",
    [
        {"failures": 10},
        {"size": 18, "failures": 9},
        {"size": 3, "gone": 2},
        {"gone": 20},
        {"junk": 70, "peak": 100},
        {"gone": 35, "added": 35, "days": 2},
    ],
)
def test_a_run_at_the_thresholds_passes(run):
    assert judged(**run) is None


@pytest.mark.parametrize(
    ("run", "reason"),
    [
        ({"failures": 11}, "11 of 100 URLs failed (11 server-error)"),
        ({"size": 9, "failures": 8}, "8 of 9"),
        ({"size": 9, "gone": 8}, "9 to 1"),
        ({"gone": 21, "added": 50}, "21 gone, such as /old"),
        ({"gone": 35, "days": 5}, "100 to 65"),
        ({"gone": 15, "peak": 115}, "115 to 85 URLs within a week"),
    ],
)
def test_a_run_past_them_needs_force(run, reason):
    assert reason in judged(**run)
    assert judged(**run, force=True) is None


def test_not_even_force_publishes_an_empty_list():
    assert "no page" in judged(gone=100, force=True)


def test_a_peak_counts_for_a_week_and_without_its_junk():
    peaks = with_publication(with_publication([], 0, 100, 0), 10, 60, 30)
    assert (peak_of(peaks, 20), peak_of(peaks, WEEK + 5), peak_of(peaks, WEEK + 20)) == (70, 60, 0)
