"""Pages run in a real Chromium. Each crawl is dear, so each checks many things."""

import asyncio
import json
import os
import shutil
import signal
import socket
import time
from importlib.util import find_spec
from pathlib import Path

import pytest

from sitemapcrawl.download.redirects import follow_redirects
from sitemapcrawl.download.reply import AuxiliaryRequest, Reply
from tests.website import file, html, moved, status

SHOW = """
const show = (...links) => app.innerHTML = `<p>${location.pathname} ${'has much to say. '.repeat(20)}</p>`
    + links.map(link => `<a href="${link}">more</a>`).join('');
const load = (...how) => fetch(...how).then(answer => answer.json()).then(links => show(...links));
"""


def shell(code="", head=""):
    return file(f"<!doctype html>{head}<div id=app></div><script>{SHOW}{code}</script>", "text/html")


def script(code):
    return file(code, "text/javascript")


def data(*links, **more):
    return file(json.dumps(links), "application/json", **more)


def asked(website, path):
    return next(visit for visit in website.visits if visit.path == path)


@pytest.fixture
def extra(require):
    require(find_spec("playwright"), "The render extra")


@pytest.fixture
def chromium(require, extra):
    require(shutil.which("chromium"), "Chromium")


@pytest.fixture
def listener():
    """A port that shows even a connection on which nothing is said."""
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.setblocking(False)
        yield server


def test_auto_runs_shells_within_the_rules(chromium, site, elsewhere, listener):
    other, unreached = elsewhere.origin, f"127.0.0.1:{listener.getsockname()[1]}"
    elsewhere.pages = {
        "/robots.txt": file("User-agent: *\nDisallow: /closed"),
        "/library.js": script("var fromLibrary = '/by-library'"),
        "/landing": data("/by-redirect"),
    }
    shells = {
        "/bundle": shell(head="<script defer src=/app.js></script>"),
        "/library": shell("show(fromLibrary)", f"<script src={other}/library.js></script>"),
        "/post": shell("load('/api/search', {method: 'POST', body: 'q=été'})"),
        "/token": shell("load('/api/hop', {headers: {Authorization: 'Bearer own', 'X-Api-Key': 'own'}})"),
        "/forbidden": shell(
            f"show(); for (const url of ['/private/data', '/api/inward', '{other}/closed']) fetch(url)",
            "<script src=/private/app.js></script>",
        ),
        "/restless": shell("show('/by-restless'); setInterval(() => fetch('/api/poll'), 200)"),
        "/noisy": shell(f"""
            show(); new WebSocket('ws://{unreached}/'); open('http://{unreached}/popup');
            navigator.sendBeacon('http://{unreached}/beacon', 'x'); new Image().src = 'http://{unreached}/image';
            new EventSource('http://{unreached}/events');
            app.innerHTML += '<iframe src=http://{unreached}/frame></iframe><link rel=preconnect href=//{unreached}>'
        """),
    }
    leaving = {
        "/to-inside": shell("location = '/by-leaving'"),
        "/to-outside": shell(f"location.replace('{other}/page')"),
        "/to-blocked": shell("setTimeout(() => location = '/private/page', 50)"),
    }
    found = {"/by-bundle", "/by-library", "/by-post", "/by-redirect", "/by-restless", "/by-leaving"}
    site.pages = shells | leaving | dict.fromkeys(found, html())
    site.pages |= {
        "/robots.txt": file("User-agent: *\nDisallow: /private"),
        "/": html(*shells, *leaving, "/stalled", head="<script src=/unused.js></script>"),
        "/stalled": shell("load('/api/slow')"),
        "/app.js": script("load('/api/links')"),
        "/api/links": data("/by-bundle"),
        "/api/search": data("/by-post"),
        "/api/hop": moved(f"{other}/landing", 302),
        "/api/inward": moved("/private/target"),
        "/api/poll": data(),
        "/api/slow": data(delay=40),
    }
    result = site.crawl(render="auto", auth="me:secret", headers="X-Secret: secret", concurrency=8)

    assert result.listed == {"/", *shells, *found}
    assert "/unused.js" not in site.requested and "render=auto" not in result.output
    assert [path for path in site.requested if path.startswith("/private")] == []
    assert all(site.requested.count(path) == 1 for path in shells)
    assert (asked(site, "/api/search").method, asked(site, "/api/search").body) == ("POST", "q=été".encode())
    assert all(visit.headers["X-Secret"] and visit.headers["Authorization"] for visit in site.visits)
    assert asked(site, "/api/hop").headers["X-Api-Key"] == "own"
    assert sorted(elsewhere.requested) == ["/landing", "/library.js", "/robots.txt"]
    for visit in elsewhere.visits:
        assert not any(visit.headers[name] for name in ("Authorization", "X-Secret", "X-Api-Key"))
    with pytest.raises(BlockingIOError):
        listener.accept()


def test_a_shell_is_named_and_a_failing_api_unlists_nothing(chromium, site, elsewhere):
    shells = {
        "/": shell("load('/api/home')"),
        "/blank": shell("load('/api/data')"),
        "/remote": shell(f"load('{elsewhere.origin}/data')"),
        "/sorry": shell("load('/api/data').catch(() => app.innerHTML = 'Sorry! <meta name=robots content=noindex>')"),
        "/leaves": shell("load('/api/data').catch(() => location = '/')"),
    }
    site.pages = shells | {"/api/home": data(*shells), "/api/data": data("/leaf"), "/leaf": html()}
    elsewhere.pages = {"/data": data()}
    result = site.crawl()
    assert result.listed == {"/"} and "Set render=auto" in result.output

    assert site.crawl(render="auto").listed == {*shells, "/leaf"}
    before = site.files
    site.pages["/api/data"] = elsewhere.pages["/data"] = status(500)
    result = site.crawl(render="auto", retries=0, orphans="drop", force=True).ok()
    assert site.files == before and "seven days: 4 URLs" in result.output


def processes_with(mark):
    """The browsers that keep their profile in this folder."""
    found = []
    for process in Path("/proc").glob("[0-9]*"):
        try:
            if os.fsencode(mark) in (process / "cmdline").read_bytes():
                found.append(process.name)
        except OSError:  # it has just ended
            continue
    return found


def assert_browsers_end(mark):
    deadline = time.monotonic() + 20
    while processes_with(mark):
        assert time.monotonic() < deadline
        time.sleep(0.1)


def test_ctrl_c_loses_no_page_and_workers_render_all(chromium, require, site, tmp_path_factory):
    require(Path("/proc").is_dir(), "/proc")
    profiles = site.environment["TMPDIR"] = str(tmp_path_factory.mktemp("p"))
    pages = [f"/page/{letter}" for letter in "abcdefgh"]
    add_link = "fetch('/api').then(() => document.body.innerHTML += `<a href=${location.pathname}/more>more</a>`)"
    site.pages = dict.fromkeys(pages, html(head=f"<script>{add_link}</script>"))
    site.pages |= {"/": html(*pages), "/api": data(delay=30), **{f"{page}/more": html() for page in pages}}
    process = site.start(render="all", concurrency=8)
    while "/api" not in site.requested and process.poll() is None:
        site.wait_for_visits(len(site.visits) + 1, process)
    assert processes_with(profiles)
    process.send_signal(signal.SIGINT)
    result = site.finish(process).refused("the same command resumes")
    assert "ERROR" not in result.output and not site.files
    assert_browsers_end(profiles)

    site.pages["/api"] = data()
    result = site.crawl(render="all", concurrency=8, workers=2)
    assert result.listed == {"/", *pages, *(f"{page}/more" for page in pages)} and "Resumed" in result.output
    assert_browsers_end(profiles)


def test_a_missing_chromium_is_named_before_any_request(extra, site):
    site.crawl(render="auto", chromium=site.folder / "absent").refused("needs Chromium", "absent is no program")
    assert not site.visits


def test_a_missing_extra_is_named_before_any_request(site):
    (site.folder / "playwright.py").write_text("raise ImportError")
    site.environment["PYTHONPATH"] = str(site.folder)
    site.crawl(render="auto").refused(".[render]")
    assert not site.visits


@pytest.mark.parametrize(("code", "then"), [(302, ("GET", None)), (303, ("GET", None)), (307, ("POST", b"q"))])
@pytest.mark.parametrize(("target", "headers"), [("/b", {"accept", "authorization"}), ("//other.test/b", {"accept"})])
def test_what_a_request_keeps_across_a_redirect(code, then, target, headers):
    sent = []

    async def fetch(request):
        sent.append(request)
        return Reply.of(request.url, code if request.url.endswith("/a") else 200, {"location": [target]})

    request = AuxiliaryRequest("http://site.test/a", "POST", {"accept": "*/*", "authorization": "own"}, b"q")
    asyncio.run(follow_redirects(fetch, request))
    assert (sent[1].method, sent[1].body) == then and set(sent[1].headers) == headers


def test_a_page_is_read_when_it_has_drawn_and_the_apps_own_404_is_known(chromium, site):
    late = "app.innerHTML = '<nav><a href=/>Home</a></nav>Loading…'; setTimeout(() => show('/by-late'), 1200)"
    shadow = "show(); box.attachShadow({mode: 'closed'}).innerHTML = '<a href=/by-shadow>in</a>'"
    scrolled = "show(); onscroll = () => scrollY > 3000 && (box.innerHTML = '<a href=/by-scroll>far</a>')"
    stored = "show(...(localStorage.a || document.cookie ? ['/leaked'] : [])); localStorage.a = document.cookie = 'a=1'"
    box = "<div id=box style='height: 9000px'></div>"
    shells = {"/late": shell(late), "/shadow": shell(shadow, box), "/far": shell(scrolled, box)}
    shells |= {f"/stored/{letter}": shell(stored) for letter in "abcdefgh"}
    found = {"/by-late", "/by-shadow", "/by-scroll"}
    site.pages = shells | dict.fromkeys(found, html()) | {"/": html(*shells, "/gone", "/broken")}
    site.pages["/broken"] = shell("throw new Error('a bad bundle')")
    site.otherwise = shell("app.innerHTML = '<h1>Nothing here</h1>'")
    result = site.crawl(render="auto", timeout=9)
    assert result.listed == {"/", *shells, *found} and "/leaked" not in site.requested
    assert "1  soft-404" in result.output and "1  unreadable" in result.output


@pytest.mark.parametrize("wait", ["#more", "2.5s"])
def test_render_wait_waits_for_what_comes_after_the_page_has_settled(chromium, site, wait):
    site.pages = {
        "/": shell("show(); setTimeout(() => app.innerHTML += '<a id=more href=/a>a</a>', 1800)"),
        "/a": html(),
    }
    assert site.crawl(render="auto", render_wait=wait).listed == {"/", "/a"}
