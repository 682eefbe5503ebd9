import pytest

from sitemapcrawl.audit import catalogue  # noqa: F401 - declares the checks
from sitemapcrawl.report.judgement import on_lastmod, on_sitemaps


@pytest.mark.parametrize(
    ("found", "dated", "confirmed", "answer"),
    [
        ({}, 0, 0, "None given"),
        ({"orphan": 50}, 100, 90, "Yes"),
        ({}, 100, 10, "Not proven"),
        ({"lastmod-future": 1}, 100, 90, "Mostly"),
        ({"lastmod-future": 1}, 100, 10, "In doubt"),
        ({"lastmod-stale": 5, "lastmod-churn": 5}, 100, 90, "No"),
        ({"lastmod-uniform": 1}, 100, 0, "No"),
        ({"lastmod-uniform": 1}, 100, 70, "In part"),
    ],
)
def test_whether_lastmod_can_be_believed(found, dated, confirmed, answer):
    assert on_lastmod(found, dated, confirmed).headline == answer


@pytest.mark.parametrize(
    ("found", "words"),
    [
        ({}, "good order"),
        ({"too-deep": 9}, "good order"),
        ({"orphan": 1}, "things to fix"),
        ({"orphan": 9, "listed-broken": 1}, "refuse"),
        ({"sitemap-missing": 1}, "no sitemap"),
    ],
)
def test_the_gravest_finding_decides_the_verdict(found, words):
    assert words in on_sitemaps(found).headline
