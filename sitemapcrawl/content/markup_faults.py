"""What only an audit reads of a page: its anchors, and the declarations that engines will not use."""

from collections.abc import Iterator
from typing import NamedTuple

from sitemapcrawl.content.declarations import canonical_references, declared_links
from sitemapcrawl.content.document import Document, Tree
from sitemapcrawl.web.headers import HeaderMap
from sitemapcrawl.web.links import LinkResolver

KEY = "audit"  # in a Document's `collected`, and in a Page's `extras`
MAX_ANCHOR_TEXT = 200


class Markup(NamedTuple):
    anchors: list[tuple[str, str, str]]  # href, text and rel
    body_canonicals: list[str]


def collect(tree: Tree) -> Markup:
    anchors = []
    for anchor in tree.select("a[href], area[href]"):
        if not (text := " ".join(anchor.text[: 4 * MAX_ANCHOR_TEXT].split())):
            image = anchor.select_one("img[alt]") or anchor
            text = " ".join((image.attr("alt") or anchor.attr("aria-label") or anchor.attr("title") or "").split())
        anchors.append((anchor.attr("href") or "", text[:MAX_ANCHOR_TEXT], anchor.attr("rel") or ""))
    return Markup(anchors, [link.attr("href") or "" for link in tree.select("body link[rel~=canonical i][href]")])


def canonical_faults(url: str, headers: HeaderMap, document: Document, resolver: LinkResolver) -> Iterator[str]:
    places = {resolver.place(base, href) for base, href in canonical_references(url, headers, document)}
    if len(named := sorted(map(resolver.scope.loc, filter(None, places)))) > 1:
        yield f"It has canonicals that conflict: {' and '.join(named[:3])}"
    elif not named and (outside := document.collected[KEY].body_canonicals):
        yield f"Its canonical, {outside[0][:300]}, is outside the head, or after an element that ends the head."


def hreflang_faults(url: str, headers: HeaderMap, document: Document) -> Iterator[str]:
    links = (link for _, relations, link in declared_links(url, headers, document) if "alternate" in relations)
    hrefs = ((link["href"] or "").strip() for link in links if link.get("hreflang"))
    if relative := next((href for href in hrefs if not href.lower().startswith(("http://", "https://"))), None):
        yield f"An alternate's URL must be absolute, and {relative[:300]} is not."
