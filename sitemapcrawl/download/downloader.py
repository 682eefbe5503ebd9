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

from sitemapcrawl.component import Component, Hook, plain_hooks
from sitemapcrawl.download.http import HttpHandler


class Downloader(Component):
    def setup(self) -> None:
        self.middleware = DownloaderMiddlewareManager.from_crawler(self.crawler)
        self.active: dict[Request, asyncio.Task[None]] = {}
        hooks = plain_hooks(self.middleware, "process_request", "process_exception", "process_response")
        handlers = set(self.crawler.settings.getwithbase("DOWNLOAD_HANDLERS").values())
        self._download: Callable[[Request], Awaitable[Response | Request]]
        if hooks and handlers == {global_object_name(HttpHandler)}:
            handler = HttpHandler(self.crawler)
            self.crawler.signals.connect(handler.close, signals.engine_stopped)
            self._download = partial(_download_plainly, handler, hooks)
        else:
            by_scheme = DownloadHandlers(self.crawler).download_request_async
            self._download = partial(self.middleware.download_async, by_scheme)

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


async def _download_plainly(handler: HttpHandler, hooks: list[list[Hook]], request: Request) -> Response | Request:
    on_request, on_exception, on_response = hooks
    result: Response | Request | None
    try:
        for process in on_request:
            if result := process(request):
                break
        else:
            result = await handler.download_request(request)
    except Exception as error:
        if not (result := next(filter(None, (process(request, error) for process in on_exception)), None)):
            raise
    for process in on_response:
        if not isinstance(result, Request):
            result = process(request, result)
    assert result
    return result
