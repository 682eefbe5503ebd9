import gzip

from tests.audit.samples import alternates, findings_of, index_xml, paths_by_check, served
from tests.website import file, html, moved, status


def test_a_sitemap_that_we_generated_audits_clean(site):
    site.tree(30, headers={"Last-Modified": "Tue, 05 Apr 2022 10:00:00 GMT"})
    odd = {"/caf%C3%A9?a=1&b=2": html(), "/old": moved("/n/1")}
    odd |= {path: html(head=alternates(en=f"{site.origin}/en", de=f"{site.origin}/de")) for path in ("/en", "/de")}
    site.pages |= odd | {"/n/29": html(*odd)}
    assert len(site.crawl(max_urls=25).listed) == 33
    site.pages |= {f"/{name}": file(data, "application/octet-stream") for name, data in site.files.items()}
    site.out = site.folder / "report"
    result = site.command("audit", site.origin, "--out", site.out, "--fail-on", "warning").ok()
    assert findings_of(site) == []
    assert "cover 33 of 33" in result.output
    assert set(site.files) == {"index.html", "findings.jsonl", "findings.csv", "pages.csv", "links.csv"}


def test_listed_only_follows_no_link_and_calls_nothing_fixed_that_it_did_not_see(site):
    site.pages = {"/": html("/forgotten", "/typo"), "/forgotten": html(), "/island": html("/typo")}
    site.pages["/sitemap.xml"] = served(site, "/", "/island")
    site.crawl("audit", fail_on="warning").refused("fail_on=warning: 3 findings")
    assert paths_by_check(site) == {"not-listed": ["/forgotten"], "broken-link": ["/typo"], "orphan": ["/island"]}

    site.pages["/by/hand.xml"] = served(site, "/withdrawn")
    result = site.crawl("audit", listed_only=True, sitemaps=f"{site.origin}/by/hand.xml").ok()
    assert paths_by_check(site) == {"listed-broken": ["/withdrawn"]}
    assert {"/forgotten", "/typo"}.isdisjoint(site.requested)
    assert (
        "Since the last audit: 1 new, 0 fixed, 3 not checked again\n" in result.output
        and "Audited 3 URLs" in result.output
    )


def test_faulty_files_are_reported_and_still_read(site, elsewhere):
    shards = (f"{site.origin}/{name}" for name in ("sitemap.xml", "lost.xml", "a.gz", "sub/b.xml"))
    site.pages = {
        "/": html("/a?x&amp;y", "/b", "/d"),
        "/a?x&y": html(),
        "/b": html(),
        "/sitemap.xml": file(index_xml(*shards)),
    }
    site.pages["/a.gz"] = file(gzip.compress(served(site, "/", "/a?x&y", "/", f"{elsewhere.origin}/c").content("")))
    site.pages["/d"] = html()
    site.pages["/sub/b.xml"] = served(site, "/b")
    site.crawl("audit").ok()
    assert paths_by_check(site) == {
        "sitemap-nested-index": ["/sitemap.xml"],
        "sitemap-unreachable": ["/lost.xml"],
        "sitemap-malformed": ["/a.gz"],
        "not-listed": ["/d"],
        "entry-duplicate": ["/"],
        "entry-out-of-scope": ["/b", f"{elsewhere.origin}/c"],
    }
    assert elsewhere.requested == ["/robots.txt"]
    assert any("may belong in a sitemap that is missing" in each["detail"] for each in findings_of(site))


def test_a_site_that_shuts_us_out_gets_no_report(site):
    site.otherwise = status(403)
    site.crawl("audit", retries=0).refused("403")
    assert not site.files
