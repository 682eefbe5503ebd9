import random

import pytest

from sitemapcrawl.outcomes import Outcome
from tests.crawl.team import Team
from tests.settle.sites import Night, links, prose, themed

ITEMS = [f"/item/{name}" for name in "abcdefghijkl"]
LOGIN = "<form><input name=user><input type=password name=secret></form>"


def site_with(pages, around=""):
    everything = {path: themed(path, prose(path), around) for path in ITEMS} | pages
    return {"/": themed("Home", prose("home") + links(*everything), around)} | everything


def left_out(team, pages, **more):
    night = Night(team, site_with(pages), **more)
    return {path: outcome for path, outcome in night.outcomes.items() if outcome is not Outcome.OK}


def test_copies_are_duplicates_whatever_their_counters_and_related_links(team):
    pages = {
        path: themed("Tea", prose("tea"), f'<div class="hits">{n} views</div>{links(ITEMS[n])}')
        for n, path in enumerate(("/tea", "/print/tea", "/tea?from=mail"))
    }
    assert set(left_out(team, pages)) == {"/print/tea", "/tea?from=mail"}


def test_pages_that_differ_only_in_figures_or_pictures_are_no_duplicates(team):
    pages = {f"/score/{n}": themed("Result", f"Home {n}, away {n + 1}") for n in range(8)}
    pages |= {f"/photo/{n}": themed("Gallery", f'<img src="/{n}.jpg">') for n in range(8)}
    assert not left_out(team, pages)


@pytest.mark.parametrize(
    "head",
    [
        '<link rel="canonical" href="{}">',
        '<link rel="alternate" hreflang="en-GB" href="/uk"><link rel="alternate" hreflang="en-US" href="/us">',
    ],
)
def test_copies_that_each_claim_their_url_stay(team, head):
    pages = {path: themed("Tea", prose("tea"), head=head.format(path)) for path in ("/uk", "/us")}
    assert not left_out(team, pages, options={"hreflang": "true"})


def test_facets_and_sort_orders_are_views_in_the_query_or_the_path(team):
    views = {"/shop/?sort=price": ITEMS[5::-1], "/shop/?colour=red&size=2": ITEMS[2:4], "/shop/colour/red": ITEMS[1:4]}
    real = {"/shop/": ITEMS[:6], "/shop/?page=2": ITEMS[6:]}
    pages = {path: themed("Shop", links(*items)) for path, items in (views | real).items()}
    pages["/shop/?page=1"] = pages["/shop/"]
    assert left_out(team, pages) == dict.fromkeys([*views, "/shop/?page=1"], Outcome.VIEW)


def test_a_sort_order_is_a_view_whatever_its_title(team):
    views = {"/shop?sort_by=price": ITEMS[3:9], "/shop?as=new": ITEMS[5::-1]}
    real = {"/shop": ITEMS[:6], "/shop?resort=alps": ITEMS[1:4]}
    pages = {path: themed(prose(path, 15), links(*items)) for path, items in (views | real).items()}
    assert left_out(team, pages) == dict.fromkeys(views, Outcome.VIEW)


def test_lists_that_a_parameter_names_are_no_views(team):
    pages = {f"/list?cat={n}": themed(prose(n, 9), links(*ITEMS[n : n + 3])) for n in range(5)}
    pages["/list"] = themed("All", links(*ITEMS))
    pages |= {f"/list?SessionID={n}": themed("All", prose(n)) for n in range(101, 106)}
    assert not left_out(team, pages)


def test_a_login_form_goes_and_a_contact_form_stays(team):
    contact = "<form><input name=from type=email><textarea name=text></textarea></form>"
    pages = {"/account": themed("Sign in", LOGIN), "/contact": themed("Contact", contact)}
    assert left_out(team, pages) == {"/account": Outcome.LOGIN}


def test_a_login_box_on_every_page_makes_no_login_pages(team):
    pages = site_with({"/brief": themed("Brief", "Closed today.", LOGIN)}, LOGIN)
    assert not Night(team, pages).having(Outcome.LOGIN)


def test_a_family_of_forms_is_left_out(team):
    form = "<form><input name=title><textarea name=review></textarea></form>"
    pages = {f"{path}/review": themed(f"Review {path}", form) for path in ITEMS}
    assert left_out(team, pages) == dict.fromkeys(pages, Outcome.STUB)


def test_a_reply_form_that_quotes_its_topic_is_a_view_but_a_manual_page_called_create_is_not(team):
    form = "<form><textarea name=text></textarea></form>"
    pages = {"/t/1/": themed("Tea", prose(1, 900)), "/t/1/post/create/": themed("Tea", prose(1, 500), form)}
    pages |= {"/api/": themed("API", prose(2)), "/api/create/": themed("Creating", prose(3), form)}
    assert left_out(team, pages) == {"/t/1/post/create/": Outcome.VIEW}


def test_the_first_page_is_a_view_though_its_counters_have_moved(team):
    pages = {path: themed("Board", f"{prose(1)} {n} views") for n, path in enumerate(("/b", "/b?page=1"))}
    assert left_out(team, pages) == {"/b?page=1": Outcome.VIEW}


def test_drop_params_and_keep_params_override_the_rules(team):
    page = themed("Home", links("/a?ref=x&n=1", "/b?utm_source=y", "/c?utm_medium=z"))
    night = Night(team, {"/": page}, options={"drop_params": "ref", "keep_params": "utm_source"})
    assert set(night.outcomes) == {"/", "/a?n=1", "/b?utm_source=y", "/c"}


def test_the_order_of_the_responses_changes_no_verdict(tmp_path):
    pages = {f"/shop/{query}": themed("Shop", links(*ITEMS[n:])) for n, query in enumerate(("", "?a=1", "?a=2&b=1"))}
    pages |= {f"/copy/{n}": themed("Copy", prose("copy")) for n in range(4)} | {"/in": themed("Sign in", LOGIN)}
    pages, chance, results = site_with(pages), random.Random(8), []
    for number in range(4):
        team = Team(str(tmp_path / str(number)))
        night = Night(team, dict(chance.sample(list(pages.items()), len(pages))))
        results.append((night.outcomes, night.entries))
        team.close()
    assert all(each == results[0] for each in results)
    assert set(results[0][0].values()) == {Outcome.OK, Outcome.VIEW, Outcome.DUPLICATE, Outcome.LOGIN}


def test_images_that_most_pages_have_are_left_out(team):
    pages = site_with({"/tea": themed("Tea", '<img src="/badge.png"><img src="/tea.jpg"><img src="/ad/1.jpg">')})
    pages |= {path: themed(path, prose(path) + '<img src="/badge.png">') for path in ITEMS}
    xml = Night(team, pages, options={"images": "true", "image_exclude": "/ad/"}).entries["/tea"].xml
    assert "tea.jpg" in xml and "badge" not in xml and "/ad/" not in xml


def test_an_empty_search_or_basket_is_a_stub_by_itself(team):
    pages = {"/search/": themed("Search", "<form><input name=q></form>"), "/basket": themed("Basket", "It is empty")}
    pages["/guide/search"] = themed("How to search", prose("search"))
    assert left_out(team, pages) == dict.fromkeys(["/search/", "/basket"], Outcome.STUB)


def test_a_filter_with_one_match_is_a_view(team):
    pages = {"/query": themed("Tickets (6 matches)", links(*ITEMS[:6]))}
    pages["/query?owner=me"] = themed("Tickets (1 match)", links(ITEMS[0]))
    assert left_out(team, pages) == {"/query?owner=me": Outcome.VIEW}


def test_a_sort_order_is_a_view_whatever_its_subheadings(team):
    pages = {path: themed("Files", prose(path, 40), links(*ITEMS)) for path in ("/files", "/files?sort_by=date")}
    assert left_out(team, pages) == {"/files?sort_by=date": Outcome.VIEW}


def test_the_revisions_of_a_page_are_views_but_a_history_of_france_is_not(team):
    tools = ["/wiki/tea/history", "/wiki/tea/2/annotate", "/wiki/tea/diff?version=2", "/journal/7/diff?detail=3"]
    real = ["/wiki/tea", "/france/history", "/manual/3/diff", "/manual/3/history", "/cli/diff?v=2", "/cli/history?v=2"]
    pages = {path: themed(path, prose(path), links(*tools, *real)) for path in tools + real}
    assert left_out(team, pages) == dict.fromkeys(tools, Outcome.VIEW)


def test_a_list_with_no_results_is_a_stub_unless_it_is_listed(team):
    pages = {"/hours": themed("Hours", "No data to display"), "/help": themed("Help", "No results found? " + prose(1))}
    assert left_out(team, pages | {"/sale": themed("Sale", links(*ITEMS))}) == {"/hours": Outcome.STUB}
    assert left_out(team, pages | {"/sale": themed("Sale", "No products found")}) == {"/hours": Outcome.STUB}
