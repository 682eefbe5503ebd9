import time

from tests.website import file, html, moved, status


def test_a_start_page_that_sets_a_cookie_and_redirects_to_itself(site):
    def gated(resource):
        return lambda visit: resource if visit.headers["Cookie"] else moved(visit.path, 302, Set_Cookie="seen=1")

    site.pages = {"/robots.txt": gated(file("User-agent: *\nDisallow: /b")), "/": gated(html("/a", "/b", etag=True))}
    site.pages |= {"/a": gated(html("/", etag=True)), "/b": html()}
    for _ in range(2):
        assert site.crawl().tag("priority") == {"/": "1.0", "/a": "0.8"}


def test_a_folder_is_the_scope(site):
    site.pages = {"/docs": moved("/docs/"), "/docs/": html("a", "/docs-old", "/", "out"), "/docs/out": moved("/blog")}
    site.pages |= {"/docs/a": html(), "/docs/orphan": html(), "/docs/sitemap.xml": file(f"{site.origin}/docs/orphan")}
    result = site.crawl(url=f"{site.origin}/docs")
    assert result.tag("priority") == {"/docs/": "1.0", "/docs/a": "0.8", "/docs/orphan": "0.4"}
    assert not {"/", "/docs-old", "/blog"} & set(site.requested)


def test_a_failed_start_leaves_the_sitemap_alone(site):
    site.tree(3)
    site.crawl().ok()
    before = site.files
    site.pages["/robots.txt"] = status(503)
    site.crawl(retries=0).refused("robots.txt", "503")
    assert site.requested == ["/robots.txt"]
    assert site.files == before


def test_an_unreachable_site(site):
    site.pages["/robots.txt"] = html(fault="reset")
    site.crawl(retries=0).refused("Cannot reach", site.origin)
    assert not site.files


def test_an_unwritable_out_is_found_before_any_request(site):
    site.out.write_text("a file")
    site.crawl().refused(str(site.out))
    assert site.requested == []
    assert site.out.read_text() == "a file"


def test_a_quick_robots_txt_does_not_make_steady_pages_seem_to_lag(site):
    under_way, counts = [], []

    def page(visit):
        under_way.append(visit)
        counts.append(len(under_way))
        time.sleep(0.3)
        under_way.remove(visit)
        return html()

    site.pages = {f"/{number}": page for number in range(30)}
    site.pages["/"] = html(*site.pages)
    assert len(site.crawl().listed) == 31
    assert max(counts) >= 5
