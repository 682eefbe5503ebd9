"""Thirty nights of a large site that sends no validators, with a simulated clock."""

import asyncio
import random
import re
import threading
import time
from pathlib import Path
from types import SimpleNamespace

from benchmarks.measure import expect, lastmods, row
from sitemapcrawl.web.dates import DAY, w3c
from tests.clock import generate
from tests.settle.sites import prose

PAGES, NIGHTS, CHANGES, PERIOD = 100_000, 30, 200, 14
SECTIONS, ON_A_LIST = 100, 50


class Magazine:
    """Sections with paginated lists, newest first, and a feed that announces half of the edits."""

    def __init__(self) -> None:
        self.posts = PAGES - 1 - PAGES // ON_A_LIST
        self.edited: dict[int, int] = {}  # by post: the night
        self.announced: dict[int, str] = {}
        self.origin, self.requests = "", 0

    def markup(self, path: str) -> str | None:
        if path == "/":
            feed = '<link rel="alternate" type="application/rss+xml" href="/feed">'
            return _page("Home", prose("home"), [f"/section-{number}/" for number in range(SECTIONS)], feed)
        if path == "/feed":
            items = (
                f"<item><link>{self.origin}/post/{n}</link><pubDate>{at}</pubDate></item>"
                for n, at in self.announced.items()
            )
            return f'<rss version="2.0"><channel>{"".join(items)}</channel></rss>'
        if found := re.fullmatch(r"/section-(\d+)/(?:page/(\d+)/)?", path):
            posts, number = range(int(found[1]), self.posts, SECTIONS)[::-1], int(found[2] or 1)
            links = [f"/post/{post}" for post in posts[(number - 1) * ON_A_LIST : number * ON_A_LIST]]
            links += [f"/section-{found[1]}/page/{number + 1}/"] * (number * ON_A_LIST < len(posts))
            return _page(f"Section {found[1]}, page {number}", "", links)
        if (found := re.fullmatch(r"/post/(\d+)", path)) and (number := int(found[1])) < self.posts:
            return _page(prose(number, 20), prose((number, self.edited.get(number))), ["/"])
        return None

    async def serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        while line := await reader.readline():
            await reader.readuntil(b"\r\n\r\n")
            self.requests += 1
            body = (self.markup(line.split()[1].decode()) or "").encode()
            head = b"HTTP/1.1 %d -\r\nContent-Type: text/html\r\nContent-Length: %d\r\n\r\n"
            writer.write(head % (200 if body else 404, len(body)) + body)


def _page(title: str, text: str, links: list[str], head: str = "") -> str:
    items = "".join(f'<li><a href="{link}">{prose(link, 20)}</a>' for link in links)
    return f"<title>{title}</title>{head}<h1>{title}</h1><div class=text>{text}</div><ul class=items>{items}</ul>"


def nights(work: Path) -> None:
    """100,000 pages, with 200 additions and 200 edits a night, and recheck_after=14d."""
    magazine, chance, loop = Magazine(), random.Random(0), asyncio.new_event_loop()
    server = loop.run_until_complete(asyncio.start_server(magazine.serve, "127.0.0.1", 0))
    threading.Thread(target=loop.run_forever, daemon=True).start()
    origin = magazine.origin = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}"
    site = SimpleNamespace(origin=origin, folder=work, out=work / "out", state=work / "state", clock_ahead=0)
    waiting: dict[int, int] = {}  # by post: the night of the first edit that is yet to be published
    loads, longest, dates = [], 0, {}
    for night in range(NIGHTS + 1):
        site.clock_ahead, magazine.requests = night * DAY, 0
        old, edits = magazine.posts, chance.sample(range(magazine.posts), CHANGES) if night else []
        magazine.posts += CHANGES * bool(night)
        magazine.edited |= dict.fromkeys(edits, night)
        magazine.announced = dict.fromkeys(edits[::2], w3c(time.time() + site.clock_ahead - 3600))
        waiting = dict.fromkeys(edits, night) | waiting
        generate(site, "--recheck-after", f"{PERIOD}d", "--concurrency", 32).ok()
        loads.append(magazine.requests)
        before, dates = dates, {url.rpartition("/")[2]: date for url, date in lastmods(work).items() if "/post/" in url}
        expect(len(dates), magazine.posts, "posts listed")
        moved = {int(post) for post, date in before.items() if dates[post] != date}
        expect(moved - waiting.keys(), set(), "dates that moved without an edit")
        expect(magazine.announced.keys() - moved, set(), "announced edits that were not published")
        expect([post for post in range(old, magazine.posts) if not dates[str(post)]], [], "new posts without a date")
        longest = max([longest, *(night - since for since in waiting.values())])
        waiting = {post: since for post, since in waiting.items() if post not in moved}
        row(f"night {night}", f"{loads[-1]:,} requests", f"{longest} days at most")
    row(
        "requests of a later night, of the first's",
        f"{min(loads[1:]) / loads[0]:.1%} to {max(loads[1:]) / loads[0]:.1%}",
    )
    row("longest wait of an edit that was not announced", f"{longest} days")
