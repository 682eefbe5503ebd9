"""A site with one of each fault, and a site with the nearest thing to each that is no fault."""

from tests.audit.samples import alternates, findings_of, paths_by_check, served
from tests.website import file, html, moved, status

NOINDEX = '<meta name="robots" content="noindex">'
FAULTS = {
    "listed-broken": ["/crashed", "/withdrawn"],
    "listed-redirect": ["/renamed"],
    "listed-noindex": ["/draft"],
    "listed-not-canonical": ["/print"],
    "listed-blocked": ["/admin"],
    "unverified": ["/members"],
    "not-listed": ["/forgotten"],
    "orphan": ["/island"],
    "too-deep": ["/step/6"],
    "broken-link": ["/typo"],
    "redirect-chain": ["/older"],
    "redirect-loop": ["/ping"],
    "canonical-broken": ["/nowhere"],
    "duplicate-content": ["/twin-copy"],
    "hreflang-no-return": ["/de"],
    "hreflang-target": ["/fr"],
    "hreflang-invalid": ["/uk"],
}
ENDLESS_FAULTS = {"soft-404": ["/no-such-thing"], "sitemap-missing": ["/sitemap.xml"], "trap": ["/diary"]}


def canonical_to(href):
    return html(head=f'<link rel="canonical" href="{href}">')


def stairs(site, clicks):
    paths = [f"/step/{number}" for number in range(1, clicks + 1)]
    site.pages |= {path: html(*paths[at + 1 : at + 2]) for at, path in enumerate(paths)}
    return paths


def test_each_fault_is_found_once_and_laid_at_the_right_door(site):
    listed = {
        "/crashed": status(500),
        "/withdrawn": status(410),
        "/renamed": moved("/"),
        "/draft": html(head=NOINDEX),
        "/print": canonical_to("/"),
        "/admin": html(),
        "/members": status(403),
        "/island": html(),
        "/twin": html("/typo", text="Two of a kind"),
        "/en": html(head=alternates(**{code: f"{site.origin}/{code}" for code in ("en", "de", "fr")})),
        "/de": html(),
        "/uk": html(head=alternates(en_UK=f"{site.origin}/uk")),
    }
    unlisted = {
        "/forgotten": html(),
        "/older": moved("/old"),
        "/ping": moved("/pong"),
        "/pong": moved("/ping"),
        "/stray": canonical_to("/nowhere"),
        "/twin-copy": listed["/twin"],
    }
    site.pages = listed | unlisted | {"/old": moved("/")}
    site.pages["/"] = html(*unlisted, "/typo", "/twin", "/en", "/de", "/uk", "/step/1")
    site.pages["/robots.txt"] = file("User-agent: *\nDisallow: /admin")
    site.pages["/sitemap.xml"] = served(site, "/", *listed, *stairs(site, 6))
    site.crawl("audit", retries=0, fail_on="error").refused("fail_on=error: 4 findings")
    assert paths_by_check(site) == FAULTS
    assert "/admin" not in site.requested
    by_path = {finding["url"]: finding for finding in findings_of(site)}
    sources = {"/withdrawn": "/sitemap.xml", "/typo": "/", "/nowhere": "/stray", "/de": "/en", "/step/6": "/step/5"}
    assert {path: by_path[path]["source"] for path in sources} == sources
    assert by_path["/withdrawn"]["line"] == 4 and "410" in by_path["/withdrawn"]["detail"]
    assert "3 pages link to it" in by_path["/typo"]["detail"]
    assert not [finding for finding in by_path.values() if "None" in finding["detail"]]


def test_a_site_that_answers_every_url(site):
    def anything(visit):
        path, _, day = visit.path.partition("?day=")
        return html(f"?day={int(day) + 1}", text="No events") if path == "/diary" and day else html(text="Not here")

    site.otherwise = anything
    site.pages = {"/": html("/no-such-thing", "/diary"), "/diary": html("?day=1"), "/robots.txt": status(404)}
    site.crawl("audit", fail_on="error").ok()
    assert paths_by_check(site) == ENDLESS_FAULTS


def test_what_only_looks_like_a_fault_is_none(site):
    languages = alternates(en_GB=f"{site.origin}/en", de=f"{site.origin}/de", x_default=f"{site.origin}/en")
    by_sitemap = alternates("xhtml:link", es=f"{site.origin}/es", it=f"{site.origin}/it")
    listed = {"/en": html(head=languages), "/de": html(head=languages), "/own": canonical_to("/own")}
    listed["/guide.pdf"] = file(b"%PDF-1.4", "application/pdf")
    unlisted = {
        "/draft": html(head=NOINDEX),
        "/print": canonical_to("/"),
        "/renamed": moved("/own"),
        "/admin": html(),
        "/members": status(403),
        "/busy": status(503),
        "/logo.png": file(b"PNG", "image/png"),
    }
    site.pages = listed | unlisted | {"/es": html(), "/it": html()}
    site.pages["/"] = html(*site.pages, "/step/1")
    site.pages["/robots.txt"] = file(f"User-agent: *\nDisallow: /admin\nSitemap: {site.origin}/maps/all")
    site.pages["/maps/all"] = served(site, "/", *listed, *stairs(site, 5), ("/es", by_sitemap), ("/it", by_sitemap))
    result = site.crawl("audit", retries=0, fail_on="warning").ok()
    assert findings_of(site) == []
    assert "cover 12 of 12 indexable pages" in result.output
