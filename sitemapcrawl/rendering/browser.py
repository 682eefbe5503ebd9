"""Running a page in Chromium.

The browser is cut off from the network. The crawler fetches all that it asks for, so the pace, robots.txt, the
private-address guard and the limit on where credentials go hold without being written again.
"""

import asyncio
import os
import shutil
from contextlib import suppress
from typing import Self

from sitemapcrawl.content.document import Document
from sitemapcrawl.crawl.run import Run
from sitemapcrawl.download.reply import Fetch, Reply
from sitemapcrawl.errors import JobError
from sitemapcrawl.outcomes import Outcome
from sitemapcrawl.rendering.resources import Rendered, Resources, Tab

try:
    from playwright import async_api as playwright
except ImportError:
    raise JobError("`render` needs an extra. In the checkout: pip install '.[render]'") from None

TABS = 4
QUIET_WITHIN = 10.0  # a page that polls is never quiet, and is then taken as it stands
_NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
_NO_NETWORK = [
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--no-proxy-server",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--disable-quic",
]


def find_chromium(given: str | None) -> str:
    found = next(filter(None, map(shutil.which, [given] if given else _NAMES)), None)
    if found is None:
        trouble = f"{given} is no program" if given else "none is on PATH"
        raise JobError(f"`render` needs Chromium: {trouble}. Set `chromium` to its path.")
    return found


class Browser:
    def __init__(self, run: Run, fetch: Fetch, driver: playwright.Playwright) -> None:
        self._run, self._resources, self._driver = run, Resources(run, fetch), driver
        self._browser: playwright.Browser | None = None
        self._launching = asyncio.Lock()
        self._tabs = asyncio.Semaphore(TABS)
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
                    args=_NO_NETWORK,
                )
            return self._browser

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
        patience, context = 50 * TABS * self._run.live.pace.gap, None
        async with self._tabs:
            try:
                async with asyncio.timeout(self._run.options.timeout + patience):
                    # A context of its own, so that no cookie or storage passes to the next page.
                    browser = await self._running_browser()
                    context = await browser.new_context(service_workers="block", accept_downloads=False)
                    await tab.attach(page := await context.new_page())
                    await page.goto(url, wait_until="commit", timeout=0)
                    return await self._when_quiet(page, tab, patience)
            except TimeoutError:
                return Reply(url, Outcome.UNREADABLE, "it did not render within `timeout`"), None
            except playwright.Error as error:
                return tab.departure() or Reply(url, Outcome.UNREADABLE, error.message.splitlines()[0]), None
            finally:
                if context and not self._is_stopped:
                    with suppress(playwright.Error):
                        await context.close()

    async def _when_quiet(self, page: playwright.Page, tab: Tab, patience: float) -> Rendered:
        seconds = min(QUIET_WITHIN, self._run.options.timeout / 2) + patience
        quiet = asyncio.ensure_future(page.wait_for_load_state("networkidle", timeout=seconds * 1000))
        left = asyncio.ensure_future(tab.has_left.wait())
        try:
            await asyncio.wait([quiet, left], return_when=asyncio.FIRST_COMPLETED)
        finally:
            left.cancel()
            if not quiet.cancel():
                try:
                    quiet.result()
                except playwright.TimeoutError:
                    tab.give_up(seconds)
        departure = tab.departure(page.url)
        return (departure, None) if departure else tab.result(await page.content())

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
