import pytest

from sitemapcrawl.web.dates import DAY, w3c
from tests.settle.sites import NOW, Night, links, prose, themed

POSTS = [f"/post/{n}" for n in range(24)]
TOMORROW = NOW + DAY


def blog(around=lambda path: "", head=lambda path: "", edited=(), posts=POSTS):
    pages = {
        path: themed(prose(path, 12), prose(path) + " An afterthought." * (path in edited), around(path), head(path))
        for path in posts
    }
    return {"/": themed("Home", prose("home") + f"<nav>{links(*posts)}</nav>")} | pages


def modified(date):
    return f'<meta property="article:modified_time" content="{date}">'


@pytest.mark.parametrize(
    "around",
    [
        lambda night, path: f'<div class="latest">{links(*POSTS[night : night + 3])}</div>',
        lambda night, path: f'<div class="hits">Read {night * 7 + len(path)} times</div>',
        lambda night, path: f'<div class="posts">Posts: {POSTS.index(path) + night * (path < "/post/19")}</div>' * 2,
        lambda night, path: f'<div class="quote">{prose((night, path), 90)}</div>',
        lambda night, path: f'<div class="notice">{prose("sale")}</div>' * night,
        lambda night, path: f"<form><input type=hidden value={night}></form><!-- {night} --><script>{night}</script>",
    ],
    ids=["latest posts", "counter", "tallies", "random quotation", "banner", "tokens"],
)
def test_an_edit_is_found_amid_noise(team, around):
    Night(team, blog(lambda path: around(0, path)))
    night = Night(team, blog(lambda path: around(1, path), edited=POSTS[:2]), TOMORROW)
    assert night.dated == dict.fromkeys(POSTS[:2], w3c(TOMORROW))


def test_a_new_theme_moves_no_date(team):
    Night(team, blog())
    pages = {path: page.replace('"text">', '"entry">Posted: ').replace("top", "hero") for path, page in blog().items()}
    assert not Night(team, pages, TOMORROW).dated


def test_a_changed_price_is_an_edit_though_a_counter_is_not(team):
    def shop(night):
        return blog(lambda path: f'<div class="price">{5 + night * (path == POSTS[3])}</div><div class=n>{night}</div>')

    Night(team, shop(0))
    assert set(Night(team, shop(1), TOMORROW).dated) == {POSTS[3]}


def test_a_new_page_is_dated_only_after_a_complete_crawl(team):
    Night(team, blog(posts=POSTS[:5]), cut_short_by="max_pages")
    assert not Night(team, blog(posts=POSTS[:9]), TOMORROW).dated
    assert Night(team, blog(posts=POSTS[:10]), TOMORROW + DAY).dated == {POSTS[9]: w3c(TOMORROW + DAY)}


def test_content_that_comes_back_gets_its_date_back(team):
    def head(path):
        return f'<meta property="article:published_time" content="2020-01-{POSTS.index(path) + 1:02}">'

    first = Night(team, blog(head=head)).dated
    assert Night(team, blog(head=head, edited=POSTS[:1]), TOMORROW).dated == first | {POSTS[0]: w3c(TOMORROW)}
    assert Night(team, blog(head=head), TOMORROW + DAY).dated == first and first[POSTS[0]] == "2020-01-01"


def test_a_date_that_most_pages_share_is_a_build_stamp(team):
    assert not Night(team, blog(head=lambda path: modified("2021-03-04T05:06:07Z"))).dated


def test_a_source_that_moves_for_one_page_counts_but_not_for_all(team):
    def head(year, moved=()):
        return lambda path: modified(f"{year + (path in moved)}-01-{POSTS.index(path) + 1:02}")

    first = Night(team, blog(head=head(2018))).dated
    second = Night(team, blog(head=head(2018, POSTS[:1])), TOMORROW).dated
    assert second == first | {POSTS[0]: "2019-01-01"}
    assert Night(team, blog(head=head(2021)), TOMORROW + DAY).dated == second


def test_the_selectors_override_what_is_learned(team):
    def site(night):
        return blog(lambda path: f"<div class=x>{night * (path == POSTS[0])}</div><i class=on>on 3 May 2020</i>")

    options = {"ignore_selector": ".x", "date_selector": "i.on"}
    assert Night(team, site(0), options=options).dated == dict.fromkeys(POSTS, "2020-05-03")
    assert set(Night(team, site(1), TOMORROW, options=options).dated.values()) == {"2020-05-03"}


def test_with_a_content_selector_any_change_in_it_is_an_edit(team):
    options = {"content_selector": ".text"}
    Night(team, blog(), options=options)
    assert set(Night(team, blog(edited=POSTS), TOMORROW, options=options).dated) == set(POSTS)


def test_a_line_of_the_template_amid_the_content_moves_no_date(team):
    def site(notice):
        pages = blog()
        for path in POSTS[:16]:  # on every other one, the main region is another
            lengths = (400, 50) if POSTS.index(path) % 2 else (50, 400)
            pages[path] = themed(path, prose(path, lengths[0]), notice + prose(path[::-1], lengths[1]))
        return pages

    Night(team, site(""))
    assert not Night(team, site("<p>Closed until Monday.</p>"), TOMORROW).dated


def test_figures_that_are_edited_in_the_only_two_tables_are_no_counters(team):
    def site(figure):
        return blog(lambda path: f"<table><td>{prose(path, 150)} {figure}</table>" * (path in POSTS[:2]))

    Night(team, site(500))
    assert set(Night(team, site(777), TOMORROW).dated) == set(POSTS[:2])
