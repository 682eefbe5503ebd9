"""The HTTP client. It is libcurl, so it reads any server that curl reads."""

import os
import ssl
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cache
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

import certifi
import pycurl

from sitemapcrawl import USER_AGENT
from sitemapcrawl.download.budget import ByteBudget
from sitemapcrawl.download.hosts import HostGuard
from sitemapcrawl.download.reply import DownloadError
from sitemapcrawl.outcomes import Outcome
from sitemapcrawl.web.urls import host_of

BUFFER_BYTES = 128 * 1024
_CODINGS = frozenset({b"gzip", b"x-gzip", b"deflate", b"br"})

HeaderPairs = list[tuple[bytes, bytes]]


@dataclass(frozen=True)
class ConnectionOptions:
    timeout: float
    verify_tls: bool = True
    guard: HostGuard | None = None  # None where the user, and not a site, has chosen the host


@dataclass(slots=True)
class Transfer:
    """A response as it arrives. `on_headers` returns how many bytes to keep, and `on_bytes` whether to stop."""

    on_headers: Callable[["Transfer"], int]
    on_bytes: Callable[[bytes], bool] | None = None
    status: int = 0
    headers: HeaderPairs = field(default_factory=list)
    body: bytes = b""  # decompressed
    is_truncated: bool = False
    budget: ByteBudget | None = None
    is_put_off: bool = False  # it outgrew the budget, and is to be sent again
    _pieces: list[bytes] = field(default_factory=list)
    _room: int | None = None  # None until the body begins

    def take_header(self, line: bytes) -> None:
        if self._room is not None or line.isspace():  # a trailer, or the end of the headers
            return
        if line.startswith(b"HTTP/"):  # a proxy's response, or an interim one, may have come first
            self.status, self.headers = int(line.split(None, 2)[1][:3]), []
        elif line[0] in b" \t" and self.headers:  # a folded value
            name, value = self.headers[-1]
            self.headers[-1] = name, value + b" " + line.strip()
        elif b":" in line:
            name, _, value = line.partition(b":")
            self.headers.append((name.strip(), value.strip()))

    def take_bytes(self, data: bytes) -> int | None:
        """Returning 0 makes libcurl hang up."""
        if self._room is None:
            self._room = self.on_headers(self)
        if self.budget and not self.budget.take(self, len(data)):
            self.is_put_off, self._pieces = True, []
            return 0
        self._pieces.append(data[: self._room])
        self._room -= len(data)
        self.is_truncated = self._room < 0 or bool(self.on_bytes and self.on_bytes(data))
        return 0 if self.is_truncated else None

    def finish(self) -> "Transfer":
        if self._room is None:
            self.on_headers(self)
        self.body, self._pieces = b"".join(self._pieces), []
        return self

    @property
    def has_body(self) -> bool:
        return self._room is not None

    def header(self, name: bytes) -> bytes:
        return next((value for each, value in reversed(self.headers) if each.lower() == name), b"")


class HttpClient:
    """It follows no redirect and keeps no cookie."""

    def __init__(self) -> None:
        self._multi = pycurl.AsyncCurlMulti()
        self._multi.setopt(pycurl.M_MAXCONNECTS, 1024)
        self._idle: list[pycurl.Curl] = []
        self._proxies = getproxies()
        self._budget = ByteBudget()

    async def send(
        self,
        method: str,
        url: str,
        headers: Iterable[tuple[bytes, bytes]],
        body: bytes | None,
        connection: ConnectionOptions,
        new_transfer: Callable[[], Transfer],
        proxy: str | None = None,
    ) -> Transfer:
        """Raises DownloadError if no whole response arrives."""
        options = _request_options(method, url, headers, body, connection) | await self._route(url, connection, proxy)
        try:
            try:
                await self._perform(options, transfer := new_transfer(), may_repeat=method == "GET")
                if transfer.is_put_off:
                    async with self._budget.turn:
                        await self._perform(options, transfer := new_transfer())
            except pycurl.error as error:
                coding = transfer.header(b"content-encoding").lower()
                if error.args[0] != pycurl.E_BAD_CONTENT_ENCODING or coding in _CODINGS:
                    raise
                # Some servers put a charset there. Browsers then take the body as it is.
                await self._perform(options | {pycurl.HTTP_CONTENT_DECODING: 0}, transfer := new_transfer())
        except pycurl.error as error:
            if not _ended_by_closing(error, transfer):
                raise _download_error(*error.args) from None
        return transfer.finish()

    async def _perform(self, options: dict[int, object], transfer: Transfer, *, may_repeat: bool = False) -> None:
        transfer.budget = self._budget if may_repeat else None
        curl = self._idle.pop() if self._idle else pycurl.Curl()
        for option, value in options.items():
            curl.setopt(option, value)
        curl.setopt(pycurl.HEADERFUNCTION, transfer.take_header)
        curl.setopt(pycurl.WRITEFUNCTION, transfer.take_bytes)
        try:
            await self._multi.add_handle(curl)
        except pycurl.error:
            if transfer.is_truncated or transfer.is_put_off:
                return
            raise
        finally:
            self._budget.give_back(transfer)
        curl.reset()
        self._idle.append(curl)

    async def _route(self, url: str, connection: ConnectionOptions, proxy: str | None) -> dict[int, object]:
        """Chooses the proxy, and ties the host to the IP addresses that the guard has checked."""
        scheme, host = url.partition(":")[0], host_of(url)
        route: dict[int, object] = {pycurl.PROXY: proxy or self._proxies.get(scheme) or self._proxies.get("all", "")}
        if proxy:
            route[pycurl.NOPROXY] = ""
        if connection.guard is None:
            return route
        try:
            addresses = await connection.guard.ip_addresses(host)
        except (OSError, UnicodeError) as error:
            if proxy or (route[pycurl.PROXY] and not proxy_bypass(host)):
                return route | {pycurl.NOPROXY: ""}  # the proxy may know it
            raise DownloadError(Outcome.NETWORK_ERROR, f"{host}: {getattr(error, 'strerror', error)}") from None
        if addresses != [host] and ":" not in host:
            port = urlsplit(url).port or (443 if scheme == "https" else 80)
            pinned = ",".join(f"[{each}]" if ":" in each else each for each in addresses)
            route[pycurl.RESOLVE] = [f"{host}:{port}:{pinned}"]
        return route

    async def close(self) -> None:
        await self._multi.aclose()


def _request_options(
    method: str, url: str, headers: Iterable[tuple[bytes, bytes]], body: bytes | None, connection: ConnectionOptions
) -> dict[int, object]:
    lines = [b"%s: %s" % (name, value) for name, value in headers if b"\n" not in value and b"\r" not in value]
    options: dict[int, object] = {
        pycurl.URL: url.encode(),
        pycurl.USERAGENT: USER_AGENT,
        pycurl.ACCEPT_ENCODING: "gzip, deflate, br",
        pycurl.TIMEOUT_MS: max(1, int(connection.timeout * 1000)),
        pycurl.BUFFERSIZE: BUFFER_BYTES,
        pycurl.NOSIGNAL: 1,
        pycurl.HTTPHEADER: lines,
    }
    if url.startswith("https:"):
        options |= _tls_options(connection.verify_tls)
    if for_proxy := [line for line in lines if line.lower().startswith(b"proxy-authorization:")]:
        options |= {pycurl.PROXYHEADER: for_proxy, pycurl.HTTPHEADER: [each for each in lines if each not in for_proxy]}
    if method == "HEAD":
        options[pycurl.NOBODY] = 1
    elif method != "GET":  # always with a length, since Google refuses a PUT that states none
        options |= {pycurl.CUSTOMREQUEST: method, pycurl.POSTFIELDS: body or b""}
    return options


@cache
def _tls_options(verify: bool) -> dict[int, object]:
    """The system's certificate authorities, or those that SSL_CERT_FILE and SSL_CERT_DIR name."""
    bundle = ssl.get_default_verify_paths().cafile or certifi.where()
    options: dict[int, object] = dict.fromkeys((pycurl.CAINFO, pycurl.PROXY_CAINFO), bundle)
    options |= {pycurl.SSL_VERIFYPEER: int(verify), pycurl.SSL_VERIFYHOST: 2 * verify}
    if folder := os.environ.get("SSL_CERT_DIR"):
        options[pycurl.CAPATH] = folder
    return options


def _ended_by_closing(error: pycurl.error, transfer: Transfer) -> bool:
    """A body of no stated length ends with its connection. Browsers accept that without TLS's close_notify."""
    is_delimited = transfer.header(b"content-length") or transfer.header(b"transfer-encoding")
    return transfer.has_body and not is_delimited and "close_notify" in error.args[1]


def _download_error(code: int, message: str) -> DownloadError:
    if code == pycurl.E_OPERATION_TIMEDOUT:
        return DownloadError(Outcome.TIMEOUT, "no complete response within `timeout`")
    if code == pycurl.E_PEER_FAILED_VERIFICATION:
        advice = "if you trust the site all the same, set verify_tls=false"
        return DownloadError(Outcome.NETWORK_ERROR, f"{message}; {advice}", is_final=True)
    return DownloadError(Outcome.NETWORK_ERROR, message)
