"""Reading an HTML page as a browser's parser does."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import turbohtml
from turbohtml import Element

from sitemapcrawl.content.jsonld import top_nodes

Tree = turbohtml.Document
Collector = Callable[[Tree], Any]  # takes what a sitemap extension needs from the tree
Attributes = dict[str, str | None]

MAX_LINKS = 200_000
MAX_PLACEHOLDER_LENGTH = 100
WHITE_SPACE = b" \t\n\r\f"

_WAITING = re.compile(r"\bloading\b|please wait|javascript|(?:\.\.\.|…)$", re.IGNORECASE)
_SELF_CLOSED = re.compile(rb"<(script|title|style|iframe|textarea|noscript|template)\b([^<>]*)/>")
_RESOURCES = "[rel=stylesheet], [rel=preload], [rel=modulepreload], [rel=preconnect], [rel=dns-prefetch], [rel$=icon]"
_SURROUNDINGS = (
    "header, nav, aside, footer, script, style, noscript,"
    " [role=banner], [role=navigation], [role=complementary], [role=contentinfo]"
)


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
    collected: dict[str, Any] = field(repr=False)  # by extension
    text: str = ""  # the main text
    pictures: list[str] = field(default_factory=list)  # the main images
    is_shell: bool = False

    @property
    def squeezed(self) -> bytes:
        """The title and main text, without the white space that reformatting would change."""
        return f"{self.title}\0{self.text}".encode().translate(None, WHITE_SPACE)

    @property
    def has_content(self) -> bool:
        return bool(self.pictures or self.text.strip())

    @property
    def has_text(self) -> bool:
        """Whether anything can be read on it, if only the words of a link."""
        return bool(self.text.strip() or self.links)

    def meta(self, *names: str) -> str | None:
        return next((self.metas[name][0] for name in names if name in self.metas), None)


def attributes(element: Element, *names: str) -> Attributes:
    return {name: element.attr(name) for name in names}


def read_document(
    url: str, body: bytes, charset: str | None, collectors: Mapping[str, Collector] = {}, *, is_xhtml: bool = False
) -> Document:
    tree = _parse(_SELF_CLOSED.sub(rb"<\1\2></\1>", body) if is_xhtml else body, charset)
    refresh, base = tree.meta_refresh(), tree.base_url(url)
    metas = _metas(tree)
    _open_noscripts(tree)
    title = tree.select_one("title:not(svg title)")
    anchors = [
        each.attr("href") or ""
        for each in tree.select("a[href]:not([rel~=nofollow i]), area[href]:not([rel~=nofollow i])")
    ]
    frames = [each.attr("src") or "" for each in tree.select("iframe[src], frame[src]")]
    scripts = [((each.attr("type") or "").lower(), each) for each in tree.iter_elements("script")]
    document = Document(
        body=body,
        encoding=tree.encoding or "utf-8",
        base=base,
        refresh=refresh if refresh and refresh[1] else None,
        title=" ".join(title.text.split()) if title else "",
        links=anchors + frames,
        head_links=[
            attributes(link, "rel", "href", "hreflang", "lang", "media", "type")
            for link in tree.select(f"head link[href]:not({_RESOURCES})")
        ],
        metas=metas,
        structured=list(top_nodes(each.text for kind, each in scripts if kind.startswith("application/ld+json"))),
        collected={name: collect(tree) for name, collect in collectors.items()},
    )
    document.text, document.pictures = _main_content(tree)
    # A shell is a frame of navigation around nothing, or no more than a word and a spinner.
    is_bare = not document.has_content or (
        not anchors and len(document.pictures) <= 1 and _is_placeholder(document.text)
    )
    document.is_shell = is_bare and not frames and any("json" not in kind for kind, _ in scripts)
    return document


def _parse(body: bytes, charset: str | None) -> Tree:
    """As with scripts enabled, so that a tracking pixel in a `noscript` does not end the head."""
    how: dict[str, Any] = {"positions": False, "scripting": True, "allow_declarative_shadow_roots": False}
    tree = None
    if charset:
        with suppress(LookupError):
            tree = turbohtml.parse(body, encoding=charset, **how)
    return (tree or turbohtml.parse(body, **how)).remove("template:not([shadowrootmode])")


def _open_noscripts(tree: Tree) -> None:
    """Search engines follow the links in a `noscript`, and index its images."""
    for noscript in tree.select("body noscript"):
        markup, noscript.tag = noscript.text, "div"
        noscript.set_inner_html(markup)
        noscript.tag = "noscript"


def _metas(tree: Tree) -> dict[str, list[str]]:
    contents: dict[str, list[str]] = {}
    for meta in tree.select("meta[content]"):
        for name in {meta.attr("name"), meta.attr("property")}:
            if name:
                contents.setdefault(name.strip().lower(), []).append(meta.attr("content") or "")
    return contents


def _main_content(tree: Tree) -> tuple[str, list[str]]:
    """The text and images of `main`, or of `body` where that is missing or empty. This takes the tree apart."""
    for selector in (":is(main, [role=main]):not(:is(main, [role=main]) *)", "body"):
        parts = [part.remove(_SURROUNDINGS) for part in tree.select(selector)]
        text, images = "".join(part.text for part in parts), [image for part in parts for image in part.select("img")]
        pictures = [source for name in ("src", "data-src") for image in images if (source := image.attr(name))]
        if pictures or text.strip():
            break
    return text, pictures


def _is_placeholder(text: str) -> bool:
    """Such as "Loading", in any language if it trails off."""
    text = text.strip()
    return len(text) < MAX_PLACEHOLDER_LENGTH and (not text or bool(_WAITING.search(text)))
