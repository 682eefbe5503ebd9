"""Servers that curl and browsers read, however oddly they behave."""

import asyncio
import gzip
import socket
import ssl
import subprocess
import threading
import zlib
from contextlib import closing, contextmanager, suppress

import pytest
import trustme

from sitemapcrawl.download import client
from sitemapcrawl.download.blocking import read_file
from sitemapcrawl.download.client import ConnectionOptions
from sitemapcrawl.download.hosts import HostGuard
from sitemapcrawl.download.reply import AuxiliaryRequest
from sitemapcrawl.errors import JobError
from tests.website import Website, file

BODY = b"<p>the page</p>" * 50


def get(url, guard=None):
    return read_file(AuxiliaryRequest(url), ConnectionOptions(10, guard=guard))


@contextmanager
def raw_server(response, tls=None):
    """Sends these bytes and closes the socket, with no close_notify."""

    def serve():
        with suppress(OSError):
            while connection := listener.accept()[0]:
                with tls.wrap_socket(connection, server_side=True) if tls else connection as stream:
                    stream.recv(65536)
                    stream.sendall(response)

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=serve, daemon=True).start()
        yield f"{'https' if tls else 'http'}://127.0.0.1:{listener.getsockname()[1]}/"


@pytest.fixture
def trust(monkeypatch):
    def trust_file(path):
        monkeypatch.setenv("SSL_CERT_FILE", str(path))
        client._tls_options.cache_clear()

    yield trust_file
    client._tls_options.cache_clear()


@pytest.fixture
def tls(tmp_path, trust):
    authority, context = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1", "site.test").configure_cert(context)
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    trust(tmp_path / "ca.pem")
    return context


@pytest.mark.parametrize(
    ("headers", "body"),
    [
        (b"Content-Encoding: x-gzip", gzip.compress(BODY)),
        (b"Content-Encoding: GZIP", gzip.compress(BODY)),
        (b"Content-Encoding: deflate", zlib.compress(BODY)),
        (b"Content-Encoding: deflate", zlib.compress(BODY, wbits=-15)),
        (b"Content-Encoding: UTF-8", BODY),
        (b"\r\n".join(b"Set-Cookie: c%d=1" % number for number in range(150)), BODY),
        (b"X-Folded: a\r\n  b\r\nX-Spaced : c\r\nX-Latin: \xe9", BODY),
    ],
    ids=["x-gzip", "GZIP", "deflate", "raw deflate", "a charset as coding", "many headers", "odd headers"],
)
def test_odd_responses(headers, body):
    with raw_server(
        b"HTTP/1.1 103 Early Hints\r\nX-Early: 1\r\n\r\nHTTP/1.1 200\r\n%s\r\n\r\n%s" % (headers, body)
    ) as url:
        reply = get(url)
    assert reply.body == BODY and "x-early" not in reply.headers


def test_a_body_may_end_without_close_notify_but_not_short_of_its_length(tls):
    with raw_server(b"HTTP/1.0 200 OK\r\n\r\n" + BODY, tls) as url:
        assert get(url).body == BODY
    with raw_server(b"HTTP/1.0 200 OK\r\nContent-Length: 9999\r\n\r\n" + BODY, tls) as url, pytest.raises(JobError):
        get(url)


def test_tls_1_2_with_only_cbc_suites(tls):
    tls.maximum_version = ssl.TLSVersion.TLSv1_2
    tls.set_ciphers("ECDHE-ECDSA-AES128-SHA")
    with raw_server(b"HTTP/1.1 200 OK\r\nContent-Length: 2\r\n\r\nok", tls) as url:
        assert get(url).body == b"ok"


def test_a_trusted_self_signed_ca_certificate_may_be_the_servers_own(tmp_path, trust):
    request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=site -addext subjectAltName=IP:127.0.0.1"
    subprocess.run(["openssl", *request.split(), "-keyout", "key", "-out", "cert"], cwd=tmp_path, check=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(tmp_path / "cert", tmp_path / "key")
    trust(tmp_path / "cert")
    with raw_server(b"HTTP/1.1 200 OK\r\nContent-Length: 2\r\n\r\nok", context) as url:
        assert get(url).body == b"ok"


def test_a_host_is_connected_to_at_the_ip_address_that_was_checked(tmp_path, tls):
    """The names exist only in the resolver's table."""

    async def resolver(host):
        return ["93.184.216.34" if host == "public.test" else "127.0.0.1"]

    with closing(Website(tmp_path / "site", tls)) as site:
        site.pages = {"/": file("here")}
        url = site.origin.replace("127.0.0.1", "site.test") + "/"
        with pytest.raises(JobError, match="a loopback address"):
            get(url, HostGuard("public.test", resolver=resolver))
        assert not site.visits
        assert get(url, HostGuard("site.test", resolver=resolver)).body == b"here"


def test_https_goes_through_a_proxys_tunnel(tmp_path, tls, monkeypatch):
    asked = []

    async def tunnel(reader, writer):
        asked.append(await reader.readuntil(b"\r\n\r\n"))
        site_reader, site_writer = await asyncio.open_connection("127.0.0.1", int(site.origin.rpartition(":")[2]))
        writer.write(b"HTTP/1.1 200 Connected\r\nX-Proxy: 1\r\n\r\n")

        async def copy(source, sink):
            while data := await source.read(65536):
                sink.write(data)
            sink.close()

        await asyncio.gather(copy(reader, site_writer), copy(site_reader, writer))

    async def fetch():
        async with await asyncio.start_server(tunnel, "127.0.0.1", 0) as proxy:
            monkeypatch.setenv("https_proxy", f"http://ann:sesame@127.0.0.1:{proxy.sockets[0].getsockname()[1]}")
            return await asyncio.to_thread(get, site.origin + "/")

    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.delenv(name, raising=False)
    with closing(Website(tmp_path / "site", tls)) as site:
        site.pages = {"/": file("here")}
        reply = asyncio.run(fetch())
    assert reply.body == b"here" and "x-proxy" not in reply.headers
    assert b"Proxy-Authorization: Basic" in asked[0] and "Proxy-Authorization" not in site.visits[0].headers


def test_large_responses_take_turns_within_the_budget(site, monkeypatch):
    monkeypatch.setattr("sitemapcrawl.download.budget.MAX_BYTES_IN_FLIGHT", 4 << 20)
    site.pages["/"], held = file(b"x" * (3 << 20)), []

    async def fetch_all():
        http, transfers = client.HttpClient(), []

        def note(data):
            held.append(sum(len(piece) for each in transfers for piece in each._pieces))

        def begin():
            transfers.append(client.Transfer(lambda _: 1 << 30, note))
            return transfers[-1]

        sends = (http.send("GET", site.origin + "/", [], None, ConnectionOptions(30), begin) for _ in range(6))
        try:
            return await asyncio.gather(*sends)
        finally:
            await http.close()

    assert [len(each.body) for each in asyncio.run(fetch_all())] == [3 << 20] * 6
    assert max(held) < 13 << 20
