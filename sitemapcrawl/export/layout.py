"""The names, paths and limits of a site's files."""

from dataclasses import dataclass

from sitemapcrawl.options import Options
from sitemapcrawl.protocol import writer
from sitemapcrawl.protocol.extensions import switched_on
from sitemapcrawl.protocol.limits import MAX_NEWS_URLS, MAX_URLS, NEWS_SECTION
from sitemapcrawl.web.scope import Scope


@dataclass(frozen=True)
class Layout:
    options: Options
    scope: Scope

    @property
    def index_name(self) -> str:
        return f"{self.options.filename}.xml"

    def url(self, name: str) -> str:
        """Where a file of `out` is served."""
        folder = self.options.sitemap_url or self.scope.loc(self.scope.folder)
        return f"{folder.removesuffix(self.index_name).rstrip('/')}/{name}"

    def shard_name(self, section: str, shard: int) -> str:
        return writer.shard_name(self.options.filename, section, shard, gzip=self.options.gzip)

    def head(self, name: str) -> str:
        namespaces = {extension.prefix: extension.namespace for extension in switched_on(self.options)}
        return writer.urlset_head(name, self.options.filename, namespaces)

    def most_urls(self, section: str) -> int:
        return min(self.options.max_urls, MAX_NEWS_URLS) if section == NEWS_SECTION else self.options.max_urls

    def most_bytes(self, section: str) -> int:
        """For the entries of a file."""
        name = self.shard_name(section, MAX_URLS) if self.options.index else self.index_name
        return self.options.max_bytes - len(self.head(name)) - len(writer.URLSET_FOOT)

    def could_be_ours(self, name: str) -> bool:
        return (
            name == f"{self.index_name}.gz"
            or writer.parse_shard_name(self.options.filename, writer.final_name(name)) is not None
        )

    def is_ours(self, name: str, opening: bytes) -> bool:
        return writer.is_signed(opening, writer.final_name(name), self.options.filename)
