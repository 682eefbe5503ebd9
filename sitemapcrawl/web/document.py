"""Reading an HTML page, in one pass where it can be done."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import frostwork

from sitemapcrawl.web.jsonld import top_nodes

# A selector, or a selector with the sub-selectors to take from each match.
Selectors = Mapping[str, str | tuple[str, Mapping[str, Any]]]
Attributes = dict[str, str | None]

MAX_LINKS = 200_000
LONGEST_PLACEHOLDER = 100
WHITE_SPACE = b" \t\n\r\f"

_WAITING = re.compile(r"\bloading\b|please wait|javascript|(?:\.\.\.|…)$", re.IGNORECASE)
_MAIN = ":is(main, [role=main])"
_FOLLOWED = ':not([rel~="nofollow" i])::attr(href)'
_SURROUND = (
    ":is(header, nav, aside, footer, script, style, noscript, template,"
    " [role=banner], [role=navigation], [role=complementary], [role=contentinfo])"
)


def attributes(*names: str) -> dict[str, str]:
    return {name: f"::attr({name})" for name in names}


_RESOURCES = "[rel=stylesheet], [rel=preload], [rel=modulepreload], [rel=preconnect], [rel=dns-prefetch], [rel$=icon]"
_LINK = attributes("rel", "href", "hreflang", "lang", "media", "type")
_BASICS: Selectors = {
    "links": f":is(a, area){_FOLLOWED}",
    "frames": ":is(iframe, frame)::attr(src)",
    "title": "title::text",
    "json_ld": 'script[type^="application/ld+json" i]::text',
    "metas": ("meta[content]", attributes("name", "property", "content")),
    "head_links": (f"head link[href]:not({_RESOURCES})", _LINK),
    "stray_links": "html > link::attr(href)",
}
# Seldom needed, and then read in a second pass.
_RARITIES: Selectors = {
    "scripts": ("script", attributes("type")),
    "after_head": ("head ~ link[href]", _LINK),
    "after_body": "body ~ link::attr(href)",
}


def _content_selectors(region: str) -> Selectors:
    return {
        **({} if region == _MAIN else {"mains": (_MAIN, attributes("role"))}),
        "text": f"{region} ::text",
        "other_text": f"{region} {_SURROUND} ::text",
        "pictures": f"{region} img::attr(src)",
        "lazy_pictures": f"{region} img::attr(data-src)",
        "other_pictures": f"{region} {_SURROUND} img::attr(src), {region} {_SURROUND} img::attr(data-src)",
    }


@dataclass(slots=True)
class Document:
    body: bytes
    encoding: str
    base: str
    refresh: tuple[float, str] | None
    title: str
    links: list[str]
    head_links: list[Attributes]
    metas: dict[str, list[str]]  # contents by name or property, in lower case
    structured: list[dict[str, Any]]  # the top-level JSON-LD nodes
    text: str  # the main text
    squeezed: bytes  # the title and main text, without the white space that reformatting would change
    pictures: list[str]  # the main images
    is_shell: bool
    found: dict[str, Any] = field(repr=False)  # by selector name, for extensions

    @property
    def has_content(self) -> bool:
        return bool(self.pictures) or not _is_blank(self.text)

    @property
    def has_text(self) -> bool:
        """Whether anything can be read on it, if only the words of a link."""
        return not _is_blank(self.text) or bool(self.links)

    def meta(self, *names: str) -> str | None:
        return next((self.metas[name][0] for name in names if name in self.metas), None)


class DocumentReader:
    def __init__(self, more: Selectors | None = None) -> None:
        regions = {name: _content_selectors(name) for name in (_MAIN, "body")}
        self._whole = {name: _schema({**_BASICS, **(more or {}), **content}) for name, content in regions.items()}
        self._content = {name: _schema(content) for name, content in regions.items()}
        self._rarities = _schema(_RARITIES)
        self._region = _MAIN

    def read(self, url: str, body: bytes, charset: str | None) -> Document:
        """Several threads may call it at once."""
        encoding = frostwork.detect_encoding(body, frostwork.resolve_label(charset) if charset else None, url=url)
        # Pages of one site are built alike, so the region that served the last one is tried first.
        region = self._region
        item, navigation = self._whole[region].extract_with_navigation(body, url, encoding)
        found = item.to_dict()
        if region == "body" and found["mains"]:
            region = _MAIN
            found |= self._content[_MAIN].extract(body, encoding).to_dict()
        if region == _MAIN and not found["pictures"] and all(map(_is_blank, found["text"])):
            found |= self._content["body"].extract(body, encoding).to_dict()  # <main> is empty, or there is none
            region = _MAIN if found["mains"] else "body"
        self._region = region

        text = _main_text(found["text"], found["other_text"])
        surrounding = set(found["other_pictures"])
        pictures = [source for source in found["pictures"] + found["lazy_pictures"] if source not in surrounding]
        # Either a frame of navigation around nothing, or no more than a word and a spinner.
        bare = (_is_blank(text) and not pictures) or (
            not found["links"] and len(pictures) <= 1 and _is_placeholder(text.strip())
        )
        if bare or found["stray_links"]:
            found |= self._rarities.extract(body, encoding).to_dict()
            # A browser puts what stands between </head> and <body> into the head.
            found["head_links"] += found["after_head"][: len(found["after_head"]) - len(found["after_body"])]
        refresh = navigation.meta_refresh
        title = " ".join(found["title"][0].split()) if found["title"] else ""
        return Document(
            body=body,
            encoding=encoding,
            base=navigation.base_url or url,
            refresh=(refresh.delay, refresh.url) if refresh else None,
            title=title,
            links=found["links"] + found["frames"],
            head_links=found["head_links"],
            metas=_by_name(found["metas"]),
            structured=list(top_nodes(found["json_ld"])),
            text=text,
            squeezed=f"{title}\0{text}".encode().translate(None, WHITE_SPACE),
            pictures=pictures,
            is_shell=bare and not found["frames"] and _runs_code(found["scripts"]),
            found=found,
        )


def _schema(selectors: Selectors) -> frostwork.Page:
    schema = frostwork.Page()
    for name, selector in selectors.items():
        if isinstance(selector, str):
            schema.field_all(name, selector)
        else:
            schema.many(name, selector[0], dict(selector[1]))
    return schema


def _main_text(nodes: list[str], surrounding: list[str]) -> str:
    """Selectors cannot exclude by ancestor, so the surrounding text is struck out of the whole, in order."""
    unwanted = [node for node in surrounding if not node.isspace()]
    if not unwanted:
        return "".join(nodes)
    places, at = [], -1
    for node in unwanted:
        places.append(at := nodes.index(node, at + 1))
    # The first copy of a text may be the page's own, as when a sidebar begins with its title. The copy to strike
    # out is then the one that stands right before the next unwanted text.
    kept = nodes.copy()
    following = len(nodes)
    for at in reversed(places):
        before = following - 1
        while before > at and nodes[before].isspace():
            before -= 1
        following = before if nodes[before] == nodes[at] else at
        kept[following] = ""
    return "".join(kept)


def _runs_code(scripts: list[Attributes]) -> bool:
    return any("json" not in (script["type"] or "") for script in scripts)


def _is_placeholder(text: str) -> bool:
    """Such as "Loading", in any language if it trails off."""
    return len(text) < LONGEST_PLACEHOLDER and (not text or bool(_WAITING.search(text)))


def _is_blank(text: str) -> bool:
    return not text or text.isspace()


def _by_name(metas: list[Attributes]) -> dict[str, list[str]]:
    contents: dict[str, list[str]] = {}
    for meta in metas:
        for name in {meta["name"], meta["property"]}:
            if name:
                contents.setdefault(name.strip().lower(), []).append(meta["content"] or "")
    return contents
