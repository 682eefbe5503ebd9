"""Scrapy's downloader without its slots and queues, since the scheduler sets the pace for the whole run."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial

from scrapy import Request, signals
from scrapy.core.downloader.handlers import DownloadHandlers
from scrapy.core.downloader.middleware import DownloaderMiddlewareManager
from scrapy.http import Response
from scrapy.utils.python import global_object_name
from twisted.internet.defer import Deferred

from sitemapcrawl.component import Component, are_all_ours
from sitemapcrawl.download.http import HttpHandler

Download = Callable[[Request], Awaitable[Response | Request]]


class Downloader(Component):
    def setup(self) -> None:
        self.middleware = DownloaderMiddlewareManager.from_crawler(self.crawler)
        self.active: dict[Request, asyncio.Task[None]] = {}
        self._download: Download
        if self._has_only_our_parts:
            self._download = self._short_cut()
        else:
            handlers = DownloadHandlers(self.crawler)
            self._download = partial(self.middleware.download_async, handlers.download_request_async)

    @property
    def _has_only_our_parts(self) -> bool:
        handlers = set(self.crawler.settings.getwithbase("DOWNLOAD_HANDLERS").values())
        return handlers == {global_object_name(HttpHandler)} and are_all_ours(self.middleware.middlewares)

    def _short_cut(self) -> Download:
        before, after = (
            list(filter(None, self.middleware.methods[name])) for name in ("process_request", "process_response")
        )
        handler = HttpHandler(self.crawler)
        self.crawler.signals.connect(handler.close, signals.engine_stopped)

        async def download(request: Request) -> Response | Request:
            result: Response | Request
            for process in before:
                if result := process(request):
                    break
            else:
                result = await handler.download_request(request)
            for process in after:
                if isinstance(result := process(request, result), Request):
                    break
            return result

        return download

    def needs_backout(self) -> bool:
        return bool(self.active) and len(self.active) >= self.run.slots

    def fetch(self, request: Request) -> Deferred[Response | Request]:
        result: Deferred[Response | Request] = Deferred()
        self.active[request] = asyncio.create_task(self._fetch(request, result))
        return result

    async def _fetch(self, request: Request, result: Deferred[Response | Request]) -> None:
        try:
            output = await self._download(request)
        except (Exception, asyncio.CancelledError) as error:
            del self.active[request]
            result.errback(error)
        else:
            del self.active[request]
            result.callback(output)

    async def stop(self) -> int:
        """Gives up the requests under way. Their leases go back to the queue."""
        await asyncio.sleep(0)  # a task that has not begun would never tell the engine
        return sum(task.cancel() for task in self.active.values())

    def close(self) -> None:
        """The handlers close themselves when the engine stops."""
