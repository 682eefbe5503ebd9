"""Which URLs are the site's.

Inside the crawler a page is known by its *path*: its path and query. So a site that moves to
a twin origin, or is listed under a public one, keeps its history.
"""

from dataclasses import dataclass
from functools import cached_property

from sitemapcrawl.web.urls import split_origin


def site_name(origin: str) -> str:
    """What twin origins share: all but the scheme and a leading `www.`."""
    return origin.partition("://")[2].removeprefix("www.")


def folder_of(path: str) -> str:
    """A path taken as a folder. A last segment with a dot stands for its parent."""
    parent, _, last = path.partition("?")[0].rpartition("/")
    return f"{parent}/" if "." in last or not last else f"{parent}/{last}/"


def _rest(path: str, folder: str) -> str | None:
    """What follows the folder's name in a path that lies in it."""
    stem = len(folder) - 1
    inside = path.startswith(folder[:-1]) and path[stem : stem + 1] in ("", "/", "?")
    return path[stem:] if inside else None


@dataclass(frozen=True)
class Scope:
    origin: str
    folder: str
    public_url: str | None = None

    @classmethod
    def of(cls, start_url: str, public_url: str | None = None) -> "Scope":
        origin, path = split_origin(start_url)
        return cls(origin, folder_of(path), public_url)

    @property
    def key(self) -> str:
        return site_name(self.origin) + self.folder

    @cached_property
    def public(self) -> "Scope":
        """The same site as the sitemap names it. A public URL with no folder keeps the crawled one."""
        if self.public_url is None:
            return self
        scope = Scope.of(self.public_url)
        return scope if scope.folder != "/" else Scope(scope.origin, self.folder)

    def is_twin(self, origin: str) -> bool:
        return site_name(origin) == site_name(self.origin)

    def path_of(self, url: str) -> str | None:
        """The path of a resolved URL that belongs to the site, its twins or its public name."""
        origin, path = split_origin(url)
        if (origin == self.origin or self.is_twin(origin)) and _rest(path, self.folder) is not None:
            return path
        if self.public is self or not self.public.is_twin(origin):
            return None
        rest = _rest(path, self.public.folder)
        return None if rest is None else _rooted(self.folder[:-1] + rest)

    def url(self, path: str) -> str:
        """Where a path is fetched. A URL outside the scope stands for itself."""
        return self.origin + path if path.startswith("/") else path

    def public_path(self, path: str) -> str:
        public = self.public
        return path if public.folder == self.folder else public.folder[:-1] + path[len(self.folder) - 1 :]

    def loc(self, path: str) -> str:
        """How a path is listed. A URL outside the scope stands for itself."""
        return self.public.origin + self.public_path(path) if path.startswith("/") else path


def _rooted(path: str) -> str:
    return path if path.startswith("/") else f"/{path}"
