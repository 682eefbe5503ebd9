import random

from sitemapcrawl.items import Flag
from sitemapcrawl.outcomes import Outcome
from sitemapcrawl.web.dates import DAY
from tests.crawl.team import Team
from tests.settle.sites import NOW, Night, seen


def test_a_redirect_costs_no_click_and_the_shortest_path_counts(team):
    pages = {"/": seen("/old", "/a"), "/old": seen(outcome=Outcome.REDIRECT, target="/c"), "/a": seen("/b")}
    night = Night(team, pages | {"/b": seen("/c"), "/c": seen()})
    assert night.depths == {"/": 0, "/old": 1, "/a": 1, "/b": 2, "/c": 1}


def test_a_canonical_counts_unless_it_leads_back(team):
    pages = {"/": seen("/copy", "/a/"), "/copy": seen(target="/"), "/a/": seen(target="/a")}
    outcomes = Night(team, pages | {"/a": seen(outcome=Outcome.REDIRECT, target="/a/")}).outcomes
    assert (outcomes["/copy"], outcomes["/a/"]) == (Outcome.NOT_CANONICAL, Outcome.OK)


def test_an_expiry_goes_by_the_clock_that_settling_is_given(team):
    pages = {"/": seen("/offer"), "/offer": seen(expires=NOW + DAY)}
    assert Night(team, pages).outcomes["/offer"] is Outcome.OK
    assert Night(team, pages, NOW + 2 * DAY).outcomes["/offer"] is Outcome.NOINDEX


def test_a_failing_page_stays_for_three_runs_and_seven_days(team):
    Night(team, {"/": seen("/a"), "/a": seen()})
    failing = {"/": seen("/a"), "/a": seen(outcome=Outcome.TIMEOUT)}
    listed = ["/a" in Night(team, failing, NOW + days * DAY).entries for days in (1, 2, 3, 7, 8)]
    assert listed == [True, True, True, True, False]


def test_a_partial_run_keeps_what_it_did_not_fetch(team):
    Night(team, {"/": seen("/a", "/b"), "/a": seen(), "/b": seen()})
    assert set(Night(team, {"/a": seen(flags=Flag.NOINDEX_META)}, only=True).entries) == {"/", "/b"}


def test_the_order_of_the_responses_changes_no_verdict(tmp_path):
    chance, paths = random.Random(3), ["/", *(f"/{number}" for number in range(40))]
    pages = {path: seen(*chance.sample(paths, 3), fingerprint=chance.randrange(30)) for path in paths}
    results = []
    for number in range(3):
        team = Team(str(tmp_path / str(number)))
        night = Night(team, dict(chance.sample(list(pages.items()), len(pages))))
        results.append((night.outcomes, night.depths))
        team.close()
    assert results[0] == results[1] == results[2] and Outcome.DUPLICATE in results[0][0].values()


def test_a_link_that_redirects_at_random_moves_no_depth(team):
    pages = {"/": seen("/a", "/random"), "/a": seen("/b"), "/b": seen("/c"), "/c": seen()}
    night = Night(team, pages | {"/random": seen(outcome=Outcome.REDIRECT, status=302, target="/c")})
    assert night.depths["/c"] == 3
