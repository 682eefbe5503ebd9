"""The one interface of sitemap extensions."""

import html
import re
from collections import Counter
from collections.abc import Container, Iterable, Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any, ClassVar, NamedTuple

from lxml import etree

from sitemapcrawl.content.document import Document, Tree
from sitemapcrawl.protocol.finding import Finding, invalid
from sitemapcrawl.protocol.text import xml_text
from sitemapcrawl.protocol.writer import escaped_url
from sitemapcrawl.web.headers import HeaderMap
from sitemapcrawl.web.links import LinkResolver
from sitemapcrawl.web.policy import UrlPolicy
from sitemapcrawl.web.scope import Scope
from sitemapcrawl.web.urls import MAX_URL_LENGTH, absolute

_INLINE_TAG = re.compile(r"</?(?:a|b|em|i|span|strong)(?:\s[^<>]*)?/?>")
_BREAK = re.compile(r"</?(?:br|div|li|p|ul)(?:\s[^<>]*)?/?>|[\x00-\x1f\ufffe\uffff]")
_W3C_DATE = re.compile(
    r"\d{4}(?:-(?:0[1-9]|1[0-2])(?:-\d\d(?:T\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[+-]\d\d:\d\d))?)?)?", re.ASCII
)


class Source(NamedTuple):
    """A page that is being read."""

    url: str
    headers: HeaderMap
    document: Document | None  # None for a PDF
    resolver: LinkResolver

    def place(self, reference: Any, base: str | None = None) -> str | None:
        """Where a reference leads: a path if that is in the scope, else a URL."""
        if not isinstance(reference, str) or not reference.strip() or reference.startswith("data:"):
            return None
        base = base or (self.document.base if self.document else self.url)
        place = self.resolver.place(base, reference, self.document.encoding if self.document else "utf-8")
        return place if place and len(self.resolver.scope.loc(place)) <= MAX_URL_LENGTH else None


@dataclass(slots=True)
class Subject:
    """A listed page whose entry is being written."""

    path: str
    scope: Scope
    no_images: bool
    is_news: bool
    now: float
    listed: Mapping[str, Mapping[str, Any]]  # the `index` of those of its `related` pages that are listed
    furniture: Container[str] = ()  # the images that many pages have
    policy: UrlPolicy | None = None

    def may_fetch(self, place: str, kind: str) -> bool:
        """Whether robots.txt lets the engine's robot for this kind of thing fetch it."""
        return self.policy is None or self.policy.engine_may_fetch(self.loc(place), kind)

    def loc(self, place: str) -> str:
        """What lies on the crawled origin is named by the public one, outside the scope's folder too."""
        scope = self.scope
        if scope.public_url and place.startswith(scope.origin + "/"):
            return scope.public.origin + place.removeprefix(scope.origin)
        return scope.loc(place)

    def url(self, tag: str, place: str) -> str:
        return f"<{tag}>{escaped_url(self.loc(place))}</{tag}>"


class Extension:
    """Reads plain data from a page, which the ledger stores, and later writes it into the page's entry."""

    name: ClassVar[str]  # of the option that switches it on
    prefix: ClassVar[str]
    namespace: ClassVar[str]
    section: ClassVar[str | None] = None  # if the entries that it writes to need shards of their own

    def __init__(self, options: Any) -> None:
        self.options = options

    def collect(self, tree: Tree) -> Any:
        """Takes what `read` needs beyond a Document's own fields. It finds that in `Document.collected`."""

    @property
    def reading_options(self) -> list[Any]:
        """The values of the options on which `read` depends."""
        return []

    def read(self, source: Source) -> Any:
        raise NotImplementedError

    def related(self, data: Any) -> Iterable[str]:
        """Paths that are to be crawled, and whose data `write` needs."""
        return ()

    def index(self, data: Any) -> Any:
        """A related page's data, arranged for `write` to look things up in."""

    def write(self, data: Any, subject: Subject) -> str:
        raise NotImplementedError

    def carry_over(self, xml: str, now: float) -> str:
        """What it has written into an earlier entry, and still holds."""
        found = re.search(rf"(?=<{self.prefix}:).*</?{self.prefix}:[^>]*>", xml, re.DOTALL)
        return found[0] if found else ""

    def recover(self, xml: str, resolver: LinkResolver) -> Any:
        """As much of a page's data as its earlier entry tells the pages to which it is `related`."""
        return ()

    def remarks(self, data: Any) -> Iterator[str]:
        """What `why` says of data that cannot be written."""
        return iter(())

    @classmethod
    def validate(cls, elements: list["etree._Element"], loc: str) -> Iterator[Finding]:
        """What is wrong with this extension's elements in one entry of anybody's sitemap."""
        raise NotImplementedError


def element(tag: str, text: object, limit: int | None = None) -> str:
    return f"<{tag}>{xml_text(str(text), limit)}</{tag}>" if text else ""


def plain_text(text: str | None) -> str:
    """Structured data often carries the markup and entities of the page that it was made from."""
    return " ".join(_BREAK.sub(" ", _INLINE_TAG.sub("", html.unescape(text or ""))).split())


def url_problem(tag: str, text: str | None) -> Finding | None:
    written = (text or "").strip()
    if written.lower().startswith(("http://", "https://")) and absolute(written):
        return None
    return invalid(
        f"{tag} {written[:100]!r} is not an absolute http or https URL." if written else f"{tag} is missing."
    )


def child_problems(
    parent: "etree._Element", prefix: str, once: str, repeated: Mapping[str, int] = {}
) -> Iterator[Finding]:
    """`once` has the names of the children that Google's schema allows once."""
    namespace, most = etree.QName(parent).namespace, dict.fromkeys(once.split(), 1) | dict(repeated)
    names = Counter(etree.QName(child).localname for child in parent.iterchildren(f"{{{namespace}}}*"))
    for name, count in names.items():
        if name not in most:
            yield invalid(f"{prefix}:{name} does not belong in {prefix}:{etree.QName(parent).localname}.")
        elif count > most[name]:
            yield invalid(f"{prefix}:{name} stands {count} times; the limit is {most[name]}.")


def is_w3c_date(text: str) -> bool:
    if not _W3C_DATE.fullmatch(text):
        return False
    try:
        return len(text) < len("2000-01-01") or bool(datetime.fromisoformat(text))
    except ValueError:  # such as the 30th of February
        return False
