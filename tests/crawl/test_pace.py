"""Pace against simulated servers, on a clock of its own."""

import random
from heapq import heappop, heappush

import pytest

from sitemapcrawl.web.pace import Pace


def simulate(pace, refuses, pages=2000, latency=lambda slots: 0.02):
    """Gives the seconds taken, and the share of requests that were refused."""
    now, done, refused, under_way = 1000.0, 0, 0, []
    while done < pages:
        start = now + max(0, pace.wait(now))
        if len(under_way) < int(pace.limit) and (not under_way or start < under_way[0][0]):
            now = start
            pace.started(now)
            heappush(under_way, (now + latency(len(under_way) + 1), now, refuses(now)))
            continue
        now, started, was_refused = heappop(under_way)
        if was_refused:
            refused += 1
            pace.refused(started, now, rate_limit=True)
        else:
            done += 1
            pace.responded(started, now)
    return now - 1000, refused / (done + refused)


def token_bucket(rate):
    state = {"tokens": rate, "at": 0}

    def refuses(now):
        tokens = min(rate, state["tokens"] + (now - state["at"]) * rate)
        state.update(tokens=tokens - (tokens >= 1), at=now)
        return tokens < 1

    return refuses


def test_concurrency_rises_to_eight_on_a_quick_site():
    pace = Pace(None, 0)
    assert pace.limit == 2
    simulate(pace, lambda now: False, pages=100)
    assert (pace.limit, pace.gap) == (8, 0)


def test_concurrency_falls_when_latency_rises():
    pace = Pace(None, 0)
    simulate(pace, lambda now: False, pages=100)
    simulate(pace, lambda now: False, pages=50, latency=lambda slots: 0.5 * slots)
    assert pace.limit < 4


@pytest.mark.parametrize(("rate", "latency"), [(1, 0.02), (5, 0.02), (20, 0.02), (5, 0.6), (100, 0.005)])
def test_a_rate_limit_is_learned(rate, latency):
    seconds, refused = simulate(Pace(None, 0), token_bucket(rate), latency=lambda slots: latency)
    assert refused < 0.15
    assert 2000 / seconds > 0.6 * rate


def test_refusals_at_random_do_not_bring_the_run_to_a_crawl():
    rng = random.Random(0)
    seconds, _ = simulate(Pace(None, 0), lambda now: rng.random() < 0.1)
    assert 2000 / seconds > 20


@pytest.mark.parametrize(("latency_at", "least", "most"), [(lambda n: 0.24 * n, 1, 3), (lambda n: 1.5, 7, 8)])
def test_concurrency_gives_way_only_to_a_slowdown_that_it_causes(latency_at, least, most):
    pace, now, limits = Pace(None, 0), 0, []
    for number in range(600):
        latency = 0.03 if number < 50 else latency_at(int(pace.limit))
        now += latency / int(pace.limit)
        pace.responded(now - latency, now)
        limits.append(pace.limit)
    assert least <= sum(limits[-200:]) / 200 <= most
