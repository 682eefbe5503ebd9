"""One site with a page for each rule, crawled once."""

import json
from contextlib import closing
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from sitemapcrawl.cli import main
from tests.website import Website, file, html, moved, status

OLD = "Tue, 05 Mar 2024 10:00:00 GMT"


def robots(content, name="robots"):
    return f'<meta name="{name}" content="{content}">'


def canonical(href):
    return f'<link rel="canonical" href="{href}">'


def behind_cookie(otherwise):
    return lambda visit: html() if "seen=1" in (visit.headers["Cookie"] or "") else otherwise


# By path: the outcome, and what is served. The start page links to each.
LINKED = {
    "/plain": ("ok", html("/plain#top", "/plain?utm_source=x", "mailto:a@example.com", "/deep")),
    "/Plain/": ("ok", html()),
    "/node.js": ("ok", html()),
    "/q?b=2&a=1": ("ok", html()),
    "/caf%C3%A9": ("ok", html("/café", "/caf%c3%a9")),
    "/paper": ("ok", file(b"%PDF-1.4", "application/pdf")),
    "/xhtml": ("ok", html(type="application/xhtml+xml")),
    "/dated": ("ok", html(headers={"Last-Modified": OLD})),
    "/image.html": ("not-a-page", file(b"GIF89a", "image/gif")),
    "/gone": ("gone", status(410)),
    "/empty": ("bad-status", status(204)),
    "/members": ("forbidden", status(403)),
    "/broken": ("server-error", status(500)),
    "/cut": ("network-error", html(fault="cut")),
    "/challenge": ("challenged", html(headers={"cf-mitigated": "challenge"})),
    "/private": ("blocked", html()),
    "/not-for-google": ("blocked", html()),
    "/cart": ("excluded", html()),
    "/noindex": ("noindex", html("/behind-noindex", head=robots("NoIndex"))),
    "/noindex-header": ("noindex", html(headers={"X-Robots-Tag": "googlebot: none"})),
    "/expired": ("noindex", html(head=robots("unavailable_after: 2020-01-01"))),
    "/not-for-bing": ("ok", html(head=robots("noindex", "bingbot"))),
    "/no-preview": ("ok", html(head=robots("max-image-preview:none"))),
    "/nofollow": ("ok", html("/unfollowed", head=robots("nofollow"))),
    "/print": ("not-canonical", html(head=canonical("/by-canonical"))),
    "/print-header": ("not-canonical", html(headers={"Link": '</plain>; rel="canonical"'})),
    "/conflict": ("ok", html(head=canonical("/plain") + canonical("/xhtml"))),
    "/same": ("ok", html(text="The very same words")),
    "/same-again": ("duplicate", html(text="The very same words")),
    "/old": ("redirect", moved("/older")),
    "/raw": ("redirect", moved("/été")),
    "/refresh": ("redirect", html(head='<meta http-equiv="refresh" content="0; url=/by-refresh">')),
    "/loop": ("redirect", moved("/loop")),
    "/nowhere": ("bad-status", status(302)),
    "/cookie": ("ok", behind_cookie(moved("/cookie", 302, Set_Cookie="seen=1; Path=/"))),
    "/gated": ("ok", behind_cookie(moved("/policy", 302))),
    "/paged": ("ok", html(head='<link rel="next" href="/by-next">')),
    "/framed": (
        "ok",
        file('<p>Framed</p><iframe src="/by-frame"></iframe><a rel=nofollow href="/unfollowed">x</a>', "text/html"),
    ),
}
FURTHER = [
    "/behind-noindex",
    "/by-canonical",
    "/by-refresh",
    "/by-next",
    "/by-frame",
    "/new",
    "/%C3%A9t%C3%A9",
    "/deep",
]
UNLINKED = ["/in-sitemap", "/in-text-sitemap", "/seed"]


@pytest.fixture(scope="module")
def crawl(tmp_path_factory):
    folder = tmp_path_factory.mktemp("listing")
    with closing(Website(folder / "site")) as site, closing(Website(folder / "other")) as other:
        site.pages = {path: resource for path, (_, resource) in LINKED.items()}
        site.pages |= {path: html() for path in [*FURTHER, *UNLINKED, "/unfollowed"]}
        site.pages |= {
            "/": html(*LINKED, "/away", f"{other.origin}/linked"),
            "/away": moved(f"{other.origin}/landing"),
            "/older": moved("/new", 308),
            "/policy": moved("/gated", 302, Set_Cookie="seen=1"),
            "/robots.txt": file(
                "User-agent: *\nDisallow: /private\nUser-agent: googlebot\nDisallow: /not-for-google\n"
                f"Sitemap: {site.origin}/index.xml\nSitemap: {other.origin}/list.txt\n"
            ),
            "/index.xml": file("<sitemapindex><sitemap><loc>/part.xml</loc></sitemap></sitemapindex>"),
            "/part.xml": file(
                f"<urlset><url><loc>{site.origin}/in-sitemap</loc></url><url><loc>{site.origin}/stale</loc></url>"
                f"<url><loc>{other.origin}/listed</loc></url></urlset>"
            ),
        }
        other.pages["/list.txt"] = file(f"{site.origin}/in-text-sitemap\n")
        feed = folder / "pages.jsonl"
        options = {"exclude": "/cart", "seeds": f"{site.origin}/seed", "retries": 0, "auth": "ann:secret"}
        result = site.crawl("sitemap", "-O", feed, **options).ok()
        lines = [json.loads(line) for line in feed.read_text().splitlines()]
        records = {record["url"].removeprefix(site.origin): record for record in lines}
        assert len(records) == len(lines)
        yield SimpleNamespace(site=site, other=other, result=result, records=records, visits=site.visits)


def test_listing_rules(crawl):
    site, result, records = crawl.site, crawl.result, crawl.records
    assert {path: records[path]["outcome"] for path in LINKED} == {path: each for path, (each, _) in LINKED.items()}
    assert result.listed == {"/", *FURTHER, *UNLINKED, *(path for path, (each, _) in LINKED.items() if each == "ok")}
    assert {path for path, record in records.items() if record["listed"]} == result.listed
    assert records["/stale"]["outcome"] == "gone"

    assert [records[path]["depth"] for path in ("/", "/new", "/by-canonical", "/deep", "/seed")] == [0, 1, 1, 2, None]
    priorities = result.tag("priority")
    assert [priorities[path] for path in ("/", "/new", "/deep", "/seed")] == ["1.0", "0.8", "0.6", "0.4"]
    assert {path: date[:19] for path, date in result.tag("lastmod").items() if date} == {
        "/dated": "2024-03-05T10:00:00"
    }
    assert f"Listed {len(result.listed)} URLs" in result.output
    assert result.output.endswith(f"Sitemap: {site.origin}/sitemap.xml\n")

    requested = [visit.path for visit in crawl.visits]
    assert not {"/private", "/cart", "/unfollowed"} & set(requested)
    assert requested.count("/") == requested.count("/plain") == requested.count("/caf%C3%A9") == 1
    assert {visit.path for visit in crawl.visits if visit.headers["Cookie"]} == {"/cookie", "/gated"}
    assert all(visit.headers["User-Agent"].startswith("sitemapcrawl/") for visit in crawl.visits)
    assert all(visit.headers["Authorization"] for visit in crawl.visits)
    assert [(visit.path, visit.headers["Authorization"]) for visit in crawl.other.visits] == [("/list.txt", None)]


def test_why(crawl):
    site = crawl.site

    def why(path):
        output = CliRunner().invoke(main, ["why", site.origin + path, "--state", str(site.state)]).output
        return output.replace(site.origin, "")

    assert why("/deep").endswith("start page:\n    /\n    /plain\n    /deep\n")
    for path, reason in {
        "/plain?utm_source=x": "Listed (ok)",
        "/private": "Disallow: /private",
        "/not-for-google": "Disallow: /not-for-google",
        "/private/never": "Disallow: /private",
        "/cart": "`exclude`",
        "/noindex": '<meta name="robots" content="NoIndex">',
        "/noindex-header": "X-Robots-Tag",
        "/print": "its canonical is /by-canonical",
        "/same-again": "the same as /same",
        "/new": "/new  (by redirect or canonical)",
        "/away": f"{crawl.other.origin}/landing",
        "/image.html": "image/gif",
        "/seed": "No link path",
        "/unfollowed": "never found",
    }.items():
        assert reason in why(path)
