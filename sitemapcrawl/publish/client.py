"""Single requests outside a crawl: to the engines, and to the site for a file that we published."""

from collections.abc import Callable, Mapping
from datetime import timedelta
from typing import NamedTuple

from pyreqwest.client import SyncClientBuilder
from pyreqwest.exceptions import PyreqwestError

from sitemapcrawl.download.failures import reason_for
from sitemapcrawl.errors import JobError
from sitemapcrawl.export.layout import Layout
from sitemapcrawl.options.identity import users_headers
from sitemapcrawl.options.values import without_password
from sitemapcrawl.outcomes import REDIRECT_STATUSES
from sitemapcrawl.settings import HONEST_USER_AGENT
from sitemapcrawl.web.robots import MAX_FILE_REDIRECTS
from sitemapcrawl.web.urls import host_of, resolve, split_origin

MAX_REPLY_BYTES = 1024 * 1024


class Reply(NamedTuple):
    status: int
    data: bytes
    location: str | None


class Client(NamedTuple):
    timeout: float
    verify_tls: bool = True

    def send(
        self,
        method: str,
        url: str,
        headers: Mapping[str, str],
        body: bytes | None = None,
        most: int = MAX_REPLY_BYTES,
        address: str | None = None,
    ) -> Reply:
        """Follows no redirect, and reads the first `most` bytes. Raises JobError if there is no answer."""
        builder = (
            SyncClientBuilder()
            .follow_redirects(False)
            .user_agent(HONEST_USER_AGENT)
            .timeout(timedelta(seconds=self.timeout))
            .danger_accept_invalid_certs(not self.verify_tls)
        )
        if address:  # one that has been checked
            builder = builder.resolve(host_of(url), address, 0)
        try:
            with builder.build() as client:
                request = client.request(method, url).headers(headers)
                if body is not None:  # Google refuses a PUT that states no length
                    request = request.header("Content-Length", str(len(body))).body_bytes(body)
                with request.build_streamed() as response:
                    data = response.body_reader.read(most)
                    location = response.get_header("location") if response.status in REDIRECT_STATUSES else None
                    return Reply(response.status, data.to_bytes() if data else b"", location)
        except (PyreqwestError, ValueError) as error:
            raise JobError(f"{without_password(url)} could not be reached ({reason_for(error)})") from None


def get_following(url: str, get: Callable[[str], Reply]) -> tuple[str, bytes]:
    """The URL at which the redirects end, and its bytes. `get` raises JobError for a URL that it will not ask for."""
    for _ in range(1 + MAX_FILE_REDIRECTS):
        reply = get(url)
        if reply.status == 200:
            return url, reply.data
        if not (target := reply.location and resolve(url, reply.location)):
            raise JobError(f"status {reply.status}")
        url = target
    raise JobError(f"it redirects more than {MAX_FILE_REDIRECTS} times")


def read_live(layout: Layout, url: str, most: int) -> bytes:
    """The first bytes of a published file, as the site serves it. Raises JobError with the reason if it does not."""
    options, origin = layout.options, split_origin(url)[0]
    client = Client(options.timeout, options.verify_tls)
    headers = users_headers(options, origin) if origin == layout.scope.origin else {}

    def get(target: str) -> Reply:
        if split_origin(target)[0] != origin:
            raise JobError(f"it redirects to another origin, {split_origin(target)[0]}")
        return client.send("GET", target, headers, most=most)

    try:
        return get_following(url, get)[1]
    except JobError as error:
        raise JobError(f"{url} cannot be had: {error}") from None
