"""What a run learns about the site before it crawls."""

from dataclasses import dataclass, field
from functools import cached_property

from sitemapcrawl.web.links import LinkResolver
from sitemapcrawl.web.policy import UrlPolicy
from sitemapcrawl.web.scope import Scope


@dataclass(frozen=True)
class Site:
    """Plain values, so that it can be stored with the run for other workers and for `why`."""

    origin: str
    folder: str
    start: str  # the start page's path
    public_url: str | None
    robots_text: str
    engine: str
    staging: bool
    include: list[str]
    exclude: list[str]
    no_trap: list[str]
    robots_read: int = 0  # when the site last gave that text
    drop_params: list[str] = field(default_factory=list)
    keep_params: list[str] = field(default_factory=list)
    start_chain: list[str] = field(default_factory=list)  # the start page and those that it redirects through
    missing_page: list[int] = field(default_factory=list)  # word hashes of what made-up URLs get

    @property
    def start_page(self) -> str:
        """Where the start URL's redirects end."""
        return self.start_chain[-1] if self.start_chain else self.start

    @cached_property
    def scope(self) -> Scope:
        return Scope(self.origin, self.folder, self.public_url)

    @cached_property
    def resolver(self) -> LinkResolver:
        return LinkResolver(self.scope, self.drop_params, self.keep_params)

    @cached_property
    def policy(self) -> UrlPolicy:
        kept = [f"{mark}{name}=" for name in self.keep_params for mark in "?&"]
        patterns = {"include": self.include, "exclude": self.exclude, "no_trap": self.no_trap + kept}
        return UrlPolicy(self.scope, self.robots_text, engine=self.engine, staging=self.staging, **patterns)
