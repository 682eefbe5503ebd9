"""Reading an HTML page as a browser's parser does."""

import json
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from typing import Any
from urllib.parse import unquote

import turbohtml
from turbohtml import Element

from sitemapcrawl.content.jsonld import steady, top_nodes
from sitemapcrawl.content.regions import DATA, HEADING, MEDIA, MEDIA_SIZE, SUBSTANTIAL, Region, region_of
from sitemapcrawl.content.splitting import Split, split, surroundings_of, times_in

Tree = turbohtml.Document
Collector = Callable[[Tree], Any]  # takes what a sitemap extension needs from the tree
Attributes = dict[str, str | None]

MAX_LINKS = 200_000
MAX_PLACEHOLDER_LENGTH = 100
MAX_WAITING_WORDS = 30  # bytes, beside a menu: streamed content leaves its "Loading" in the markup

_WAITING = re.compile(
    r"(?<!down)(?<!up)loading|pleasewait|(?:enable|needs?|requires?)javascript|^.{0,25}(?:\.\.\.|…)$", re.IGNORECASE
)
_SELF_CLOSED = re.compile(rb"<(script|title|style|iframe|textarea|noscript|template)\b([^<>]*)/>")
_SCRIPT_REDIRECT = re.compile(
    r"""\s*(?:(?:window|document|top|self)\.)*location(?:(?:\.href)?\s*=\s*|\.(?:replace|assign)\(\s*)"""
    r"""(["'])([^"'\\]+)\1\s*\)?[\s;]*"""
)
_FOLLOWED = "a[href]:not([rel~=nofollow i])", "area[href]:not([rel~=nofollow i])"
_RESOURCES = "[rel=stylesheet], [rel=preload], [rel=modulepreload], [rel=preconnect], [rel=dns-prefetch], [rel$=icon]"
_MODIFIED = "[itemprop~=dateModified], .updated, .dt-updated, .modified"
_PUBLISHED = "[itemprop~=datePublished], .published, .dt-published, time[pubdate]"
# One walk finds all that the selectors around this line may match.
_MARKED = "[itemprop], [itemtype], article, time, [class*=updated], [class*=modified], [class*=published]"
_OTHER_ITEMS = "[itemprop~=review], [itemprop~=comment], [itemprop~=image], [itemprop~=video]"
_ENTRIES, _BOOKMARK = "article, .hentry, .h-entry", ":is(h1, h2) > a[rel~=bookmark]"
_ARTICLES = ":is(article, [itemtype$=Article], [itemtype$=BlogPosting]):not(article *)"


@dataclass(frozen=True)
class Selectors:
    """The user's CSS selectors, which override what is guessed or learned."""

    content: str | None = None
    ignore: str | None = None
    date: str | None = None


@dataclass(slots=True)
class Document:
    encoding: str
    base: str
    refresh: tuple[float, str] | None
    language: str
    title: str
    links: list[str]
    head_links: list[Attributes]
    metas: dict[str, list[str]]  # contents by name or property, in lower case
    structured: list[dict[str, Any]]  # the top-level JSON-LD nodes
    collected: dict[str, Any] = field(repr=False)  # by extension
    selected_date: str | None = None  # what `date_selector` matches
    # These are of the content, without its surroundings.
    modified: list[str] = field(default_factory=list)  # the dates in microdata and microformats
    published: list[str] = field(default_factory=list)
    is_one_article: bool = False
    heading: str = ""
    text: bytes = b""  # without white space
    regions: dict[str, Region] = field(default_factory=dict)  # by name
    is_shell: bool = False

    @property
    def has_content(self) -> bool:
        return bool(self.text) or any(region.traits & MEDIA for region in self.regions.values())

    def meta(self, *names: str) -> str | None:
        return next((self.metas[name][0] for name in names if name in self.metas), None)


def attributes(element: Element, *names: str) -> Attributes:
    return {name: element.attr(name) for name in names}


def read_document(
    url: str,
    body: bytes,
    charset: str | None,
    collectors: Mapping[str, Collector] = {},
    selectors: Selectors = Selectors(),
    *,
    is_xhtml: bool = False,
) -> Document:
    tree = _parse(_SELF_CLOSED.sub(rb"<\1\2></\1>", body) if is_xhtml else body, charset)
    # A selector that names one tag is looked up in the tree's index. Anything else walks the tree.
    refresh = tree.meta_refresh() if tree.select_one("meta[http-equiv]") else None
    base, metas = tree.base_url(url) if tree.select_one("base") else url, _metas(tree)
    _open_noscripts(tree)
    title = tree.select_one("title:not(svg title)")
    # A framework that streams the title into the body streams the rest of the head with it.
    head = "" if title and not title.closest("head") else "head "
    anchors = [each.attr("href") or "" for selector in _FOLLOWED for each in tree.select(selector)]
    frames = [each.attr("src") or "" for each in tree.select("iframe[src]") + tree.select("frame[src]")]
    scripts = [((each.attr("type") or "").lower(), each) for each in tree.select("script")]
    code = [each for kind, each in scripts if "json" not in kind]
    dated = tree.select_one(selectors.date) if selectors.date else None
    document = Document(
        encoding=tree.encoding or "utf-8",
        base=base,
        refresh=refresh if refresh and refresh[1] else None,
        language=(tree.root and tree.root.attr("lang")) or "",
        title=" ".join(title.text.split()) if title else "",
        links=anchors + frames,
        head_links=[
            attributes(link, "rel", "href", "hreflang", "lang", "media", "type")
            for link in tree.select(f"{head}link[href]:not({_RESOURCES})")
        ],
        metas=metas,
        structured=list(top_nodes(each.text for kind, each in scripts if kind.startswith("application/ld+json"))),
        collected={name: collect(tree) for name, collect in collectors.items()},
        selected_date=_date_of(dated) if dated else None,
    )
    _read_content(document, url, tree, selectors)
    if len(document.text) < MAX_PLACEHOLDER_LENGTH and not frames:
        # A shell is a frame of navigation around nothing, or no more than a word and a spinner.
        media = sum(region.size for region in document.regions.values() if region.traits & MEDIA)
        is_waiting = media <= MEDIA_SIZE and (not document.text or _WAITING.search(document.text.decode()))
        is_brief = 0 < len(document.text) <= MAX_WAITING_WORDS
        document.is_shell = bool(code) and (not document.has_content or bool(is_waiting and (not anchors or is_brief)))
        if len(anchors) <= 1 and (
            found := next(filter(None, (_SCRIPT_REDIRECT.fullmatch(e.text) for e in code)), None)
        ):
            document.refresh, document.is_shell = document.refresh or (0, found[2]), False
    return document


def _parse(body: bytes, charset: str | None) -> Tree:
    """As with scripts enabled, so that a tracking pixel in a `noscript` does not end the head."""
    how: dict[str, Any] = {"positions": False, "scripting": True, "allow_declarative_shadow_roots": False}
    tree = None
    if charset:
        with suppress(LookupError):
            tree = turbohtml.parse(body, encoding=charset, **how)
    tree = tree or turbohtml.parse(body, **how)
    for template in tree.select("template:not([shadowrootmode])"):
        template.extract()
    return tree


def _open_noscripts(tree: Tree) -> None:
    """Search engines follow the links in a `noscript`, and index its images."""
    for noscript in tree.select("body noscript"):
        markup, noscript.tag = noscript.text, "div"
        noscript.set_inner_html(markup)
        noscript.tag = "noscript"


def _metas(tree: Tree) -> dict[str, list[str]]:
    contents: dict[str, list[str]] = {}
    for meta in tree.select("meta[content]"):
        for name in {meta.attr("name"), meta.attr("property"), meta.attr("itemprop") if meta.closest("head") else None}:
            if name:
                contents.setdefault(name.strip().lower(), []).append(meta.attr("content") or "")
    return contents


def _date_of(element: Element) -> str:
    return element.attr("datetime") or element.attr("content") or element.attr("title") or element.text[:200]


def _own_dates(marked: list[Element], selector: str, url: str) -> list[str]:
    """Not those of a review, say, or of an entry in a list, whose heading links to the entry's own page."""

    @cache
    def leads_away(entry: Element | None) -> bool:
        link = entry.select_one(_BOOKMARK) if entry else None
        return link is not None and _last_segment(link.attr("href") or "") not in ("", _last_segment(url))

    dated = (each for each in marked if each.matches(selector) and not each.closest(_OTHER_ITEMS))
    return [_date_of(each) for each in dated if not leads_away(each.closest(_ENTRIES))]


def _last_segment(url: str) -> str:
    """The origin and the folder may differ, as on a staging server."""
    return unquote(url.partition("#")[0].removesuffix("index.html").rstrip("/").rpartition("/")[2])


def _read_content(document: Document, url: str, tree: Tree, selectors: Selectors) -> None:
    """This takes the tree apart."""
    if selectors.ignore:
        tree.remove(selectors.ignore)
    times = times_in(tree)
    roots = tree.select(f":is({selectors.content}):not(:is({selectors.content}) *)") if selectors.content else []
    asides = []
    if not roots:
        roots = tree.select("body") or tree.select("html > frameset")
        asides = [each.extract() for each in surroundings_of(tree)]
    marked = [each for root in roots for each in root.select(_MARKED)]
    if marked:
        document.modified, document.published = (_own_dates(marked, each, url) for each in (_MODIFIED, _PUBLISHED))
    articles = [each for each in marked if each.matches(_ARTICLES)]
    document.is_one_article = len(articles) == 1 and articles[0].matches(":has(h1):not(.type-page), :not(article)")

    for element, date in times:
        element.set_text(date)
    content = split(roots, document.language)
    if len(content.text) < SUBSTANTIAL:
        content = _with_misplaced_prose(content, asides, document.language)
    document.regions, document.text, document.heading = content
    document.regions["title"] = region_of("title", [document.title], traits=HEADING)[0]
    if document.structured:
        data = json.dumps(steady(document.structured), sort_keys=True)
        document.regions["structured data"] = region_of("structured data", [data], traits=DATA)[0]


def _with_misplaced_prose(content: Split, asides: list[Element], language: str) -> Split:
    """Some themes put a page's text in a `header` or an `aside`. It then outweighs all the rest."""
    more = split([each for each in asides if each.matches("header, aside, #header, #comments")], language)
    if sum(region.prose for region in more.regions.values() if not region.traits & MEDIA) < SUBSTANTIAL:
        return content
    return Split(more.regions | content.regions, content.text + b"\0" + more.text, content.heading or more.heading)
