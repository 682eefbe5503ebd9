"""Language alternates. Stored as [[code, place], …]."""

import re
import sys
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any

from lxml import etree

from sitemapcrawl.content.declarations import declared_links
from sitemapcrawl.protocol.extensions.base import Extension, Source, Subject
from sitemapcrawl.protocol.finding import Finding
from sitemapcrawl.protocol.writer import escaped_url, unescaped_url
from sitemapcrawl.web.links import LinkResolver
from sitemapcrawl.web.urls import absolute

MAX_ALTERNATES = 1_000


@lru_cache(maxsize=1024)
def is_language_code(code: str) -> bool:
    """ISO 639-1, then perhaps an ISO 15924 script, then perhaps an ISO 3166-1 region; or x-default."""
    import pycountry  # slow to load, and most sites have one language

    if not code.isascii():  # the Kelvin sign has a plain k for its lower case
        return False
    language, *rest = code.lower().split("-")
    if rest and len(rest[0]) == 4 and pycountry.scripts.get(alpha_4=rest[0]):
        del rest[0]
    if rest and len(rest[0]) == 2 and pycountry.countries.get(alpha_2=rest[0]):
        del rest[0]
    return code.lower() == "x-default" or (not rest and pycountry.languages.get(alpha_2=language) is not None)


class Hreflang(Extension):
    name = "hreflang"
    prefix = "xhtml"
    namespace = "http://www.w3.org/1999/xhtml"

    def read(self, source: Source) -> list[tuple[str, str]]:
        pairs = [
            (code.strip()[:35], place)
            for base, relations, link in declared_links(source.url, source.headers, source.document)
            if (code := link.get("hreflang")) and "alternate" in relations
            if (place := source.place(link["href"], base))
        ]
        return pairs and list(dict.fromkeys(pairs))[:MAX_ALTERNATES]

    def related(self, data: Any) -> Iterable[str]:
        return [place for _, place in data if place.startswith("/")]

    def index(self, data: Any) -> dict[str, list[str]]:
        """The valid codes by place."""
        codes: dict[str, list[str]] = {}
        for code, place in data:
            if is_language_code(code):
                codes.setdefault(sys.intern(place), []).append(sys.intern(code))
        return codes

    def write(self, data: Any, subject: Subject) -> str:
        here = subject.path
        valid: dict[str, tuple[str, str]] = {}  # by code, since each may stand once
        names_for_here: list[str] = []
        for code, place in data:
            if place != here and place.startswith("/"):
                if not (back := subject.listed.get(place, {}).get(self.name, {}).get(here)):
                    continue
                names_for_here += back
            if is_language_code(code) and (place == here or code.lower() not in valid):
                valid[code.lower()] = (code, place)
        places = {place for _, place in valid.values()}
        if not places - {here}:
            return ""
        if here not in places:  # each entry must list itself, and its alternates say under which code
            free = [code for code in names_for_here if code.lower() not in valid]
            valid = {code.lower(): (code, here) for code in free[:1]} | valid
        return "".join(
            f'<xhtml:link rel="alternate" hreflang="{code}" href="{escaped_url(subject.loc(place))}"/>'
            for code, place in valid.values()
        )

    def recover(self, xml: str, resolver: LinkResolver) -> list[tuple[str, str]]:
        links = re.findall(r'hreflang="([^"]*)" href="([^"]*)"', xml)
        return [(code, resolver.place(resolver.scope.origin, unescaped_url(href)) or "") for code, href in links]

    def remarks(self, data: Any) -> Iterator[str]:
        return (
            f"The alternate {code!r} is left out: no such language or region."
            for code, _ in data
            if not is_language_code(code)
        )

    @classmethod
    def validate(cls, elements: list["etree._Element"], loc: str) -> Iterator[Finding]:
        links = [link for link in elements if link.get("hreflang") is not None or not link.get("media")]
        hrefs: dict[str, str | None] = {}
        for link in links:
            code, href = link.get("hreflang", ""), absolute(link.get("href", "").strip())
            if link.get("rel") != "alternate" or not code or not href:
                yield Finding(
                    check="hreflang-invalid",
                    detail='An xhtml:link needs rel="alternate", hreflang and an absolute href.',
                )
                return
            if not is_language_code(code):
                yield Finding(
                    check="hreflang-invalid", detail=f"`{code}` is not a language code with an optional region."
                )
            if hrefs.setdefault(code.lower(), href) != href:
                yield Finding(check="hreflang-invalid", detail=f"`{code}` is given to two URLs.")
        if links and absolute(loc) not in hrefs.values():
            yield Finding(check="hreflang-invalid", detail="The entry does not list itself among its alternates.")
