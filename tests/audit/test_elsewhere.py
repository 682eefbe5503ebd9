"""What an audit fetches outside its crawl: other origins, and the URLs from before a migration."""

import gzip

import pytest

from tests.audit.samples import alternates, findings_of, index_xml, pages_xml, paths_by_check, served
from tests.website import file, html, moved, status

OLD_FAULTS = {
    "old-url-lost": ["/dead", "/to-dead"],
    "old-url-temporary": ["/for-now"],
    "old-url-chain": ["/twice"],
    "old-url-to-home": ["/lazy"],
    "old-url-not-indexable": ["/to-draft"],
    "old-url-unverified": ["/closed"],
}


def found_on(site, other):
    return {name: [url.removeprefix(other.origin) for url in urls] for name, urls in paths_by_check(site).items()}


def test_targets_on_another_origin_are_fetched_once_within_its_rules(site, elsewhere):
    home, other = f"{site.origin}/", elsewhere.origin
    languages = alternates(en=home, de=f"{other}/de", fr=f"{other}/fr", nl=f"{other}/nl", it=f"{other}/closed")
    site.pages = {"/": html("/copy", "/go", head=languages), "/go": moved(f"{other}/hop")}
    site.pages["/copy"] = html(head=f'<link rel="canonical" href="{other}/nl">')
    site.pages["/sitemap.xml"] = served(site, "/", f"{other}/de", f"{other}/sold")
    elsewhere.pages = {"/de": html("/more", head=languages), "/fr": html(), "/hop": moved("/end")}
    robots = f"User-agent: sitemapcrawl\nDisallow: /closed\nCrawl-delay: 0.1\nSitemap: {home}sitemap.xml"
    elsewhere.pages["/robots.txt"] = file(robots)
    site.crawl("audit", auth="me:secret", headers="X-Key: secret").ok()
    assert found_on(site, elsewhere) == {
        "hreflang-no-return": ["/fr"],
        "hreflang-target": ["/nl"],
        "canonical-broken": ["/nl"],
        "broken-link": ["/end"],
        "listed-broken": ["/sold"],
        "unverified": ["/closed"],
    }
    assert sorted(elsewhere.requested) == ["/de", "/end", "/fr", "/hop", "/nl", "/robots.txt", "/sold"]
    assert not any(visit.headers["Authorization"] or visit.headers["X-Key"] for visit in elsewhere.visits)
    assert elsewhere.visits[-1].time - elsewhere.visits[1].time > 0.4


@pytest.mark.parametrize("form", ["csv", "sitemap"])
def test_a_migration(site, elsewhere, form):
    new = site.origin
    site.pages = {"/": html("/a"), "/a": html(), "/draft": html(head="<meta name=robots content=noindex>")}
    site.pages |= {"/sitemap.xml": served(site, "/", "/a"), "/step": moved("/a")}
    elsewhere.pages = {
        "/": moved(f"{new}/"),
        "/good": moved(f"{new}/a"),
        "/to-dead": moved(f"{new}/none"),
        "/for-now": moved(f"{new}/a", 302),
        "/twice": moved(f"{new}/step"),
        "/lazy": moved(f"{new}/"),
        "/to-draft": moved(f"{new}/draft"),
        "/closed": status(403),
        "/dead": status(404),
    }
    urls, old = [elsewhere.origin + path for path in elsewhere.pages], site.folder / "old"
    if form == "csv":
        old.write_text("Top pages;Clicks\n" + "".join(f"{url};5\n" for url in urls), "utf-8-sig")
    else:
        (site.folder / "shard.xml.gz").write_bytes(gzip.compress(pages_xml(*urls).encode()))
        old.write_text(index_xml(f"{elsewhere.origin}/shard.xml.gz"))
    site.crawl("audit", old_urls=old).ok()
    assert found_on(site, elsewhere) == OLD_FAULTS and site.requested.count("/a") == 1
    [chain] = [each["detail"] for each in findings_of(site) if each["check"] == "old-url-chain"]
    assert chain == f"{elsewhere.origin}/twice (301) → /step (301) → /a (200)"


def test_old_urls_that_cannot_be_read_are_named(site):
    site.pages["/"] = html()
    site.crawl("audit", old_urls=site.folder / "absent.csv").refused("old_urls", "absent.csv")
