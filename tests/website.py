"""A web site on loopback that a test builds in a few lines, and the product run against it as a user would."""

import gzip
import os
import socket
import subprocess
import sys
import threading
import time
from dataclasses import dataclass, field
from hashlib import md5, sha512
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from lxml import etree

ROOT = Path(__file__).parent.parent
LETTERS = str.maketrans("0123456789", "ghij kmn p")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def words_of(path):
    return sha512(path.encode()).hexdigest().translate(LETTERS)


@dataclass
class Resource:
    """With no body, it is an HTML page with these links, whose text is particular to its path unless given."""

    links: tuple = ()
    text: str | None = None
    head: str = ""
    body: str | bytes | None = None
    status: int = 200
    type: str = "text/html; charset=utf-8"
    headers: dict = field(default_factory=dict)
    delay: float = 0
    etag: bool = False
    fault: str | None = None  # "reset", "cut" or "drip"

    def content(self, path):
        if self.body is not None:
            return self.body.encode() if isinstance(self.body, str) else self.body
        text = words_of(path) if self.text is None else self.text
        menu = "".join(f'<a href="{link}">more</a>' for link in self.links)
        return f"<html><head><title>Title</title>{self.head}</head><main>{text}</main><nav>{menu}</nav>".encode()


def html(*links, **more):
    return Resource(links, **more)


def status(code, **headers):
    return Resource(body="", status=code, headers={name.replace("_", "-"): value for name, value in headers.items()})


def moved(target, code=301, **headers):
    return status(code, Location=target, **headers)


def file(body, type="text/plain", **more):
    return Resource(body=body, type=type, **more)


@dataclass
class Visit:
    method: str
    path: str
    headers: object
    body: bytes
    time: float
    status: int = 0


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        site = self.server.website
        sent = self.rfile.read(int(self.headers["Content-Length"] or 0))
        site.visits.append(visit := Visit(self.command, self.path, self.headers, sent, time.monotonic()))
        resource = site.pages.get(self.path, site.otherwise)
        resource = (resource(visit) if callable(resource) else resource) or status(404)
        time.sleep(resource.delay)
        if resource.fault == "reset":
            self.close_connection = True
            return
        content = resource.content(self.path)
        headers = {"Content-Type": resource.type, "Content-Length": len(content), **resource.headers}
        visit.status = resource.status
        if resource.etag:
            headers["ETag"] = f'"{md5(content).hexdigest()}"'
            if self.headers["If-None-Match"] == headers["ETag"]:
                visit.status, content = 304, b""
        self.send_response(visit.status)
        for name, value in headers.items():
            for each in value if isinstance(value, list) else [value]:
                self.send_header(name, str(each).encode().decode("latin-1"))
        self.end_headers()
        self._send(content, resource.fault)

    do_POST = do_PUT = do_GET

    def _send(self, content, fault):
        self.close_connection |= fault is not None
        if fault == "drip":
            for at in range(min(len(content), 100)):
                self.wfile.write(content[at : at + 1])
                time.sleep(0.2)
        else:
            self.wfile.write(content[: len(content) // 2] if fault == "cut" else content)

    def date_time_string(self, timestamp=None):
        return super().date_time_string(time.time() + self.server.website.clock_ahead)

    def log_message(self, *_):
        pass


class _Server(ThreadingHTTPServer):
    request_queue_size = 200

    def handle_error(self, *arguments):
        if not isinstance(sys.exception(), OSError):  # the crawler hangs up on what it does not want
            super().handle_error(*arguments)


@dataclass
class Result:
    code: int
    output: str
    site: "Website"

    def ok(self):
        assert self.code == 0 and "Traceback" not in self.output, self.output
        return self

    def refused(self, *words):
        assert self.code != 0 and "Traceback" not in self.output, self.output
        assert all(word in self.output for word in words), self.output
        return self

    @property
    def entries(self):
        """The `url` elements in `out`, by path."""
        self.ok()
        index = self.site.xml("sitemap.xml")
        shards = [self.site.xml(loc.text.rpartition("/")[2]) for loc in index.iterfind("{*}sitemap/{*}loc")]
        urls = [url for root in shards or [index] for url in root]
        by_path = {url.findtext("{*}loc").removeprefix(self.site.origin): url for url in urls}
        assert len(by_path) == len(urls)
        return by_path

    @property
    def listed(self):
        return set(self.entries)

    def tag(self, name):
        return {path: url.findtext("{*}" + name) for path, url in self.entries.items()}


class Website:
    """`pages[path]` and `otherwise` hold a Resource, or a function from a Visit to one."""

    def __init__(self, folder, tls_context=None):
        folder.mkdir(parents=True)
        self.folder, self.out, self.state = folder, folder / "out", folder / "state"
        self.pages, self.otherwise, self.visits = {}, None, []
        self.clock_ahead = 0
        self.environment = {**os.environ, "XDG_STATE_HOME": str(folder / "home")}
        self._server = _Server(("127.0.0.1", 0), _Handler)
        self._server.website = self
        if tls_context:
            self._server.socket = tls_context.wrap_socket(self._server.socket, server_side=True)
        self.origin = self.served_at = f"{'https' if tls_context else 'http'}://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=[0.02], daemon=True).start()

    def close(self):
        self._server.shutdown()
        self._server.server_close()

    def tree(self, size, branches=10, **more):
        """Builds a site of this many pages, and gives their paths."""
        paths = ["/", *(f"/n/{number}" for number in range(1, size))]
        for number, path in enumerate(paths):
            self.pages[path] = html(*paths[number * branches + 1 : (number + 1) * branches + 1], **more)
        return set(paths)

    @property
    def requested(self):
        return [visit.path for visit in self.visits]

    @property
    def files(self):
        return {path.name: path.read_bytes() for path in self.out.glob("*")}

    def xml(self, name):
        data = (self.out / name).read_bytes()
        return etree.fromstring(gzip.decompress(data) if name.endswith(".gz") else data)

    def start(self, spider="sitemap", *words, **options):
        """`scrapy crawl`, not waited for. An option given as None is left out."""
        options = {"url": self.origin, "out": self.out, "state": self.state, **options}
        arguments = [f"-a{name}={value}" for name, value in options.items() if value is not None]
        return self._launch(["scrapy", "crawl", spider, *arguments, *words], ROOT)

    def crawl(self, spider="sitemap", *words, **options):
        return self.finish(self.start(spider, *words, **options))

    def scrapy(self, *words):
        return self.finish(self._launch(["scrapy", *words], ROOT))

    def command(self, *words):
        """The `sitemapcrawl` command, outside the project's folder."""
        return self.finish(self._launch(["sitemapcrawl", *words], self.folder))

    def finish(self, process):
        try:
            output = process.communicate(timeout=100)[0]
        finally:
            process.kill()
        return Result(process.returncode, output, self)

    def wait_for_visits(self, count, process):
        deadline = time.monotonic() + 60
        while len(self.visits) < count and process.poll() is None:
            assert time.monotonic() < deadline
            time.sleep(0.005)

    def _launch(self, words, folder):
        self.visits = []
        command = [sys.executable, "-m", *map(str, words)]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        return subprocess.Popen(command, cwd=folder, env=self.environment, text=True, **pipes)
