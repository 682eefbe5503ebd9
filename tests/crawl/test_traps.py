import secrets
from urllib.parse import urlsplit

from tests.settle.sites import links
from tests.website import html, moved


def number_in(visit):
    return int(visit.path.rpartition("=")[2])


def test_endless_spaces_end_and_real_pages_in_them_stay(site):
    def endless(visit):
        path = urlsplit(visit.path).path
        if path == "/agenda":
            week = number_in(visit)
            events = {7: "The summer fair", 40: "Harvest supper"}
            return html(f"?w={week + 1}", f"?w={week - 1}", text=events.get(week, f"Nothing in week {week}"))
        if path in ("/board", "/rules"):
            return html(
                *(f"{to}?s={secrets.token_hex(16)}" for to in ("/board", "/rules")), text=f"All on {path[::-1]}"
            )
        if path.startswith("/deep/"):
            return html("x/y/")
        if path == "/hop":
            return moved(f"/hop?n={number_in(visit) + 1}")
        return None

    site.otherwise = endless
    site.pages["/"] = html("/agenda?w=0", "/board", "/deep/", "/hop?n=0", "/about")
    site.pages["/about"] = html("/agenda?w=9000")
    result = site.crawl()
    real = {"/", "/about", "/agenda?w=0", "/agenda?w=7", "/agenda?w=40", "/agenda?w=9000", "/board", "/rules"}
    assert {path for path in result.listed if not path.startswith("/deep/")} == real
    assert len(site.visits) < 700
    for words in ("no_trap=/agenda", "no_trap='/*?*s='", "no_trap=/deep", "endless-redirect"):
        assert words in result.output
    assert "barren run" in site.command("why", f"{site.origin}/agenda?w=3", "--state", site.state).output


def test_no_trap_spares_a_long_dull_chain(site):
    def photo(visit):
        number = number_in(visit) if visit.path.startswith("/photo?") else 999
        return html(f"/photo?n={min(number + 1, 399)}", text=f"Photo {number}") if number < 400 else None

    site.otherwise, site.pages["/"] = photo, html("/photo?n=0")
    assert len(site.crawl(no_trap="/photo").listed) == 401


def test_a_parameter_is_idle_only_if_no_value_matters(site):
    site.pages["/"] = html(*(f"/lamp?from={n}" for n in range(6)), *(f"/item?id={n}" for n in range(8)))
    site.pages["/lamp"] = html(text="A lamp")
    for n in range(8):
        site.pages[f"/lamp?from={n}"] = html(text="A lamp", head=f"<script>from = {n}</script>")
        site.pages[f"/item?id={n}"] = html(text="Sold out" if n < 7 else "A chair", head=f"<script>id = {n}</script>")
    assert site.crawl().listed == {"/", "/lamp", "/item?id=0", "/item?id=7"}


def test_soft_404s_with_and_without_an_echo_and_never_the_start_page(site, elsewhere):
    site.otherwise = lambda visit: html(text=f"No page in this shop is called {visit.path}. Request {len(site.visits)}")
    site.pages |= {"/": html("/shop", "/old/thing?x=1", "/real"), "/real": html()}
    assert site.crawl().listed == {"/", "/real"}
    elsewhere.otherwise = html("/home-again", "/real", text="Welcome home")
    elsewhere.pages["/real"] = html()
    assert elsewhere.crawl().listed == {"/", "/real"}


def test_a_calendar_whose_days_and_months_feed_each_other_ends_and_stays_cut_on_304s(site):
    def calendar(visit):
        if not visit.path.startswith("/cal/"):
            return None
        month, *day = map(int, visit.path.split("/")[2:])
        days = [] if day else [f"/cal/{month}/{each}" for each in range(10)]
        text = "The summer fair" if visit.path == "/cal/6/3" else "No events"
        return html(f"/cal/{month}", f"/cal/{month + 1}", *days, text=text, etag=True)

    site.otherwise, site.pages["/"] = calendar, html("/cal/0")
    for _ in range(2):
        result = site.crawl()
        assert result.listed == {"/", "/cal/0", "/cal/6/3"}
        assert len(site.visits) < 7000 and "no_trap='/cal/*'" in result.output
    assert sum(visit.status == 304 for visit in site.visits) > 3000


def test_the_noindex_header_of_a_staging_site_makes_no_page_barren(site, elsewhere):
    site.tree(1200, branches=2, headers={"X-Robots-Tag": "noindex"})
    result = site.crawl(staging=True, public_url=elsewhere.origin)
    assert len(result.listed) == 1200 and "trap" not in result.output


def test_facets_with_a_repeated_parameter_end_and_every_product_is_found(site):
    products = [f"/shop/{name}" for name in ("ant", "bee", "cat", "dog", "eel", "fox")]

    def shop(visit):
        if visit.path.partition("?")[0] != "/shop/":
            return html() if visit.path in products else None
        chosen = visit.path.count("=")
        facets = [f"{visit.path}{'&' if chosen else '?'}facet={name}" for name in "abcdefg"]
        return html(*facets, text="<h1>Shop</h1>" + links(*products[chosen:]))

    site.otherwise, site.pages["/"] = shop, html("/shop/")
    assert site.crawl().listed == {"/", "/shop/", *products} and len(site.visits) < 300


def test_a_family_that_is_never_listable_is_sampled_until_one_member_is(site):
    site.tree(41, branches=40)
    for number in range(1, 41):
        site.pages[f"/n/{number}"].links = (f"/wiki?page={number}&action=edit",)
        site.pages[f"/wiki?page={number}&action=edit"] = html(head="<meta name=robots content=noindex>")
    assert "--exclude '/*?*action=edit'" in site.crawl().ok().output
    site.crawl().ok()
    assert 0 < sum("edit" in path for path in site.requested) < 6
    for page in site.pages.values():
        page.head = ""
    assert len(site.crawl().listed) == 81


def test_a_folder_may_have_a_soft_404_of_its_own(site):
    names = [f"/docs/{name}" for name in "abcdefghijkl"]
    site.otherwise = lambda visit: html(text="No such document") if visit.path.startswith("/docs/") else None
    site.pages = {"/": html(*names, "/docs/lost")} | {name: html() for name in names}
    assert site.crawl().listed == {"/", *names}


def test_a_list_of_one_url_comes_with_its_cause(site):
    site.pages = {"/": html("/a", head="<meta name=robots content=nofollow>"), "/a": html()}
    assert "start page is `nofollow`" in site.crawl().ok().output
