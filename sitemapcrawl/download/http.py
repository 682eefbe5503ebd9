"""The download handler for http and https, over pyreqwest: about a quarter of the stock handlers' cost a page."""

import asyncio
import time
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property
from typing import Any
from urllib.request import getproxies, proxy_bypass

from pyreqwest.client import Client, ClientBuilder
from pyreqwest.exceptions import ConnectError, ConnectTimeoutError, PyreqwestError
from pyreqwest.proxy import ProxyBuilder
from pyreqwest.response import Response as RawResponse
from scrapy import Request

from sitemapcrawl.component import Component
from sitemapcrawl.download.answer import Answer
from sitemapcrawl.download.failures import reason_for
from sitemapcrawl.download.hosts import HostGuard, RefusedAddress
from sitemapcrawl.outcomes import Outcome
from sitemapcrawl.settings import HONEST_USER_AGENT
from sitemapcrawl.web.headers import HTML_TYPES, PAGE_TYPES, Fields, media_type
from sitemapcrawl.web.urls import absolute, host_of, split_origin

MAX_PAGE_BYTES = 32 * 1024 * 1024
PDF_SAMPLE_BYTES = 16 * 1024  # enough to tell a new edition, and it arrives with the headers anyway
PIECE_BYTES = 256 * 1024
RESOLVE_AGAIN_AFTER = 600
MAX_ROUTES = 200
_STEERING_HEADERS = frozenset({"location", "link", "refresh", "x-robots-tag", "content-type"})


@dataclass
class _Route:
    """A client that connects to a host only at an address that has been checked."""

    client: Client
    address: str | None  # None behind a proxy
    expires: float


class HttpHandler(Component):
    """Reads the body of a page only if it is HTML. With `meta["max_bytes"]`, reads any body that far."""

    lazy = False

    def setup(self) -> None:
        self._routes: dict[tuple[str, str | None], _Route] = {}
        self._dead_ends: dict[str, int] = {}  # by origin: which of its addresses is next
        self._routing = asyncio.Lock()

    @cached_property
    def _guard(self) -> HostGuard:
        options = self.run.options
        named = (options.public_url, options.sitemap_url, *map(absolute, options.sitemaps))
        return HostGuard(host_of(options.url), [host_of(url) for url in named if url])

    async def download_request(self, request: Request) -> Answer:
        key = (split_origin(request.url)[0], request.meta.get("proxy"))
        route = self._routes.get(key)
        try:
            if route is None or route.expires < time.monotonic():
                route = await self._open_route(*key)
            return await self._exchange(route, request)
        except RefusedAddress as refusal:
            return Answer.failure(request.url, Outcome.PRIVATE_ADDRESS, str(refusal), final=True)
        except (PyreqwestError, OSError, UnicodeError) as error:
            if route and isinstance(error, ConnectError | ConnectTimeoutError) and route.expires:
                route.expires = 0
                self._dead_ends[key[0]] = self._dead_ends.get(key[0], 0) + 1
            return _failure(request.url, error)

    async def _exchange(self, route: _Route, request: Request) -> Answer:
        builder = route.client.request(request.method, request.url)
        if request.headers:
            builder = builder.headers(_own_headers(request))
        if request.body:
            builder = builder.body_bytes(request.body)
        if "download_timeout" in request.meta:
            builder = builder.timeout(timedelta(seconds=request.meta["download_timeout"]))
        async with builder.build_streamed() as response:
            try:
                fields = _fields(response.headers.items())
            except ValueError:
                fields = await self._fields_beyond_ascii(response, route, request)
            status, limit = response.status, request.meta.get("max_bytes")
            if limit is None:
                kind = media_type(fields)
                if status != 200 or kind not in PAGE_TYPES:
                    return Answer.of(request.url, status, fields)
                if kind not in HTML_TYPES:
                    return Answer.of(request.url, status, fields, await _read(response, PDF_SAMPLE_BYTES))
                limit = MAX_PAGE_BYTES
            answer = Answer.of(request.url, status, fields, await _read(response, limit + 1))
        if len(answer.body) > limit and answer.outcome is Outcome.OK:
            answer.outcome, answer.detail = Outcome.TOO_LARGE, f"over {limit // 2**20} MB once decompressed"
        return answer

    async def _fields_beyond_ascii(self, response: RawResponse, route: _Route, request: Request) -> Fields:
        """pyreqwest gives no header that is not ASCII, yet sites do redirect to /été. Such a one is asked for again."""
        fields: Fields = {}
        unread = set()
        for name in response.headers:
            try:
                fields[name] = response.get_header_all(name)
            except ValueError:
                unread.add(name)
        if unread.isdisjoint(_STEERING_HEADERS):
            return fields
        from sitemapcrawl.download.raw_headers import fetch_headers

        await asyncio.sleep(self.run.pace.gap)
        self.run.pace.started(time.time())
        headers = self._default_headers | _own_headers(request)
        pairs = await fetch_headers(request, headers, route.address, self.run.options)
        return fields | {name: values for name, values in _fields(pairs).items() if name in unread}

    async def _open_route(self, origin: str, proxy: str | None) -> _Route:
        async with self._routing:
            route = self._routes.get((origin, proxy))
            if route and route.expires > time.monotonic():
                return route
            host, address = host_of(origin), None
            proxied = proxy or ({origin.partition(":")[0], "all"} & getproxies().keys() and not proxy_bypass(host))
            try:
                addresses = await self._guard.addresses(host)
                address = None if proxied else addresses[self._dead_ends.get(origin, 0) % len(addresses)]
            except OSError:
                if not proxied:
                    raise
            client = route.client if route and route.address == address else self._client(host, address, proxy)
            if len(self._routes) >= MAX_ROUTES:
                del self._routes[next(iter(self._routes))]
            route = self._routes[origin, proxy] = _Route(client, address, time.monotonic() + RESOLVE_AGAIN_AFTER)
            return route

    def _client(self, host: str, address: str | None, proxy: str | None) -> Client:
        options = self.run.options
        builder = (
            ClientBuilder()
            .follow_redirects(False)
            .default_headers(self._default_headers)
            .timeout(timedelta(seconds=options.timeout))
            .danger_accept_invalid_certs(not options.verify_tls)
            .http1_ignore_invalid_headers_in_responses(True)
            .http1_allow_obsolete_multiline_headers_in_responses(True)
            .http1_allow_spaces_after_header_name_in_responses(True)
        )
        if address:
            builder = builder.resolve(host, address, 0)
        return (builder.proxy(ProxyBuilder.all(proxy)) if proxy else builder).build()

    @cached_property
    def _default_headers(self) -> dict[str, Any]:
        return {**self.crawler.settings.getdict("DEFAULT_REQUEST_HEADERS"), "User-Agent": HONEST_USER_AGENT}

    async def close(self) -> None:
        for route in self._routes.values():
            await route.client.close()


def _own_headers(request: Request) -> dict[str, str]:
    return {name.decode(): b", ".join(values).decode() for name, values in request.headers.items()}


def _fields(pairs: Iterable[tuple[str, str]]) -> Fields:
    fields: Fields = {}
    for name, value in pairs:
        fields.setdefault(name, []).append(value)
    return fields


async def _read(response: RawResponse, most: int) -> bytes:
    """In pieces, since pyreqwest sets aside all that is asked for where the length is not known."""
    reader, pieces = response.body_reader, []
    while most and (piece := await reader.read(wanted := min(most, PIECE_BYTES))):
        pieces.append(piece)
        most = most - wanted if len(piece) == wanted else 0
    return b"".join(pieces)


def _failure(url: str, error: Exception) -> Answer:
    reason = reason_for(error)
    if isinstance(error, TimeoutError):
        return Answer.failure(url, Outcome.TIMEOUT, reason)
    if "certificate" in reason.lower():
        advice = "if you trust the site all the same, set verify_tls=false"
        return Answer.failure(url, Outcome.NETWORK_ERROR, f"{reason}; {advice}", final=True)
    return Answer.failure(url, Outcome.NETWORK_ERROR, reason)
