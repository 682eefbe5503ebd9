from base64 import b64encode

from tests.website import file, html, moved

TOKEN, PASSWORD = "token-of-the-preview", "password-of-the-preview"
BASIC = b64encode(f"editor:{PASSWORD}".encode()).decode()


def test_a_locked_staging_site_is_listed_as_the_public_one_and_its_secrets_stay_with_it(site, elsewhere):
    public, hidden = elsewhere.origin, {"X-Robots-Tag": "noindex, nofollow"}
    elsewhere.pages["/robots.txt"] = file(f"User-agent: *\nDisallow: /private\nSitemap: {public}/map.xml\n")
    site.pages = {
        "/robots.txt": file("User-agent: *\nDisallow: /\n"),
        "/map.xml": moved(f"{public}/other.xml"),
        "/": html(f"{public}/a", "/private", "/draft", "/broken", headers=hidden),
        "/a": html(head=f'<link rel="canonical" href="{public}/a">', headers=hidden),
        "/draft": html(head='<meta name="robots" content="noindex">', headers=hidden),
        "/broken": html(fault="reset"),
    }
    site.environment["PASSWORD"] = PASSWORD
    options = {"auth": "editor:env:PASSWORD", "headers": f"X-Token: {TOKEN}", "user_agent": "Preview/1", "retries": 0}
    feed = site.folder / "pages.jsonl"
    result = site.crawl("sitemap", "-sLOG_LEVEL=DEBUG", "-O", feed, public_url=public, staging=True, **options)

    assert result.listed == {f"{public}/", f"{public}/a"}
    assert site.origin.encode() not in site.files["sitemap.xml"] and "/private" not in site.requested
    sent = {tuple(visit.headers[name] for name in ("Authorization", "X-Token", "User-Agent")) for visit in site.visits}
    assert sent == {(f"Basic {BASIC}", TOKEN, "Preview/1")}
    assert set(elsewhere.requested) == {"/robots.txt", "/sitemap.xml", "/other.xml"}
    assert "DEBUG" in result.output
    kept = b"".join(path.read_bytes() for path in site.folder.rglob("*") if path.is_file()) + result.output.encode()
    heard = "".join(str(visit.headers) for visit in elsewhere.visits)
    assert [secret for secret in (TOKEN, PASSWORD, BASIC) if secret.encode() in kept or secret in heard] == []
    assert "Preview/1" not in heard

    site.crawl(public_url=public, **options).refused("robots.txt forbids it")


def test_a_new_public_url_changes_every_entry(site, elsewhere):
    site.tree(3)
    site.crawl().ok()
    assert "0 added, 3 changed, 0 removed" in site.crawl(public_url=elsewhere.origin).ok().output
