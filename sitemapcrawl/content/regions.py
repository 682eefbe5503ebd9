"""A page as a few regions, each with a hash and a size. The site model is learned from these alone."""

import re
import struct
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from turbohtml import Element
from xxhash import xxh32_intdigest

WHITE_SPACE, DIGITS = b" \t\n\r\f", b"0123456789"
MAX_REGIONS = 60  # any further ones are merged
MEDIA_SIZE = 100  # an image or an embed weighs as much as this many bytes of text
SUBSTANTIAL = 200  # bytes of prose

# Bits of `Region.traits`.
REPEATED, HEADING, MEDIA, FIELDS, ENTRY, PASSWORD, DATA = 1, 2, 4, 8, 16, 32, 64

# A first guess at the template, which needs no other page.
SURROUNDINGS = (
    ":is(nav, aside, [role=banner], [role=navigation], [role=complementary], [role=contentinfo], [role=search],"
    " :is(header, footer):not(:is(article, main, section, [role=main]) *), #header, #footer, #sidebar, #comments,"
    " .comments-area, .comment-list, .breadcrumb, .breadcrumbs):not(body, main, [role=main])"
)
_CONTAINERS = (
    ":is(div, section, article, main, header, footer, ul, ol, dl, table, form, figure, details, dialog, h1, td[id])"
    ":not(a *)"
)
_NOT_TEXT = "script, style, noscript, title, svg, label, button, option, legend, input[type=hidden]"
_MEDIA = "img, iframe, frame, video, audio, source, embed, object"
_CONTROLS = "input:not([type=submit], [type=search], [type=button], [type=image]), textarea, select"
_ENTRY_FIELDS = frozenset({"textarea", "email", "password"})
_LISTS = frozenset({"ul", "ol"})
_CACHE_BUSTER = re.compile(r"(\.(?:jpe?g|png|gif|webp|avif|svg))\?.*", re.IGNORECASE)
_IMAGE_FILE = re.compile(r"\.(?:jpe?g|png|gif|webp|avif)(?:$|\?)", re.IGNORECASE)
_TIMES = "time[datetime], span[title^='20'], abbr[title^='20']"
_STARTS_WITH_DATE = re.compile(r"\d{4}-\d\d")
_AGE = re.compile(rb"(?:(?:\d+|an?)(?:sec(?:ond)?|min(?:ute)?|hour|day|week|month|year)s?[.,]?)+$")
_ROW = struct.Struct("<5IB")


class Region(NamedTuple):
    """All the containers of a page that have one name, without the containers inside them."""

    key: int  # of the name
    exact: int  # of its parts, in any order
    words: int  # likewise, without digits and repetitions
    size: int
    link_size: int
    traits: int

    @property
    def prose(self) -> int:
        return self.size - self.link_size

    @property
    def is_links(self) -> bool:
        return self.link_size * 2 > self.size


class Split(NamedTuple):
    regions: dict[str, Region]  # by name
    text: bytes  # without white space
    heading: str


def pack(regions: Iterable[Region]) -> bytes:
    return b"".join([_ROW.pack(*region) for region in regions])


def unpack(data: bytes | None) -> list[Region]:
    return list(map(Region._make, _ROW.iter_unpack(data or b"")))


def keys_in(data: bytes) -> Iterator[int]:
    return (row[0] for row in _ROW.iter_unpack(data))


def squeezed(text: str) -> bytes:
    """Without the white space that reformatting would change."""
    return text.encode().translate(None, WHITE_SPACE)


def region_of(name: str, parts: list[str], link_size: int = 0, traits: int = 0) -> tuple[Region, bytes]:
    """Also returns its text."""
    text = squeezed("\0".join(parts))
    if b"ago" in text:
        text = _without_ages(text)
    plain = text.translate(None, DIGITS)
    if len(parts) > 1:
        text = b"\0".join(sorted(filter(None, text.split(b"\0"))))
        plain = b"\0".join(sorted(set(filter(None, plain.split(b"\0")))))
    size = len(text) - text.count(0)
    key = xxh32_intdigest(name.encode())
    return Region(key, xxh32_intdigest(text), xxh32_intdigest(plain, 1), size, min(link_size, size), traits), text


def _without_ages(text: bytes) -> bytes:
    """Such as "3 days ago". A search of the whole text would cost as much as parsing it."""
    *pieces, last = text.split(b"ago")
    ages = (_AGE.search(piece, max(0, len(piece) - 40)) for piece in pieces)
    return b"".join(
        [*(piece[: age.start()] if age else piece + b"ago" for piece, age in zip(pieces, ages, strict=True)), last]
    )


def split(roots: list[Element]) -> Split:
    """This takes the elements apart."""
    holders: dict[str, tuple[Element, list[str]]] = {}
    heading = ""
    for root in roots:
        root.remove(_NOT_TEXT)
        for time in root.select(_TIMES):  # its text may be "3 days"
            if _STARTS_WITH_DATE.match(exact := time.attr("datetime") or time.attr("title") or ""):
                time.set_text(exact)
        for element in reversed([root, *root.select(_CONTAINERS)]):
            tag, label = element.tag, element.attr("class") or element.attr("id")
            if label or (parent := element.parent) is None or not isinstance(parent, Element):
                name = _name(tag, label)
            else:
                name = f"{_name(parent.tag, parent.attr('class') or parent.attr('id'))} > {tag}"
            if tag == "h1":
                name, heading = tag, element.text
            holder, parts = holders.get(name) or holders.setdefault(name, (Element("div"), []))
            if tag in _LISTS:
                parts += element.stripped_strings
            elif (text := element.text) and not text.isspace():
                parts.append(text)
            holder.append(element)

    regions, texts = {}, []
    for name, (holder, parts) in _bounded(holders).items():
        if parts:
            link_size = len(squeezed("".join(holder.xpath(".//a[@href]//text()"))))  # type: ignore[arg-type]
            traits = HEADING if name == "h1" else REPEATED * (len(parts) > 1)
            regions[name], words = region_of(name, parts, link_size, traits)
            texts.append(words)
        if others := holder.select(f"{_MEDIA}, {_CONTROLS}"):
            regions |= _media_and_fields(name, others)
    return Split(regions, b"\0".join(sorted(texts)), heading)


@lru_cache(maxsize=4096)
def _name(tag: str, label: str | None) -> str:
    first = re.sub(r"\d+", "", (label or "").strip().partition(" ")[0])[:60]
    return f"{tag}.{first}" if first else tag


def _bounded(holders: dict[str, tuple[Element, list[str]]]) -> dict[str, tuple[Element, list[str]]]:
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
        if element.tag in ("input", "textarea", "select"):
            fields.append(f"{(element.attr('type') or element.tag).lower()} {element.attr('name')}")
            continue
        source = element.attr("data-src") or element.attr("src") or element.attr("data")
        if source and element.attr("width") not in ("0", "1", "2"):
            sources.append(_CACHE_BUSTER.sub(r"\1", source) if "?" in source else source)
            link = element.closest("a[href]")
            thumbnails += link is not None and not _IMAGE_FILE.search(link.attr("href") or "")
    if sources:
        region = region_of(f"{name} media", sources, traits=MEDIA | REPEATED * (len(sources) > 1))[0]
        sizes = {"size": MEDIA_SIZE * len(sources), "link_size": MEDIA_SIZE * thumbnails}
        yield f"{name} media", region._replace(words=region.exact, **sizes)  # 1.jpg is not 2.jpg
    if fields:
        kinds = [field.partition(" ")[0] for field in fields]
        # A quantity or a choice of size does not make a page a form. Something to be written in does.
        is_entry = kinds.count("text") + kinds.count("input") > 1 or not _ENTRY_FIELDS.isdisjoint(kinds)
        traits = FIELDS | ENTRY * is_entry | PASSWORD * ("password" in kinds)
        yield f"{name} fields", region_of(f"{name} fields", [name, *fields], traits=traits)[0]._replace(size=0)


def body_of(regions: Iterable[Region]) -> list[Region]:
    """Without the title, the heading, structured data and form fields."""
    return [region for region in regions if not region.traits & (HEADING | DATA | FIELDS)]


def is_peripheral(region: Region, main: Region | None) -> bool:
    """Whether it is a short list of links beside the page's prose, such as related posts."""
    return main is not None and region.is_links and main.prose >= max(SUBSTANTIAL, 2 * region.size)
