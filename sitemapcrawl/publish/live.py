"""Reading a published file as the site serves it."""

from sitemapcrawl.download.blocking import read_file
from sitemapcrawl.download.client import ConnectionOptions
from sitemapcrawl.download.redirects import location_of
from sitemapcrawl.download.reply import AuxiliaryRequest, Reply
from sitemapcrawl.errors import JobError
from sitemapcrawl.export.layout import Layout
from sitemapcrawl.options.identity import users_headers
from sitemapcrawl.web.urls import split_origin


def read_live(layout: Layout, url: str, limit: int) -> bytes:
    """Returns the file's first bytes, or raises JobError with the reason."""
    options, origin = layout.options, split_origin(url)[0]
    headers = users_headers(options, origin) if origin == layout.scope.origin else {}

    def within_origin(reply: Reply) -> str | None:
        if (target := location_of(reply)) and split_origin(target)[0] != origin:
            raise JobError(f"it redirects to another origin, {split_origin(target)[0]}")
        return target

    request = AuxiliaryRequest(url, headers=headers, limit=limit)
    try:
        return read_file(request, ConnectionOptions(options.timeout, options.verify_tls), within_origin).body
    except JobError as error:
        raise JobError(f"{url} could not be fetched: {error}") from None
