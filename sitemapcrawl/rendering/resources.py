"""Fetching for the browser: what a page may load."""

import asyncio
from dataclasses import replace

from sitemapcrawl.crawl.robots import read_robots
from sitemapcrawl.crawl.run import Run
from sitemapcrawl.download.redirects import follow_redirects
from sitemapcrawl.download.reply import AuxiliaryRequest, Fetch, Reply
from sitemapcrawl.errors import JobError
from sitemapcrawl.outcomes import RETRIED, Outcome
from sitemapcrawl.web.robots import AGENT, RobotsRules
from sitemapcrawl.web.urls import split_origin

MAX_PAGE_BYTES = 32 * 1024 * 1024
CACHE_BYTES = 64 * 1024 * 1024
MOST_ORIGINS = 200  # whose robots.txt is remembered
FAILED = RETRIED | {Outcome.CHALLENGED}
_SHARED = frozenset({"script", "stylesheet"})


class Resources:
    def __init__(self, run: Run, fetch: Fetch) -> None:
        self.run, self._fetch = run, fetch
        self._cache: dict[str, asyncio.Task[Reply]] = {}
        self._cached_bytes = 0
        self._robots: dict[str, asyncio.Task[RobotsRules | JobError]] = {}

    async def get(self, request: AuxiliaryRequest, kind: str) -> Reply:
        url = request.url
        if kind not in _SHARED:
            return await follow_redirects(self._fetch_if_allowed, request)
        if self._cached_bytes > CACHE_BYTES:
            self._cache, self._cached_bytes = {}, 0
        is_new = url not in self._cache
        if is_new:
            self._cache[url] = asyncio.create_task(
                follow_redirects(self._fetch_if_allowed, AuxiliaryRequest(url, headers={"accept": "*/*"}))
            )
        reply = await asyncio.shield(self._cache[url])
        if is_new:
            self._cached_bytes += len(reply.body) + 1000
        if reply.outcome in FAILED:
            self._cache.pop(url, None)
        return reply

    async def _fetch_if_allowed(self, request: AuxiliaryRequest) -> Reply:
        url = request.url
        origin, path = split_origin(url)
        if origin == self.run.site.origin:
            if refusal := self.run.site.policy.fetch_refusal(path):
                return Reply(url, refusal)
        elif isinstance(rules := await self._robots_of(origin), JobError):
            return Reply(url, Outcome.NETWORK_ERROR, str(rules))
        elif not rules.allows(path):
            return Reply(url, Outcome.BLOCKED)
        return await self._fetch(replace(request, limit=MAX_PAGE_BYTES, retry=origin == self.run.site.origin))

    async def _robots_of(self, origin: str) -> RobotsRules | JobError:
        if origin not in self._robots:
            if len(self._robots) >= MOST_ORIGINS:
                del self._robots[next(iter(self._robots))]
            self._robots[origin] = asyncio.create_task(self._read_robots(origin))
        return await asyncio.shield(self._robots[origin])

    async def _read_robots(self, origin: str) -> RobotsRules | JobError:
        try:
            return RobotsRules(await read_robots(self._fetch, origin, retry=False), AGENT)
        except JobError as error:
            self._robots.pop(origin, None)  # the next page asks again
            return error
