"""Single requests outside a crawl: to the search engines, and for files that a site serves."""

import asyncio
from collections.abc import Callable

from sitemapcrawl.download.client import ConnectionOptions, HttpClient, Transfer
from sitemapcrawl.download.redirects import follow_redirects, location_of
from sitemapcrawl.download.reply import AuxiliaryRequest, DownloadError, Reply
from sitemapcrawl.errors import JobError
from sitemapcrawl.options.values import without_password
from sitemapcrawl.web.headers import header_map

MAX_REPLY_BYTES = 1024 * 1024


def send(request: AuxiliaryRequest, connection: ConnectionOptions) -> Reply:
    """Follows no redirect. Raises JobError if there is no response."""
    reply = asyncio.run(_fetch(request, connection))
    if not reply.status:
        raise JobError(f"{without_password(request.url)} could not be reached ({reply.detail})")
    return reply


def read_file(
    request: AuxiliaryRequest, connection: ConnectionOptions, next_url: Callable[[Reply], str | None] = location_of
) -> Reply:
    """Follows redirects to a 200, or raises JobError with the reason."""
    reply = asyncio.run(follow_redirects(lambda each: _fetch(each, connection), request, next_url))
    if reply.status != 200:
        raise JobError(reply.problem)
    return reply


async def _fetch(request: AuxiliaryRequest, connection: ConnectionOptions) -> Reply:
    client, limit = HttpClient(), request.limit or MAX_REPLY_BYTES
    headers = {"Cookie": request.cookies, **request.headers}
    pairs = [(name.encode(), value.encode()) for name, value in headers.items() if value]
    try:
        transfer = await client.send(
            request.method, request.url, pairs, request.body, connection, lambda: Transfer(lambda _: limit)
        )
    except DownloadError as error:
        return error.as_reply(request.url)
    finally:
        await client.close()
    return Reply.of(request.url, transfer.status, header_map(transfer.headers), transfer.body)
