"""Single requests outside a crawl: to the engines, and to the site for a file that we published."""

from collections.abc import Mapping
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
from sitemapcrawl.web.urls import host_of, resolve, split_origin

MAX_REPLY_BYTES = 1024 * 1024
MAX_REDIRECTS = 5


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


def read_live(layout: Layout, url: str, most: int) -> bytes:
    """The first bytes of a published file, as the site serves it. Raises JobError with the reason if it does not."""
    options, origin = layout.options, split_origin(url)[0]
    client = Client(options.timeout, options.verify_tls)
    headers = users_headers(options, origin) if origin == layout.scope.origin else {}
    target = url
    for _ in range(1 + MAX_REDIRECTS):
        reply = client.send("GET", target, headers, most=most)
        if reply.status == 200:
            return reply.data
        following = resolve(target, reply.location) if reply.location else None
        if following is None:
            raise JobError(f"{url} answers {reply.status}")
        if split_origin(following)[0] != origin:
            raise JobError(f"{url} redirects to another origin, {split_origin(following)[0]}")
        target = following
    raise JobError(f"{url} redirects more than {MAX_REDIRECTS} times")
