import pytest

from tests.website import file, html, moved, status


def test_only_remakes_the_entries_whose_depth_or_options_have_changed(site):
    site.pages = {"/": html("/a"), "/a": html("/b"), "/b": html("/c"), "/c": html("/d"), "/d": html()}
    assert site.crawl().tag("priority")["/c"] == "0.4"
    site.pages["/"] = html("/a", "/c")
    assert site.crawl(only="/").tag("priority") == {"/": "1.0", "/a": "0.8", "/b": "0.6", "/c": "0.8", "/d": "0.6"}
    assert set(site.crawl(only="/", priority_by="none").tag("priority").values()) == {None}


def test_only_makes_the_files_that_a_crawl_would_and_restores_a_damaged_one(site):
    site.tree(40)
    site.crawl(max_urls=10).ok()
    site.pages |= {"/n/5": html("/new", text="Saved"), "/new": html(), "/n/39": status(410)}
    before = site.files
    (site.out / "sitemap-2.xml.gz").write_bytes(before["sitemap-2.xml.gz"][:-9])
    result = site.crawl(only="/n/5 /n/39", max_urls=10).ok()
    assert "1 added, 1 changed, 1 removed" in result.output
    assert site.files["sitemap-2.xml.gz"] == before["sitemap-2.xml.gz"]
    patched = site.files
    site.crawl(max_urls=10).ok()
    assert site.files == patched


@pytest.mark.parametrize("options", [{}, {"priority_by": "links"}])
@pytest.mark.parametrize("saved", [html(text="Edited"), status(404)])
def test_a_copy_does_not_take_the_place_of_a_page_that_is_edited_or_deleted(site, saved, options):
    site.pages = {"/": html("/a", "/a-copy", "/b"), "/a": html(text="A"), "/a-copy": html(text="A"), "/b": html()}
    assert site.crawl(**options).listed == {"/", "/a", "/b"}
    site.pages["/a"] = site.pages["/a-copy"] = saved
    assert site.crawl(only="/a", **options).listed - {"/a"} == {"/", "/b"}


@pytest.mark.parametrize("only", ["/a", "/ /a"])
def test_a_page_that_moves_to_its_former_alias_is_listed_there(site, only):
    site.pages = {"/": html("/a", "/b"), "/a": html(text="A"), "/b": moved("/a")}
    assert site.crawl(seeds="/b").listed == {"/", "/a"}
    site.pages |= {"/a": moved("/b"), "/b": html(text="A")}
    assert site.crawl(only=only, concurrency=1).listed == {"/", "/b"}


def test_a_saved_clone_does_not_displace_its_original(site):
    site.pages = {"/": html("/original"), "/original": html(text="A")}
    site.crawl().ok()
    site.pages |= {"/": html("/original", "/b"), "/b": html(text="A")}
    assert site.crawl(only="/ /b").listed == {"/", "/original"}


@pytest.mark.parametrize("options", [{"orphans": "drop"}, {"max_depth": 1}])
def test_a_page_that_is_linked_again_comes_back(site, options):
    site.pages = {"/": html("/a"), "/a": html()}
    site.crawl(**options).ok()
    site.pages["/"] = html()
    assert site.crawl(**options).listed == {"/"}
    site.pages["/"] = html("/a")
    assert site.crawl(only="/", **options).listed == {"/", "/a"}


@pytest.mark.parametrize(("first", "saved"), [({}, 14), ({"Last-Modified": "Mon, 06 May 2024 08:00:00 GMT"}, 1)])
def test_the_stamp_of_a_new_build_dates_no_saved_page(site, first, saved):
    site.tree(15, headers=first)
    site.crawl().ok()
    site.tree(15, headers={"Last-Modified": "Tue, 07 May 2024 09:00:00 GMT"})
    result = site.crawl(only=" ".join(f"/n/{number + 1}" for number in range(saved)))
    assert set(result.tag("lastmod").values()) == {None}


def test_new_visits_reach_the_pages_that_were_not_saved(site):
    site.tree(3)
    visits = site.folder / "visits.csv"
    visits.write_text("url,visits\n/n/1,1000\n/n/2,1\n")
    before = site.crawl(priority_by=visits).tag("priority")
    visits.write_text("url,visits\n/n/1,1\n/n/2,1000\n")
    assert site.crawl(only="/", priority_by=visits).tag("priority")["/n/2"] == before["/n/1"]


def test_pages_that_were_read_in_another_way_are_neither_built_on_nor_compared(site):
    site.tree(4)
    site.pages["/n/1"] = html(text="<h1>Scheduled maintenance</h1><p>Every Monday</p><div class=more>at noon</div>")
    site.crawl(content_selector=".more").ok()
    output = site.crawl(only="/n/2", content_selector="h1, p").ok().output
    assert "whole site was crawled" in output and "Failing" not in output


def test_the_alternates_of_a_saved_page_follow_it(site):
    head = "".join(f'<link rel="alternate" hreflang="{code}" href="/{code}">' for code in ("en", "de", "fr"))
    site.pages = {"/": html("/en"), "/en": html(head=head), "/de": html(head=head)}

    def codes(result):
        return {link.get("hreflang") for link in result.entries["/en"].iterfind("{*}link")}

    assert codes(site.crawl()) == {"en", "de"}
    site.pages |= {"/de": status(404), "/fr": html(head=head)}
    assert codes(site.crawl(only="/de /fr")) == {"en", "fr"}


def test_a_new_rule_in_robots_txt_reaches_the_pages_that_were_not_saved(site):
    paths = site.tree(8)
    site.crawl().ok()
    site.pages["/robots.txt"] = file("User-agent: *\nDisallow: /n/7")
    assert site.crawl(only="/n/1").listed == paths - {"/n/7"}
