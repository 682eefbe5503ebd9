"""What a run learns about the site before it crawls."""

from dataclasses import dataclass, field
from functools import cached_property

from sitemapcrawl.web.gate import Gate
from sitemapcrawl.web.scope import Scope


@dataclass(frozen=True)
class Site:
    """Plain values, so that it can be stored with the run for other workers and for `why`."""

    origin: str
    folder: str
    start: str  # the start page's address
    public_url: str | None
    robots_text: str
    engine: str
    staging: bool
    include: list[str]
    exclude: list[str]
    no_trap: list[str]
    missing_page: list[int] = field(default_factory=list)  # hashes of what a made-up URL gets with status 200

    @cached_property
    def scope(self) -> Scope:
        return Scope(self.origin, self.folder, self.public_url)

    @cached_property
    def gate(self) -> Gate:
        patterns = {"include": self.include, "exclude": self.exclude, "no_trap": self.no_trap}
        return Gate(self.scope, self.robots_text, engine=self.engine, staging=self.staging, **patterns)
