"""What robots meta tags and X-Robots-Tag headers ask for."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from functools import lru_cache

from sitemapcrawl.web.dates import moment_of, parse_date

_WITH_VALUE = frozenset({"unavailable_after", "max-snippet", "max-image-preview", "max-video-preview"})
_PREFIX = re.compile(r"\s*([\w-]+)\s*:")
_VALUED = re.compile(r"(?:max-[\w-]+)\s*:\s*[\w-]*")
# A date may hold a comma after its weekday.
_EXPIRY = re.compile(r"unavailable_after\s*:\s*((?:[a-z]+\s*,)?[^,;]*)")


@dataclass(frozen=True, slots=True)
class Directives:
    noindex: bool = False
    nofollow: bool = False
    noimageindex: bool = False
    expires: int | None = None

    def __bool__(self) -> bool:
        return self.noindex or self.nofollow or self.noimageindex or self.expires is not None


@lru_cache(maxsize=256)
def read_directives(*contents: str) -> Directives:
    """The strictest of several directive lists."""
    words: set[str] = set()
    expiries = []
    for content in map(str.lower, contents):
        words.update(re.split(r"[\s,;]+", _VALUED.sub("", content)))
        expiries += [int(moment_of(date)) for text in _EXPIRY.findall(content) if (date := parse_date(text))]
    return Directives(
        noindex=not words.isdisjoint(("noindex", "none")),
        nofollow=not words.isdisjoint(("nofollow", "none")),
        noimageindex="noimageindex" in words,
        expires=min(expiries, default=None),
    )


def addressed_to(header: str, agents: Collection[str]) -> str:
    """The part of one X-Robots-Tag that speaks to all robots or to these. A `bot:` prefix holds until the next."""
    parts, applies = [], True
    for part in header.split(","):
        prefix = _PREFIX.match(part)
        if prefix and prefix[1].lower() not in _WITH_VALUE:
            applies, part = prefix[1].lower() in agents, part[prefix.end() :]
        if applies:
            parts.append(part)
    return ",".join(parts)
