"""Findings that would be false, or would be missed."""

from tests.audit.samples import alternates, findings_of, paths_by_check, served
from tests.report.reading import table
from tests.settle.sites import links, prose
from tests.website import file, html, moved, status

FAULTS = {
    "canonical-ignored": ["/back/", "/body", "/two"],
    "hreflang-invalid": ["/relative", "/selfless"],
    "robots-sitemap-relative": ["/map.xml"],
    "sitemap-content-type": ["/map.xml"],
    "media-blocked": ["/private/a.jpg"],
    "orphan-unverified": ["/behind"],
    "not-listed-optional": ["/archive/", "/category/tea/", "/page/2/"],
    "faceted-urls": ["/relative"],
    "soft-404": ["/deleted"],
    "unverified": ["/not-for-us"],
}


def test_what_is_true_and_what_only_seems_so(site):
    def canonical(href):
        return f'<link rel="canonical" href="{href}">'

    listed = {
        "/body": html(text=f"Words {canonical('/body')}"),
        "/two": html(head=canonical("/two") + canonical("/")),
        "/back/": html(head=canonical("/back")),
        "/relative": html(text="The same", head=alternates(en="/relative")),
        "/selfless": html(head=alternates(de=f"{site.origin}/de")),
        "/de": html(head=alternates(en=f"{site.origin}/selfless", de=f"{site.origin}/de")),
        "/deleted": html(body="<title>Page not found</title><meta name=robots content=noindex>Sorry"),
        "/not-for-us": html(),
    }
    others = {"/page/2/": html(), "/archive/": html(text=links("/body", "/two", "/de")), "/busy": status(503)}
    others["/category/tea/"] = html(text=f'<h2><a href="/de">Tea</a></h2><p>{prose("excerpt")}</p>')
    others |= {f"/relative?ref={number}": listed["/relative"] for number in range(5)}
    site.pages = listed | others | {"/back": moved("/back/"), "/behind": html()}
    site.pages["/"] = html(*listed, *others, "/cdn-cgi/l/email-protection#00ff")
    image = '<image xmlns="http://www.google.com/schemas/sitemap-image/1.1"><loc>/private/a.jpg</loc></image>'
    site.pages["/map.xml"] = served(site, ("/", image), *listed, "/behind")
    site.pages["/map.xml"].type = "text/html"
    robots = "User-agent: googlebot\nDisallow: /private\nUser-agent: *\nDisallow: /not-for-us\nSitemap: /map.xml"
    site.pages["/robots.txt"] = file(robots)
    site.crawl("audit", retries=0).ok()
    assert paths_by_check(site) == FAULTS


def test_every_link_to_a_broken_or_redirected_url_is_given(site):
    anchors = '<a href="/old">=Sale</a><a href="/gone" rel="nofollow"><img alt="Été"></a><a href="/">Home</a>'
    site.pages = {"/": html(text='Welcome <a href="/a">A</a> <a href="/gone">Prices</a>'), "/a": html(text=anchors)}
    site.pages |= {"/old": moved("/older"), "/older": moved("/", 302), "/sitemap.xml": served(site, "/", "/a")}
    site.crawl("audit").ok()
    rows = {tuple(cell.removeprefix(site.origin) for cell in row.values()) for row in table(site.out / "links.csv")}
    assert rows == {
        ("/", "/gone", "Prices", "", "404", "/gone"),
        ("/a", "/gone", "Été", "nofollow", "404", "/gone"),
        ("/a", "/old", "'=Sale", "", "301", "/"),
    }


def test_only_what_was_checked_again_is_fixed_and_it_is_not_new_when_it_returns(site):
    good = {"/": html("/a", "/forgotten"), "/a": html("/typo"), "/forgotten": html()}
    site.pages = good = good | {"/sitemap.xml": served(site, "/", "/a", "/gone")}
    site.crawl("audit", fail_on="new").refused("no earlier audit")
    site.pages = good | {"/sitemap.xml": status(503), "/a": status(503)}
    assert "1 new, 0 fixed, 3 not checked again" in site.crawl("audit", retries=0).ok().output
    site.pages = good | {"/a": html()}
    assert "0 new, 2 fixed\n" in site.crawl("audit", fail_on="new").ok().output
    assert {row["check"] for row in table(site.out / "fixed.csv")} == {"broken-link", "unverified"}


def test_a_muted_finding_stays_in_the_data_and_out_of_the_totals(site):
    site.pages = {"/": html(), "/maps/sitemap.xml": served(site, "/", "/legacy/a", "/other")}
    (config := site.folder / "ci.toml").write_text(
        '[[mute]]\ncheck = "listed-broken"\nmatch = "/legacy/"\nreason = "Known"'
    )
    result = site.crawl("audit", url=f"{site.origin}/maps/sitemap.xml", config=config).ok()
    assert "1 error, 0 warnings, 0 notices; 1 muted" in result.output
    assert [(each["url"], each["reason"]) for each in findings_of(site)] == [("/legacy/a", "Known"), ("/other", None)]
    assert "audited" in site.command("status", "--state", site.state).ok().output
    config.write_text('[[mute]]\ncheck = "listed-brokn"')
    site.crawl("audit", config=config).refused("Did you mean `listed-broken`?")


def test_a_finding_that_comes_under_another_check_is_not_fixed(site):
    site.pages = {"/": html("/topics", "/a", "/b", "/c"), "/topics": html()} | {
        each: html() for each in ("/a", "/b", "/c")
    }
    site.pages["/sitemap.xml"] = served(site, "/", "/a", "/b", "/c")
    assert "not-listed " in site.crawl("audit").ok().output
    site.pages["/topics"] = html(text=links("/a", "/b", "/c"))
    output = site.crawl("audit").ok().output
    assert "not-listed-optional" in output and "1 new, 0 fixed" in output
