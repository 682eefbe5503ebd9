"""Scrapy's downloader without its slots and queues, since the scheduler sets the pace for the whole run."""

import asyncio

from scrapy import Request
from scrapy.core.downloader.handlers import DownloadHandlers
from scrapy.core.downloader.middleware import DownloaderMiddlewareManager
from scrapy.http import Response
from twisted.internet.defer import Deferred

from sitemapcrawl.component import Component


class Downloader(Component):
    def setup(self) -> None:
        self.handlers = DownloadHandlers(self.crawler)
        self.middleware = DownloaderMiddlewareManager.from_crawler(self.crawler)
        self.active: dict[Request, asyncio.Task[None]] = {}

    def needs_backout(self) -> bool:
        return bool(self.active) and len(self.active) >= self.run.slots

    def fetch(self, request: Request) -> Deferred[Response | Request]:
        result: Deferred[Response | Request] = Deferred()
        self.active[request] = asyncio.create_task(self._fetch(request, result))
        return result

    async def _fetch(self, request: Request, result: Deferred[Response | Request]) -> None:
        try:
            output = await self.middleware.download_async(self.handlers.download_request_async, request)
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
