"""From the links on a page to paths in the scope, quickly."""

import re
from collections import defaultdict
from collections.abc import Iterable

from sitemapcrawl.web.scope import Scope, site_name
from sitemapcrawl.web.urls import MAX_URL_LENGTH, resolve, respell, without_parameters

CACHE_SIZE = 50_000
_NOWHERE = "-"  # for a reference that leads to no other page in the scope
# Paths that resolving leaves as they are: no escape, query, empty segment or dot segment.
_is_plain_path = re.compile(r"(?:/[\w~-][\w.~-]*)+/?", re.ASCII).fullmatch


class LinkResolver:
    """Most links repeat on every page, so their paths are remembered."""

    def __init__(self, scope: Scope, drop: Iterable[str] = (), keep: Iterable[str] = ()) -> None:
        """`drop` and `keep` name parameters to remove from every URL of the site, and never to remove."""
        self.scope = scope
        self._keep = {respell(name) for name in keep}
        self._drop = {respell(name) for name in drop} - self._keep
        self._known: dict[str, str] = {}  # by reference, where the page's own path plays no part
        self._known_in: defaultdict[str, dict[str, str]] = defaultdict(dict)  # by the page's folder, then reference
        self._learned = 0

    def paths(self, base: str, references: Iterable[str], encoding: str = "utf-8") -> list[str]:
        """The distinct paths that the references lead to, in order."""
        distinct = dict.fromkeys(self.each_path(base, references, encoding))
        distinct.pop(_NOWHERE, None)
        return list(distinct)

    def each_path(self, base: str, references: Iterable[str], encoding: str = "utf-8") -> list[str]:
        """What does not begin with a slash stands for no page in the scope."""
        if not base.startswith(self.scope.origin + "/"):  # a <base> elsewhere changes even what "/a" means
            return [self._resolve(base, reference, encoding) for reference in references]
        if self._learned + len(self._known_in) > CACHE_SIZE:
            self._known, self._known_in, self._learned = {}, defaultdict(dict), 0
        anywhere, here = self._known, self._known_in[base.partition("?")[0].rpartition("/")[0]]
        return [
            anywhere.get(reference) or here.get(reference) or self._learn(base, here, reference, encoding)
            for reference in references
        ]

    def place(self, base: str, reference: str, encoding: str = "utf-8") -> str | None:
        """The path that a reference leads to, or its URL if that is outside the scope."""
        origin = self.scope.origin
        stem = reference.removeprefix(origin)
        if self._stands_as_written(stem) and (stem != reference or base.startswith(origin + "/")):
            return stem
        url = resolve(base, reference, encoding, self._keep)
        return clipped(url and (self._path_of(url) or url))

    def path_as_typed(self, written: str) -> str | None:
        """The path of a URL, a path or `host/path`, as people and analytics tools write them."""
        scope = self.scope
        if site_name(f"://{written.partition('/')[0].lower()}") in (
            site_name(scope.origin),
            site_name(scope.public.origin),
        ):
            written = f"https://{written}"
        place = self.place(scope.url(scope.folder), written)
        return place if place and place.startswith("/") else None

    def _path_of(self, url: str) -> str | None:
        path = self.scope.path_of(url)
        return without_parameters(path, self._drop) if path and self._drop else path

    def _stands_as_written(self, reference: str) -> bool:
        plain = _is_plain_path(reference) is not None
        return plain and reference.startswith(self.scope.folder) and len(reference) < MAX_URL_LENGTH

    def _learn(self, base: str, here: dict[str, str], reference: str, encoding: str) -> str:
        if not reference or reference[0] == "#":
            return _NOWHERE  # the page itself
        reference, mark, _ = reference.partition("#")
        reference += mark  # a space before the fragment is not trimmed
        if mark and (path := here.get(reference)):
            return path
        if self._stands_as_written(stem := reference.removeprefix(self.scope.origin)):
            self._known[reference] = stem
            self._learned += 1
            return stem
        if len(reference) > MAX_URL_LENGTH or not reference.isascii():
            return self._resolve(base, reference, encoding)
        if reference.startswith(("/", "http://", "https://")):
            known = self._known
        elif ":" not in reference and (reference[0].isalnum() or reference[0] in "._"):
            known = here
        else:
            return self._resolve(base, reference, encoding)
        if reference not in known:
            known[reference] = self._resolve(base, reference, encoding)
            self._learned += 1
        return known[reference]

    def _resolve(self, base: str, reference: str, encoding: str) -> str:
        url = resolve(base, reference, encoding, self._keep)
        return clipped(url and self._path_of(url)) or _NOWHERE


def clipped(path: str | None) -> str | None:
    """A path that is too long is kept just long enough to be refused as that."""
    return path and path[: MAX_URL_LENGTH + 1]
