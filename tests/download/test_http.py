import gzip
import json
import ssl
from contextlib import closing, suppress
from pathlib import Path

import brotli
import pytest
import trustme

from tests.website import Website, file, html, moved


def test_certificates_are_verified_unless_that_is_turned_off(tmp_path):
    authority, context = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    with closing(Website(tmp_path / "site", context)) as site:
        site.pages = {"/": html("/raw"), "/raw": moved("/é"), "/%C3%A9": html()}
        site.crawl().refused("certificate", "verify_tls=false")
        assert site.requested == []
        assert site.crawl(verify_tls="false").listed == {"/", "/%C3%A9"}
        authority.cert_pem.write_to_path(tmp_path / "ca.pem")
        site.environment["SSL_CERT_FILE"] = str(tmp_path / "ca.pem")
        assert site.crawl(state=tmp_path / "new", out=site.out).listed == {"/", "/%C3%A9"}
        assert site.requested.count("/raw") == 1


def test_a_proxy_from_the_environment_carries_every_request(site, elsewhere):
    pages = {"/": html("/a", "/raw"), "/a": html(), "/raw": moved("/é"), "/%C3%A9": html()}
    elsewhere.pages = {site.origin + path: page for path, page in pages.items()}
    site.environment = {name: value for name, value in site.environment.items() if "_proxy" not in name.lower()}
    site.environment["http_proxy"] = elsewhere.origin
    assert site.crawl().listed == {"/", "/a", "/%C3%A9"}
    assert site.requested == []


def test_bodies_are_decompressed_and_bounded(site):
    def packed(coding, body):
        compress = gzip.compress if coding == "gzip" else lambda data: brotli.compress(data, quality=1)
        return file(compress(body), "text/html", headers={"Content-Encoding": coding})

    pages = {
        "/gzip": packed("gzip", b"<p>" + b"long " * 600_000 + b'<a href="/after-gzip">on</a>'),
        "/br": packed("br", b'<a href="/after-br">on</a>'),
        "/huge": packed("gzip", b" " * (33 * 2**20)),
        "/garbled": file(b"not gzip", "text/html", headers={"Content-Encoding": "gzip"}),
        "/drip": html(fault="drip"),
        "/film": file(b"x" * 2**23, "video/mp4", fault="cut"),  # reading it to the end would fail
        "/odd-header": html(headers={"X-Author": "Zoë", "Set-Cookie": "name=Zoë"}),
        "/odd-noindex": html(headers={"X-Robots-Tag": ["noindex", "é"]}),
    }
    site.pages = pages | {"/": html(*pages), "/after-gzip": html(), "/after-br": html(), "/orphan": html()}
    site.pages["/sitemap.xml"] = file(gzip.compress(f"{site.origin}/orphan".encode()), "application/gzip")
    feed = site.folder / "pages.json"
    result = site.crawl("sitemap", "-O", feed, timeout=3, retries=0)
    assert result.listed == {"/", "/gzip", "/br", "/after-gzip", "/after-br", "/odd-header", "/orphan"}
    records = json.loads(feed.read_text())
    assert {each["url"].removeprefix(site.origin): each["outcome"] for each in records if not each["listed"]} == {
        "/huge": "too-large",
        "/garbled": "network-error",
        "/drip": "timeout",
        "/film": "not-a-page",
        "/odd-noindex": "noindex",
    }
    assert site.requested.count("/odd-header") == 1


@pytest.mark.skipif(not Path("/proc/net/tcp").exists(), reason="needs Linux's /proc")
def test_nothing_listens_on_a_port(site):
    sockets, listening = set(), set()

    def look(visit):
        for descriptor in Path(f"/proc/{process.pid}/fd").iterdir():
            with suppress(FileNotFoundError):
                sockets.add(str(descriptor.readlink()))
        rows = [line.split() for table in Path("/proc/net").glob("tcp*") for line in table.read_text().splitlines()]
        listening.update(f"socket:[{row[9]}]" for row in rows if row[3] == "0A")
        return html()

    site.pages = {"/": html("/look"), "/look": look}
    process = site.start()
    site.finish(process).ok()
    assert listening and any(name.startswith("socket:") for name in sockets)
    assert not sockets & listening
