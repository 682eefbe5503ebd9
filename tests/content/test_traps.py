from collections import deque

from sitemapcrawl.content.cuts import BARREN, Cut, Cuts
from sitemapcrawl.content.traps import TrapWatch
from tests.content.test_parameters import TOKENS

MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]


def crawl(start, links_of, words_of=lambda path: 0, most=50_000):
    """Breadth first, leaving out the links that a cut stops. Returns what was fetched, and the patterns cut."""
    watch, cuts, patterns, found, waiting, fetched = TrapWatch(), Cuts(), set(), {start}, deque([(start, None)]), set()
    while waiting:
        path, source = waiting.popleft()
        fetched.add(path)
        assert len(fetched) < most
        new, words, group = [link for link in links_of(path) if link not in found], words_of(path), None
        if words is not None and watch.has_new_words(words):
            watch.content_found(path, source)
        else:
            group = watch.group_of(path, None)
            for cut in watch.junk_found(path, None, source, breeds=bool(new) or Cut(BARREN, source) in cuts):
                cuts.add(cut)
                patterns.add(cut.pattern)
        onward = [link for link in new if not (group and cuts.covering(path) and cuts.covering(link))]
        found.update(onward)
        waiting.extend((link, group) for link in onward)
    return fetched, patterns


def last_number(path):
    return int(path.replace("=", "/").rpartition("/")[2])


def test_a_login_link_on_each_page_keeps_no_calendar_alive():
    def links_of(path):
        return [f"/cal/{last_number(path) + 1}", f"/login?next={path}"] if path.startswith("/cal") else []

    assert crawl("/cal/0", links_of, most=5_000)[1] >= {"/cal/*"}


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
