import pytest

from sitemapcrawl.export.hints import changefreq, priority_by_depth, priority_by_popularity
from sitemapcrawl.web.dates import DAY


def test_priority_falls_with_depth_and_an_orphan_counts_as_deep():
    found = [priority_by_depth("/a", depth, is_article=False) for depth in (0, 1, 2, 3, 40, None)]
    assert found == [1.0, 0.8, 0.6, 0.4, 0.4, 0.4]


@pytest.mark.parametrize("depth", [1, 5, None])
def test_an_article_has_one_priority_at_any_depth(depth):
    assert priority_by_depth("/a", depth, is_article=True) == 0.6


def test_the_start_page_comes_first_whatever_it_looks_like():
    assert priority_by_depth("/tag/tea", 0, is_article=True) == priority_by_popularity(0, 9, 0) == 1.0


@pytest.mark.parametrize(
    "path",
    ["/tag/tea", "/b/tags/tea/", "/b/page/2/", "/page3.html", "/s?q=a&page=2", "/2021/", "/2021/07/04", "/blog/2021"],
)
def test_archives_come_last(path):
    assert priority_by_depth(path, 1, is_article=False) == 0.2


@pytest.mark.parametrize(
    "path", ["/vintage/tea", "/tags/", "/page/about", "/2021/07/a-post", "/item/2021", "/s?homepage=1", "/?page=faq"]
)
def test_what_only_resembles_an_archive_goes_by_depth(path):
    assert priority_by_depth(path, 1, is_article=False) == 0.8


def test_popularity_is_on_a_log_scale_below_the_start_page():
    assert [priority_by_popularity(count, 9_999, 3) for count in (0, 9, 99, 999, 9_999)] == [0.1, 0.3, 0.5, 0.7, 0.9]
    assert priority_by_popularity(0, 0, None) == 0.1


def test_changefreq_goes_by_kind_until_three_edits_were_seen():
    assert changefreq(2, 60, 0, is_article=True) == "daily"
    assert changefreq(2, 60, 1, is_article=True) == "monthly"
    assert changefreq(0, 0, None, is_article=False) == "weekly"


@pytest.mark.parametrize(("days_apart", "name"), [(1, "daily"), (7, "weekly"), (30, "monthly"), (365, "yearly")])
def test_changefreq_then_follows_the_rate_seen(days_apart, name):
    assert changefreq(3, 3 * days_apart * DAY, 0, is_article=False) == name


def test_runs_that_are_minutes_apart_make_nothing_hourly():
    assert changefreq(3, 600, 2, is_article=False) == "weekly"
    assert changefreq(30, 1.5 * DAY, 2, is_article=False) == "hourly"
