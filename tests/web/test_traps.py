from collections import deque
from itertools import count

import pytest

from sitemapcrawl.web.patterns import Patterns
from sitemapcrawl.web.traps import IDLE, WHOLE_SITE, BarrenRuns, Cut, Cuts, IdleParameters, pattern_of, repeating_part

TOKENS = (f"{number:032x}" for number in count(1))
MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]


def crawl(start, links_of, gist_of=lambda path: 0, most=50_000):
    """Breadth first, leaving out links between patterns that are cut. Gives what was fetched, and the cuts."""
    watch, cut, met, queued, waiting, fetched = BarrenRuns(), set(), {start}, {start}, deque([start]), set()
    while waiting:
        fetched.add(path := waiting.popleft())
        assert len(fetched) < most
        links = links_of(path)
        new = [link for link in links if link not in met]
        met.update(new)
        cut.update(each.pattern for each in watch.observe(path, gist_of(path), new))
        is_cut = pattern_of(path) in cut
        for link in links:
            if link not in queued and not (is_cut and pattern_of(link) in cut):
                queued.add(link)
                waiting.append(link)
    return fetched, cut


def last_number(path):
    return int(path.replace("=", "/").rpartition("/")[2])


@pytest.mark.parametrize(
    ("path", "pattern"),
    [
        ("/cal/2031/05?view=2", "/cal/*/*"),
        ("/s/0a1b2c3d4e5f6a7b8c9d/about", "/s/*/about"),
        ("/(S(lit3py55t21z5v55vlm25s55))/cart", "/(S(*))/cart"),
        ("/internationalization", "/internationalization"),
    ],
)
def test_a_pattern_masks_numbers_and_tokens_and_serves_for_no_trap(path, pattern):
    assert pattern_of(path) == pattern
    assert Patterns([pattern]).first_match(path)


@pytest.mark.parametrize(
    ("path", "part"),
    [("/x/a/a/a/a", "/x/a"), ("/a/b/a/b/a/b/a/b/c", "/a/b"), ("/a/a/a/b/a", None), ("/a?p=/a/a/a/a", None)],
)
def test_a_path_repeats_at_four_in_a_row(path, part):
    assert repeating_part(path) == part


def test_a_login_link_on_each_page_keeps_no_calendar_alive():
    def links_of(path):
        return [f"/cal/{last_number(path) + 1}", f"/login?next={path}"] if path.startswith("/cal") else []

    assert crawl("/cal/0", links_of, most=5_000)[1] == {"/cal/*"}


def test_months_and_days_in_different_folders_cannot_feed_each_other():
    def links_of(path):
        month = last_number(path)
        days = [f"/day/{day}/{month}" for day in range(10)] if path.startswith("/month") else []
        return [f"/month/{month + 1}", *days]

    assert crawl("/month/0", links_of, most=7_000)[1] == {"/month/*", "/day/*/*"}


def test_a_calendar_with_named_months_ends():
    def links_of(path):
        _, _, year, month = path.split("/")
        return [f"/cal/{int(year) + (month == 'dec')}/{MONTHS[(MONTHS.index(month) + 1) % 12]}"]

    assert crawl("/cal/2000/jan", links_of, most=7_000)[1]


def test_a_link_to_each_new_year_keeps_no_calendar_alive():
    def links_of(path):
        if path.startswith("/cal/year"):
            return []
        month = last_number(path)
        return [f"/cal/{month + 1}", f"/cal/year/{month // 12}"]

    assert crawl("/cal/0", links_of, most=3_000)[1] == {"/cal/*"}


def test_a_new_session_in_the_path_of_every_link_ends():
    names = ("home", "about", "shop")
    _, cut = crawl("/", lambda _: [f"/{next(TOKENS)}/{name}" for name in names], lambda a: hash(a[33:]), most=6_000)
    assert cut == {f"/*/{name}" for name in names}


def test_dull_lists_that_lead_through_redirects_to_real_pages_are_no_trap():
    def links_of(path):
        kind, number = path.split("/")[2], last_number(path)
        if kind == "list":
            return [f"/shop/list/{min(number + 1, 2999)}", f"/shop/go/{number}", f"/login?next={path}"]
        return [f"/shop/item/{number}"] if kind == "go" else []

    fetched, cut = crawl("/shop/list/0", links_of, lambda a: last_number(a) if a.startswith("/shop/item") else None)
    assert "/shop/item/2999" in fetched and not cut


def test_new_text_now_and_then_keeps_a_chain_alive():
    fetched, cut = crawl("/p/0", lambda a: [f"/p/{min(last_number(a) + 1, 2999)}"], lambda a: last_number(a) // 250)
    assert len(fetched) == 3000 and not cut


def idle_cuts(paths, likeness=lambda path: 1):
    trials = IdleParameters()
    return [cut for path in paths for cut in trials.observe(path, likeness(path))]


def test_tokens_are_idle_after_a_few_alike_and_plain_values_after_many():
    assert idle_cuts(f"/a?s={next(TOKENS)}" for _ in range(4)) == [Cut(IDLE, "/a", "s")]
    assert idle_cuts(f"/a?id={number}" for number in range(99)) == []
    assert idle_cuts(f"/a?id={number}" for number in range(100)) == [Cut(IDLE, "/a", "id")]


def test_a_parameter_that_has_once_mattered_is_never_idle():
    assert idle_cuts((f"/a?id={number}" for number in range(500)), lambda path: path == "/a?id=3") == []


def test_a_token_that_is_idle_on_five_paths_is_dropped_everywhere():
    cuts = idle_cuts(f"/{path}?s={next(TOKENS)}" for path in "abcde" for _ in range(4))
    assert cuts[-1] == Cut(IDLE, WHOLE_SITE, "s")
    assert Cuts(cuts).bare("/other?page=2&s=x") == "/other?page=2"
