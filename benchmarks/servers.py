"""The servers that the benchmarks crawl, all on loopback."""

import asyncio
import multiprocessing
import os
import socket
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import uvloop

from benchmarks import shop
from tests.website import free_port, words_of

BUILT = 1_700_000_000  # the shop's Last-Modified


def write_page(root: Path, number: int, size: int, modified: int = BUILT, **variant) -> None:
    path = root / (shop.path(number)[1:] or "index.html")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(shop.page(number, size, **variant))
    os.utime(path, (modified, modified))


def write_shop(root: Path, size: int, **variant) -> Path:
    for number in range(size):
        write_page(root, number, size, **variant)
    return root


def _wait_for(port: int) -> None:
    for _ in range(200):
        try:
            return socket.create_connection(("127.0.0.1", port)).close()
        except OSError:
            time.sleep(0.05)
    raise TimeoutError(f"nothing listens on port {port}")


@contextmanager
def nginx(root: Path, work: Path, *, log: Path | None = None, more: str = "", tls: bool = False) -> Iterator[str]:
    port = free_port()
    config = work / f"nginx-{port}.conf"
    temporary = " ".join(f"{kind}_temp_path {work};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    config.write_text(f"""
        daemon off; master_process off; pid {work}/nginx-{port}.pid; events {{}}
        http {{
            {temporary} sendfile on; keepalive_requests 1000000; default_type application/octet-stream;
            types {{ text/html html; }} log_format size $bytes_sent;
            access_log {f"{log} size" if log else "off"};
            server {{ listen 127.0.0.1:{port} {"ssl" * tls}; root {root}; {more} }}
        }}""")
    with subprocess.Popen(["nginx", "-e", os.devnull, "-c", config]) as process:
        try:
            _wait_for(port)
            yield f"{'https' if tls else 'http'}://127.0.0.1:{port}/"
        finally:
            process.terminate()


class _ShopProtocol(asyncio.Protocol):
    def __init__(self, size: int, latency: float, sitemaps: Path | None) -> None:
        self.size, self.latency, self.sitemaps, self.received = size, latency, sitemaps, b""

    def connection_made(self, transport) -> None:
        self.transport = transport

    def data_received(self, data: bytes) -> None:
        *requests, self.received = (self.received + data).split(b"\r\n\r\n")
        for request in requests:
            if self.latency:
                due = asyncio.get_running_loop().time() + self.latency
                asyncio.get_running_loop().call_at(due, self.transport.write, self.response(request))
            else:
                self.transport.write(self.response(request))

    def response(self, request: bytes) -> bytes:
        address = request.split(b" ", 2)[1].decode()
        number = shop.number_of(address)
        if number == self.size - 1:
            body = shop.page(number, self.size, edition=words_of(str(time.time())))
        elif number is not None and number < self.size:
            if b"\r\nif-none-match:" in request.lower():
                return b"HTTP/1.1 304 Not Modified\r\n\r\n"
            body = shop.page(number, self.size)
        else:
            file = self.sitemaps and self.sitemaps / Path(address).name
            body = file.read_bytes() if file and file.is_file() else b""
        head = b'HTTP/1.1 %s\r\nContent-Type: %s\r\nETag: "1"\r\nContent-Length: %d\r\n\r\n'
        kind = b"application/xml" if number is None else b"text/html"
        return head % (b"200 OK" if body else b"404 Not Found", kind, len(body)) + body


def _serve_shop(port: int, *how) -> None:
    async def serve() -> None:
        server = await asyncio.get_running_loop().create_server(lambda: _ShopProtocol(*how), "127.0.0.1", port)
        await server.serve_forever()

    uvloop.run(serve())


@contextmanager
def generated_shop(size: int, latency: float = 0, sitemaps: Path | None = None) -> Iterator[str]:
    """Makes each page when it is asked for, so it needs no disk. The last page alone is edited each time."""
    port = free_port()
    process = multiprocessing.Process(target=_serve_shop, args=(port, size, latency, sitemaps), daemon=True)
    process.start()
    try:
        _wait_for(port)
        yield f"http://127.0.0.1:{port}/"
    finally:
        process.kill()
