"""Splitting a page's tree into regions.

Every walk of the whole tree costs about a twentieth of parsing it for each part of the selector. So elements are
picked by tag or by a short selector first, and a long selector is tried on those alone.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from turbohtml import Element, Node

from sitemapcrawl.content.regions import (
    ENTRY,
    FIELDS,
    HEADING,
    MEDIA,
    MEDIA_SIZE,
    PASSWORD,
    REPEATED,
    Region,
    region_of,
    squeezed,
)

MAX_REGIONS = 60  # any further ones are merged

# A first guess at the template, which needs no other page.
SURROUNDINGS = (
    ":is(nav, aside, [role=banner], [role=navigation], [role=complementary], [role=contentinfo], [role=search],"
    " :is(header, footer):not(:is(article, main, section, [role=main]) *), #header, #footer, #sidebar, #comments,"
    " .comments-area, .comment-list, .breadcrumb, .breadcrumbs, div.nav, ul.nav):not(body, main, [role=main])"
)
_MAY_SURROUND = (
    *("nav", "aside", "header", "footer", "div.nav", "ul.nav"),
    "[id], [role], [class*=breadcrumb], [class*=comment]",
)
_CONTAINER_TAGS = (
    *("div", "section", "article", "main", "header", "footer", "figure", "details", "dialog"),
    *("ul", "ol", "dl", "table", "td", "form", "h1"),
)
_CONTAINER = ":not(td:not([id]), a *)"
_NOT_TEXT_TAGS = ("script", "style", "noscript", "title", "svg", "label", "button", "option", "legend")
_CONTROL_TAGS = ("input", "textarea", "select")
_MEDIA_TAGS = ("img", "iframe", "frame", "video", "audio", "source", "embed", "object")
_NOT_FIELDS = frozenset({"hidden", "submit", "search", "button", "image"})
_ENTRY_FIELDS = frozenset({"textarea", "email", "password"})
_CACHE_BUSTER = re.compile(r"(\.(?:jpe?g|png|gif|webp|avif|svg))\?.*", re.IGNORECASE)
_IMAGE_FILE = re.compile(r"\.(?:jpe?g|png|gif|webp|avif)(?:$|\?)", re.IGNORECASE)
_TIMES = "time[datetime]", "span[title^='20']", "abbr[title^='20']"
_STARTS_WITH_DATE = re.compile(r"\d{4}-\d\d")

Holders = dict[str, tuple[Element, list[str]]]  # by name: the containers under one parent, and their texts


class Split(NamedTuple):
    regions: dict[str, Region]  # by name
    text: bytes  # without white space
    heading: str


def surroundings_of(tree: Node) -> list[Element]:
    candidates = chain.from_iterable(map(tree.select, _MAY_SURROUND))
    found = dict.fromkeys(each for each in candidates if each.matches(SURROUNDINGS))
    return [each for each in found if not each.select_one("main, [role=main]")]


def times_in(tree: Node) -> list[tuple[Element, str]]:
    """The elements whose text may be "3 days", with the dates that they stand for."""
    dates = ((each, each.attr("datetime") or each.attr("title") or "") for kind in _TIMES for each in tree.select(kind))
    return [(each, date) for each, date in dates if _STARTS_WITH_DATE.match(date)]


def split(roots: list[Element], language: str) -> Split:
    """This takes the elements apart."""
    holders: Holders = {}
    heading = ""
    for root in roots:
        for element in list(root.iter_elements(_NOT_TEXT_TAGS)):
            element.extract()
        containers = [each for each in root.iter_elements(_CONTAINER_TAGS) if each.matches(_CONTAINER)]
        for element in reversed([root, *containers]):
            tag, label = element.tag, element.attr("class") or element.attr("id")
            if tag == "h1":
                name, heading = tag, element.text
            elif label or not isinstance(parent := element.parent, Element):
                name = _name(tag, label)
            else:
                name = f"{_name(parent.tag, parent.attr('class') or parent.attr('id'))} > {tag}"
            if name in holders:
                holder, parts = holders[name]
                holder.append(element)
            else:  # made in the page's own tree, or each container would be copied into it
                holder, parts = holders[name] = element.wrap(Element("div")).extract(), []
            if tag == "ul" or tag == "ol":
                parts += element.stripped_strings
            elif (text := element.text) and not text.isspace():
                parts.append(text)

    regions, texts = {}, []
    for name, (holder, parts) in _bounded(holders).items():
        if parts:
            links = [each.text for each in holder.iter_elements("a") if each.attr("href") is not None]
            traits = HEADING if name == "h1" else REPEATED * (len(parts) > 1)
            regions[name], words = region_of(name, parts, len(squeezed("".join(links))), traits, language)
            texts.append(words)
        if others := list(holder.iter_elements(_MEDIA_TAGS + _CONTROL_TAGS)):
            regions |= _media_and_fields(name, others)
    return Split(regions, b"\0".join(texts), heading)


@lru_cache(maxsize=4096)
def _name(tag: str, label: str | None) -> str:
    first = re.sub(r"\d+", "", (label or "").strip().partition(" ")[0])[:60]
    return f"{tag}.{first}" if first else tag


def _bounded(holders: Holders) -> Holders:
    filled = [name for name, (_, parts) in holders.items() if parts]
    if len(filled) > MAX_REGIONS:
        rest, parts = Element("div"), []
        for name in sorted(filled, key=lambda name: (name != "h1", name))[MAX_REGIONS:]:
            holder, more = holders.pop(name)
            rest.append(holder)
            parts += more
        holders["other"] = rest, parts
    return holders


def _media_and_fields(name: str, elements: list[Element]) -> Iterator[tuple[str, Region]]:
    sources, thumbnails, fields = [], 0, []
    for element in elements:
        if element.tag in _CONTROL_TAGS:
            if (kind := (element.attr("type") or element.tag).lower()) not in _NOT_FIELDS:
                fields.append(f"{kind} {element.attr('name')}")
            continue
        source = element.attr("data-src") or element.attr("src") or element.attr("data")
        if source and element.attr("width") not in ("0", "1", "2"):
            sources.append(_CACHE_BUSTER.sub(r"\1", source) if "?" in source else source)
            link = element.closest("a[href]")
            thumbnails += link is not None and not _IMAGE_FILE.search(link.attr("href") or "")
    if sources:
        region = region_of(f"{name} media", sources, traits=MEDIA | REPEATED * (len(sources) > 1))[0]
        # In a file's name, digits count: 1.jpg is not 2.jpg.
        key, exact, *_, traits = region
        yield f"{name} media", Region(key, exact, exact, MEDIA_SIZE * len(sources), MEDIA_SIZE * thumbnails, traits)
    if fields:
        kinds = [field.partition(" ")[0] for field in fields]
        # A quantity or a choice of size does not make a page a form. Something to be written in does.
        is_entry = kinds.count("text") + kinds.count("input") > 1 or not _ENTRY_FIELDS.isdisjoint(kinds)
        traits = FIELDS | ENTRY * is_entry | PASSWORD * ("password" in kinds)
        yield f"{name} fields", region_of(f"{name} fields", [name, *fields], traits=traits)[0]._replace(size=0)
