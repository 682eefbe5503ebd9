"""Scrapy's download handler for http and https, and the way back from its responses and errors to a Reply."""

from typing import Any

from scrapy import Request, signals
from scrapy.core.downloader.handlers.base import BaseDownloadHandler
from scrapy.crawler import Crawler
from scrapy.exceptions import (
    DownloadCancelledError,
    DownloadFailedError,
    DownloadTimeoutError,
    IgnoreRequest,
    StopDownload,
)
from scrapy.http import Headers, HtmlResponse, Response
from scrapy.responsetypes import responsetypes
from twisted.python.failure import Failure

from sitemapcrawl.download.client import ConnectionOptions, HttpClient, Transfer
from sitemapcrawl.download.reply import DownloadError, Reply
from sitemapcrawl.outcomes import Outcome
from sitemapcrawl.web.headers import HTML_TYPES, header_map, media_type

SAMPLE_BYTES = 16 * 1024  # enough to tell a PDF's new edition, and it arrives with the headers anyway
ERROR_PAGE_BYTES = 1024 * 1024
TRUNCATED = "truncated"  # as a response's flag
_SCRAPY_ERRORS = {Outcome.TIMEOUT: DownloadTimeoutError, Outcome.TOO_LARGE: DownloadCancelledError}


class HttpHandler(BaseDownloadHandler):
    """Besides Scrapy's own meta keys, it reads these.

    connection: the ConnectionOptions, in place of the settings.
    read_limit: the body is cut off after this many bytes, and that is no error.
    html_only: only the first bytes of any other kind of body are read.
    """

    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        settings = crawler.settings
        self._client = HttpClient()
        self._max_size = settings.getint("DOWNLOAD_MAXSIZE")
        self._connection = ConnectionOptions(
            settings.getfloat("DOWNLOAD_TIMEOUT"), settings.getbool("DOWNLOAD_VERIFY_CERTIFICATES")
        )

    async def download_request(self, request: Request) -> Response:
        meta, download = request.meta, _Download(self.crawler, request, self._max_size)
        connection = meta.get("connection", self._connection)
        if "download_timeout" in meta:
            connection = ConnectionOptions(meta["download_timeout"], connection.verify_tls, connection.guard)
        headers = [(name, value) for name, values in request.headers.items() for value in values]
        try:
            transfer = await self._client.send(
                request.method, request.url, headers, request.body, connection, download.begin, meta.get("proxy")
            )
            return download.response(transfer)
        except DownloadError as error:
            raise _SCRAPY_ERRORS.get(error.outcome, DownloadFailedError)(str(error)) from error

    async def close(self) -> None:
        await self._client.close()


class _Download:
    """Decides how much of one response is read, and sends the signals that tell of its arrival."""

    def __init__(self, crawler: Crawler, request: Request, max_size: int) -> None:
        self._crawler, self._request = crawler, request
        self._max_size = request.meta.get("download_maxsize", max_size) or 2**62
        self._sample_size: int | None = request.meta.get("read_limit")
        self._headers = Headers()
        self._is_html = False
        self._stop: StopDownload | None = None

    def begin(self) -> Transfer:
        return Transfer(self._on_headers, lambda data: self._signal(signals.bytes_received, data=data))

    def _on_headers(self, transfer: Transfer) -> int:
        # The client decompresses the body.
        self._headers = Headers([pair for pair in transfer.headers if pair[0].lower() != b"content-encoding"])
        self._is_html = media_type(header_map([(b"content-type", transfer.header(b"content-type"))])) in HTML_TYPES
        if self._request.meta.get("html_only") and not (self._is_html and transfer.status == 200):
            self._sample_size = ERROR_PAGE_BYTES if self._is_html else SAMPLE_BYTES
        length = transfer.header(b"content-length")
        if self._signal(signals.headers_received, headers=self._headers, body_length=length.isdigit() and int(length)):
            return 0
        return self._sample_size or self._max_size

    def _signal(self, signal: object, **values: Any) -> bool:
        crawler = self._crawler
        for _, result in crawler.signals.send_catch_log(signal, request=self._request, spider=crawler.spider, **values):
            if isinstance(result, Failure) and isinstance(result.value, StopDownload):
                self._stop = result.value
        return self._stop is not None

    def response(self, transfer: Transfer) -> Response:
        if transfer.is_truncated and not (self._sample_size or self._stop):
            raise DownloadError(Outcome.TOO_LARGE, f"over {self._max_size:,} bytes once decompressed")
        url, headers, body = self._request.url, self._headers, transfer.body
        kind = HtmlResponse if self._is_html else responsetypes.from_args(headers=headers, url=url, body=body)
        flags = ["download_stopped"] if self._stop else [TRUNCATED] * transfer.is_truncated
        response = kind(url, status=transfer.status, body=body, flags=flags)
        response.headers = headers  # as an argument, they would be normalised a second time
        if self._stop and self._stop.fail:
            self._stop.response = response
            raise self._stop
        return response


def reply_of(response: Response) -> Reply:
    headers = header_map((name, value) for name, values in dict.items(response.headers) for value in values)
    return Reply.of(response.url, response.status, headers, response.body)


def reply_of_error(url: str, error: BaseException) -> Reply:
    """The error may also come from a handler or a middleware that the user has added."""
    if isinstance(error.__cause__, DownloadError):
        return error.__cause__.as_reply(url)
    if isinstance(error, IgnoreRequest | StopDownload):
        return Reply(url, Outcome.DROPPED, repr(error))
    is_timeout = isinstance(error, DownloadTimeoutError | TimeoutError)
    return Reply(url, Outcome.TIMEOUT if is_timeout else Outcome.NETWORK_ERROR, f"{type(error).__name__}: {error}")
