"""Running a page in Chromium.

The browser is cut off from the network. The crawler fetches all that it asks for, so the pace, robots.txt, the
private-address guard and the limit on where credentials go hold without being written again.
"""

import asyncio
import os
import shutil
import time
from collections.abc import Coroutine
from contextlib import suppress
from dataclasses import dataclass
from importlib.resources import files
from typing import Any, Self

from sitemapcrawl.content.document import Document
from sitemapcrawl.crawl.reading import document_of
from sitemapcrawl.crawl.run import Run
from sitemapcrawl.download.reply import Fetch, Reply
from sitemapcrawl.errors import JobError
from sitemapcrawl.outcomes import Outcome
from sitemapcrawl.rendering.resources import Resources
from sitemapcrawl.rendering.tab import Rendered, Tab
from sitemapcrawl.web.urls import split_origin

try:
    from playwright import async_api as playwright
except ImportError:
    raise JobError("`render` needs an extra. In the checkout: pip install '.[render]'") from None

TABS = 4
USES_OF_A_WINDOW = 200  # against leaks
RESTLESS_AFTER = 1.5  # seconds: a page that polls or animates is never quiet
VIEWPORT: playwright.ViewportSize = {"width": 1280, "height": 1600}
_NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
_ARGUMENTS = [
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--no-proxy-server",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--disable-quic",
    "--disable-gpu",
]


def find_chromium(given: str | None) -> str:
    found = next(filter(None, map(shutil.which, [given] if given else _NAMES)), None)
    if found is None:
        trouble = f"{given} is no program" if given else "none is on PATH"
        raise JobError(f"`render` needs Chromium: {trouble}. Set `chromium` to its path.")
    return found


@dataclass
class _Window:
    """A browser context with its one page. It shows one URL after another, which saves most of the cost of each."""

    page: playwright.Page
    devtools: playwright.CDPSession
    tab: Tab | None = None
    uses: int = 0

    async def serve(self, route: playwright.Route) -> None:
        with suppress(playwright.Error):  # the page has been closed meanwhile
            await (self.tab.serve(route) if self.tab else route.abort())

    async def forget(self, origin: str) -> None:
        """No cookie or storage passes to the next page."""
        self.tab = None
        await asyncio.gather(
            self.page.evaluate("__sitemapcrawl.freeze()"),
            self.devtools.send("Network.clearBrowserCookies"),
            self.devtools.send(
                "Storage.clearDataForOrigin", {"origin": origin, "storageTypes": "indexeddb,cache_storage"}
            ),
        )


class Browser:
    def __init__(self, run: Run, fetch: Fetch, driver: playwright.Playwright) -> None:
        self._run, self._resources, self._driver = run, Resources(run, fetch), driver
        self._browser: playwright.Browser | None = None
        self._launching = asyncio.Lock()
        self._tabs = asyncio.Semaphore(TABS)
        self._free: list[_Window] = []
        self._renderings: set[asyncio.Task[Rendered]] = set()
        self._is_stopped = False

    @classmethod
    async def start(cls, run: Run, fetch: Fetch) -> Self:
        find_chromium(run.options.chromium)
        self = cls(run, fetch, await playwright.async_playwright().start())
        try:
            await self._running_browser()
        except playwright.Error as error:
            await self.close()
            raise JobError(f"Cannot start Chromium: {error.message.splitlines()[0]}") from None
        return self

    async def _running_browser(self) -> playwright.Browser:
        """One that has crashed is started again."""
        async with self._launching:
            if self._browser is None or not self._browser.is_connected():
                self._browser = await self._driver.chromium.launch(
                    executable_path=find_chromium(self._run.options.chromium),
                    chromium_sandbox=os.name == "nt" or os.geteuid() != 0,  # Chromium has no sandbox as root
                    handle_sigint=False,
                    args=_ARGUMENTS,
                )
            return self._browser

    async def _window(self) -> _Window:
        browser = await self._running_browser()
        while self._free:
            if not (window := self._free.pop()).page.is_closed():
                return window
        context = await browser.new_context(service_workers="block", accept_downloads=False, viewport=VIEWPORT)
        await context.add_init_script(files(__package__).joinpath("watch.js").read_text())
        window = _Window(page := await context.new_page(), await context.new_cdp_session(page))
        await page.route("**", window.serve)
        return window

    def wants(self, document: Document | None) -> bool:
        return document is not None and (document.is_shell or self._run.options.render == "all")

    async def render_if_wanted(self, reply: Reply) -> Reply:
        """For a page outside the queue."""
        document = document_of(self._run.config, reply)
        rendered = await self.render(reply, document) if document and self.wants(document) else None
        return rendered[0] if rendered else reply

    async def render(self, reply: Reply, served: Document) -> Rendered | None:
        """None if the run stops first: a page that was cut off has no result, and is fetched again on resuming."""
        if self._is_stopped:
            return None
        rendering = asyncio.create_task(self._render(Tab(reply, served, self._resources), reply.url))
        self._renderings.add(rendering)
        await asyncio.wait([rendering])
        self._renderings.remove(rendering)
        return None if rendering.cancelled() else rendering.result()

    async def _render(self, tab: Tab, url: str) -> Rendered:
        # Crawl-delay holds for its scripts too, so the time allowed grows with it.
        options, patience, window = self._run.options, 50 * TABS * self._run.live.pace.gap, None
        pause = options.render_wait if isinstance(options.render_wait, float) else 0
        async with self._tabs:
            try:
                async with asyncio.timeout(options.timeout + patience + pause):
                    window = await self._window()
                    window.tab, window.uses = tab, window.uses + 1
                    await window.page.goto(url, wait_until="commit", timeout=0)
                    await asyncio.sleep(pause)
                    rendered = await _unless_it_leaves(tab, self._when_drawn(window.page, tab, patience))
                    if rendered[1] and window.uses < USES_OF_A_WINDOW:
                        await window.forget(split_origin(url)[0])
                        self._free.append(window)
                        window = None
                    return rendered
            except TimeoutError:
                return Reply(url, Outcome.UNREADABLE, "it did not render within `timeout`"), None
            except playwright.Error as error:
                return tab.departure() or Reply(url, Outcome.UNREADABLE, error.message.splitlines()[0]), None
            finally:
                if window and not self._is_stopped:
                    with suppress(playwright.Error):
                        await window.page.context.close()

    async def _when_drawn(self, page: playwright.Page, tab: Tab, patience: float) -> Rendered:
        """Reads the page once it has content and nothing is pending. A restless one is taken when its links stay."""
        options, began = self._run.options, time.monotonic()
        allowed = options.timeout * 2 / 3 + patience
        selector = options.render_wait if isinstance(options.render_wait, str) else None
        within, last_links = allowed / 2 if selector else RESTLESS_AFTER, None
        while True:
            seen = await page.evaluate(
                "how => __sitemapcrawl.read(how)", {"within": within * 1000, "selector": selector}
            )
            if departure := tab.departure(seen["url"]):
                return departure, None
            reply, document = tab.result(seen["html"])
            is_late = time.monotonic() - began > allowed
            if document is None:
                return reply, None
            is_steady = not seen["isQuiet"] and tab.longest_wait < RESTLESS_AFTER / 2 and document.links == last_links
            if not document.is_shell and ((seen["isQuiet"] and not tab.longest_wait) or is_steady or is_late):
                return reply, document
            if is_late or (tab.failure and seen["isQuiet"]):
                return tab.undrawn(), None
            within, last_links, selector = RESTLESS_AFTER, document.links, None
            await asyncio.sleep(0.1)

    def stop(self) -> None:
        self._is_stopped = True
        for rendering in self._renderings:
            rendering.cancel()

    async def close(self) -> None:
        with suppress(Exception):  # Ctrl-C in a terminal may have ended the browser's driver already
            async with asyncio.timeout(10):
                if self._browser:
                    await self._browser.close()
                await self._driver.stop()


async def _unless_it_leaves(tab: Tab, reading: Coroutine[Any, Any, Rendered]) -> Rendered:
    read, left = asyncio.ensure_future(reading), asyncio.ensure_future(tab.has_left.wait())
    try:
        await asyncio.wait([read, left], return_when=asyncio.FIRST_COMPLETED)
        return read.result() if read.done() else (tab.departure() or (await read)[0], None)
    finally:
        read.cancel()
        left.cancel()
