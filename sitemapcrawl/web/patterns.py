"""The URL patterns that users type, written as in robots.txt."""

import re
from collections.abc import Iterable

from sitemapcrawl.web.urls import respell

_ORIGIN = re.compile(r"https?://[^/]*", re.IGNORECASE)


class Patterns:
    """`/cart` matches from the start, `*` anything, and a final `$` the end. `.pdf$` may start anywhere."""

    def __init__(self, patterns: Iterable[str]) -> None:
        self._compiled = [(pattern, re.compile(_regex(pattern)).match) for pattern in patterns]

    def __bool__(self) -> bool:
        return bool(self._compiled)

    def first_match(self, path: str) -> str | None:
        for pattern, matches in self._compiled:
            if matches(path):
                return pattern
        return None


def _regex(pattern: str) -> str:
    if origin := _ORIGIN.match(pattern):
        pattern = pattern[origin.end() :] or "/"
    if not pattern.startswith("/"):
        pattern = f"*{pattern}"
    first, *others = map(re.escape, respell(pattern.removesuffix("$")).split("*"))
    ending = f".*{others.pop()}$" if others and pattern.endswith("$") else "$" * pattern.endswith("$")
    # Atomic groups take each part where it first stands, so many stars cannot make matching slow.
    return first + "".join(f"(?>.*?{part})" for part in others) + ending
