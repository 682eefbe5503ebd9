"""`validate` for a URL."""

from collections.abc import Iterator
from io import BytesIO

from sitemapcrawl.audit.inspection import ScopeRule, protocol_scope
from sitemapcrawl.audit.validation import Validation
from sitemapcrawl.download.blocking import read_file
from sitemapcrawl.download.client import ConnectionOptions
from sitemapcrawl.download.hosts import HostGuard
from sitemapcrawl.download.reply import AuxiliaryRequest
from sitemapcrawl.errors import JobError
from sitemapcrawl.options import Options
from sitemapcrawl.options.identity import users_headers
from sitemapcrawl.protocol.limits import MAX_DOWNLOAD_BYTES
from sitemapcrawl.protocol.tree import SitemapFile
from sitemapcrawl.web.robots import AGENT, MAX_ROBOTS_BYTES, RobotsRules, robots_text
from sitemapcrawl.web.urls import host_of, resolve, split_origin

MOST_ROBOTS_FILES = 5


class RemoteValidation(Validation):
    def __init__(self, options: Options) -> None:
        super().__init__()
        self._options = options
        url = self._root = options.url
        self._root_names = {url}
        self._connection = ConnectionOptions(options.timeout * 4, options.verify_tls, HostGuard(host_of(url)))
        self._announced: dict[str, set[str | None]] = {}  # by origin: the sitemaps that its robots.txt names
        self.inspection.tree.add(SitemapFile(url))

    def read(self, file: SitemapFile) -> Iterator[object]:
        try:
            served_at, data = self._get(file.url, MAX_DOWNLOAD_BYTES)
        except JobError as error:
            yield self.inspection.unreachable(file, str(error))
        else:
            yield from self.inspection.read(file, BytesIO(data), self._scope_rule(file, served_at))

    def _scope_rule(self, file: SitemapFile, served_at: str) -> ScopeRule:
        """A file that redirects, as from http to https, may list what either of its URLs may."""
        names = {file.url, served_at}
        if file.url == self._root:
            self._root_names = names
        names |= self._root_names
        as_asked = protocol_scope(file.url, lambda origin: False)
        as_served = protocol_scope(served_at, lambda origin: not self._referenced_by(origin).isdisjoint(names))
        return lambda origin, rest: as_asked(origin, rest) and as_served(origin, rest)

    def _referenced_by(self, origin: str) -> set[str | None]:
        if origin not in self._announced and len(self._announced) < MOST_ROBOTS_FILES:
            robots = f"{origin}/robots.txt"
            try:
                text = robots_text(self._get(robots, MAX_ROBOTS_BYTES + 1)[1])
            except JobError:
                text = ""
            self._announced[origin] = {resolve(robots, url) for url in RobotsRules(text, AGENT).sitemaps}
        return self._announced.get(origin, set())

    def _get(self, url: str, limit: int) -> tuple[str, bytes]:
        origin = split_origin(self._root)[0]
        headers = users_headers(self._options, origin) if url.startswith(origin + "/") else {}
        reply = read_file(AuxiliaryRequest(url, headers=headers, limit=limit), self._connection)
        return reply.url, reply.body
