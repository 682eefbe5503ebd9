"""Running a page in Chromium, through scrapy-playwright.

The browser is cut off from the network. All that it asks for is fetched by the crawler and handed to it, so the
pace, robots.txt, the address rule and the limit on where credentials go hold without being written again.
"""

import asyncio
import os
import shutil
from contextlib import suppress
from itertools import count

from scrapy import Request
from scrapy.crawler import Crawler

from sitemapcrawl.crawl.fetching import Fetch
from sitemapcrawl.crawl.reading import document_of
from sitemapcrawl.crawl.run import Run
from sitemapcrawl.download.answer import Answer
from sitemapcrawl.errors import JobError
from sitemapcrawl.outcomes import Outcome
from sitemapcrawl.rendering.resources import Resources, Tab

try:
    from playwright.async_api import Error as BrowserError
    from playwright.async_api import Page
    from playwright.async_api import TimeoutError as BrowserTimeout
    from scrapy_playwright.handler import ScrapyPlaywrightDownloadHandler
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
    def __init__(self, crawler: Crawler, run: Run, fetch: Fetch) -> None:
        self._run, self._resources = run, Resources(run, fetch)
        self._handler = ScrapyPlaywrightDownloadHandler(crawler)
        is_root = hasattr(os, "geteuid") and os.geteuid() == 0  # as whom Chromium has no sandbox
        self._handler.config.launch_options = {
            "executable_path": find_chromium(run.options.chromium),
            "chromium_sandbox": not is_root,
            "handle_sigint": False,
            **self._handler.config.launch_options,
            "args": _NO_NETWORK,
        }
        self._tabs = asyncio.Semaphore(TABS)
        self._numbers = count()
        self._renderings: set[asyncio.Task[Answer]] = set()
        self._is_stopped = False

    async def start(self) -> None:
        try:
            await self._handler._launch()  # it would do so when the engine starts, which is past
            await self._handler._maybe_launch_browser()
        except BrowserError as error:
            raise JobError(f"Cannot start Chromium: {error.message.splitlines()[0]}") from None

    def wants(self, answer: Answer) -> bool:
        document = None if answer.unchanged else document_of(self._run, answer)
        return document is not None and (document.is_shell or self._run.options.render == "all")

    async def render(self, answer: Answer) -> Answer | None:
        """None if the run stops first: a page that was cut off has no result, and is fetched again on resuming."""
        if self._is_stopped:
            return None
        rendering = asyncio.create_task(self._render(answer))
        self._renderings.add(rendering)
        await asyncio.wait([rendering])
        self._renderings.remove(rendering)
        return None if rendering.cancelled() else rendering.result()

    async def _render(self, answer: Answer) -> Answer:
        tab = Tab(answer, self._resources)
        # Crawl-delay holds for its scripts too, so the time allowed grows with it.
        patience = 50 * TABS * self._run.pace.gap
        request = Request(answer.url, meta={
            "playwright": True,
            "verbatim_url": True,
            "playwright_context": f"tab {next(self._numbers)}",  # no cookie or storage passes to the next page
            "playwright_context_kwargs": {"service_workers": "block", "accept_downloads": False},
            "playwright_include_page": True,
            "playwright_page_init_callback": tab.attach,
            "playwright_page_goto_kwargs": {"wait_until": "commit"},
        })  # fmt: skip
        async with self._tabs:
            try:
                async with asyncio.timeout(self._run.options.timeout + patience):
                    await self._handler.download_request(request)
                    return await self._when_quiet(request.meta["playwright_page"], tab, patience)
            except TimeoutError:
                return Answer.failure(answer.url, Outcome.UNREADABLE, "it did not render within `timeout`")
            except BrowserError as error:
                return tab.departure() or Answer.failure(answer.url, Outcome.UNREADABLE, error.message.splitlines()[0])
            finally:
                if not self._is_stopped and (page := request.meta.get("playwright_page")):
                    with suppress(BrowserError):
                        await page.context.close()

    async def _when_quiet(self, page: Page, tab: Tab, patience: float) -> Answer:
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
                except BrowserTimeout:
                    tab.give_up(seconds)
        return tab.departure(page.url) or tab.result(await page.content())

    def stop(self) -> None:
        self._is_stopped = True
        for rendering in self._renderings:
            rendering.cancel()

    async def close(self) -> None:
        with suppress(Exception):  # Ctrl-C in a terminal may have ended the browser's driver already
            await asyncio.wait_for(self._handler.close(), 10)
