"""A page's images. Stored as [[place], …], or with details as [[place, title, caption, licence], …]."""

import re
from collections.abc import Iterator
from fnmatch import fnmatchcase
from functools import cached_property
from typing import Any

from lxml import etree
from turbohtml import Element

from sitemapcrawl.content.document import Attributes, Document, Tree, attributes
from sitemapcrawl.content.jsonld import as_list, types_of
from sitemapcrawl.content.splitting import SURROUNDINGS
from sitemapcrawl.protocol.extensions.base import Extension, Source, Subject, child_problems, element, url_problem
from sitemapcrawl.protocol.finding import Finding, invalid
from sitemapcrawl.web.patterns import Patterns
from sitemapcrawl.web.urls import host_of, split_origin

MAX_IMAGES = 1_000
LONGEST_DETAIL = 1_000
MAX_ICON_SIZE = 64

_LAZY = ("data-src", "data-lazy-src", "data-original", "data-lazy")
_LAZY_SETS = ("data-srcset", "data-lazy-srcset")
_SETS = (*_LAZY_SETS, "srcset")
# A URL may hold commas, but does not end with one (HTML §4.8.4.3.10).
_CANDIDATE = re.compile(r"([^\s,](?:\S*[^\s,])?)(?:\s+(\d+(?:\.\d+)?|\.\d+)[wx][^,]*)?")
_FURNITURE = re.compile(r"(?<![a-z])(?:avatar|badge|emoji|icon|logo|smiley)(?![a-z])", re.IGNORECASE)
_TINY = frozenset({"0", "1", "2", "0px", "1px", "2px"})
_HIDDEN_PIXEL = re.compile(r"(?:^|[;\s])(?:width|height)\s*:\s*[012](?:px)?\s*(?:;|$)")


def largest(srcset: str) -> str | None:
    return max(_CANDIDATE.findall(srcset), key=lambda found: float(found[1] or 1), default=[None])[0]


class Images(Extension):
    name = "images"
    prefix = "image"
    namespace = "http://www.google.com/schemas/sitemap-image/1.1"

    def collect(self, tree: Tree) -> tuple[list[Attributes], list[tuple[str | None, str]]]:
        """The images, and each reference that has a caption."""
        names = ("src", *_LAZY, *_SETS, "width", "height", "style", "alt", "title")
        images = [attributes(image, *names) for image in tree.select("img") if not _is_furniture(image)]
        images += [attributes(source, *_SETS) for source in tree.select("picture source") if not _is_furniture(source)]
        captions = [
            (image.attr(name), caption.text)
            for image in (tree.select("figure img") if self.options.image_details else ())
            if (figure := image.closest("figure")) and (caption := figure.select_one("figcaption"))
            for name in ("src", *_LAZY)
        ]
        return images, captions

    @property
    def reading_options(self) -> list[Any]:
        return [self.options.image_details]

    def read(self, source: Source) -> list[list[str | None]]:
        if source.document is None:
            return []
        images: dict[str, Attributes] = {}
        for image in source.document.collected[self.name][0]:
            for reference in _references(image):
                # `#` is the page itself, and braces mark a template that a script fills in.
                if reference and reference[0] != "#" and "{" not in reference and (place := source.place(reference)):
                    images.setdefault(place, image)
        if not self.options.image_details:
            return [[place] for place in images]
        return list(_with_details(source, source.document, images))

    def write(self, data: Any, subject: Subject) -> str:
        if subject.no_images:
            return ""
        data = [image for image in data if image[0] not in subject.furniture and not self._is_excluded(image[0])]
        data = [image for image in data if subject.may_fetch(image[0], "image")]
        if patterns := [pattern.lower() for pattern in self.options.image_hosts]:
            hosts = [host_of(subject.loc(image[0])) for image in data]
            data = [
                image
                for image, host in zip(data, hosts, strict=True)
                if any(fnmatchcase(host, each) for each in patterns)
            ]
        return "".join(f"<image:image>{_children(subject, *image)}</image:image>" for image in data[:MAX_IMAGES])

    @cached_property
    def _exclusions(self) -> Patterns:
        return Patterns(self.options.image_exclude)

    def _is_excluded(self, place: str) -> bool:
        """A pattern may match the path, or start anywhere in the URL of an image on another host."""
        return bool(self._exclusions) and any(
            map(self._exclusions.first_match, (place, split_origin(place)[1]) if "://" in place[:8] else [place])
        )

    @classmethod
    def validate(cls, elements: list["etree._Element"], loc: str) -> Iterator[Finding]:
        if len(elements) > MAX_IMAGES:
            yield invalid(f"It has {len(elements):,} images; the limit is {MAX_IMAGES:,}.")
        for image in elements:
            yield from filter(None, [url_problem("image:loc", image.findtext("{*}loc"))])
            if len(image) > 1:
                yield from child_problems(image, "image", "loc caption geo_location title license")


def _is_furniture(image: Element) -> bool:
    """Whether the markup shows it to be a logo, an icon, a badge or an avatar."""
    sizes = [
        int(size)
        for name in ("width", "height")
        if (size := image.attr(name) or "").isascii() and size[:9].isdigit() and len(size) < 9
    ]
    if len(sizes) == 2 and max(sizes) <= MAX_ICON_SIZE and not any(map(image.attr, (*_LAZY, *_LAZY_SETS))):
        return True
    if _FURNITURE.search(image.attr("class") or "") or "gravatar.com/" in (image.attr("src") or ""):
        return True
    around = image.closest(SURROUNDINGS)
    return around is not None and around.select_one("main, [role=main]") is None and around.tag != "aside"


def _references(image: Attributes) -> tuple[str | None, ...]:
    lazy = next(filter(None, map(image.get, _LAZY)), None)
    if lazy and "." not in lazy and "/" not in lazy:
        lazy = None  # a switch, as in data-lazy="true"
    srcset = next(filter(None, map(image.get, _SETS)), None)
    if lazy or (srcset and any(map(image.get, _LAZY_SETS))):  # then `src` and the size may be a placeholder's
        return lazy, srcset and largest(srcset)
    return () if _is_pixel(image) else (image.get("src"), srcset and largest(srcset))


def _is_pixel(image: Attributes) -> bool:
    style = image.get("style")
    return image.get("width") in _TINY or image.get("height") in _TINY or bool(style and _HIDDEN_PIXEL.search(style))


def _with_details(source: Source, document: Document, images: dict[str, Attributes]) -> Iterator[list[str | None]]:
    captions = {source.place(reference): caption for reference, caption in document.collected[Images.name][1]}
    nodes = (
        each for node in document.structured for each in (node, *as_list(node.get("image"))) if isinstance(each, dict)
    )
    licences = {
        source.place(node.get("contentUrl") or node.get("url")): source.place(node.get("license"))
        for node in nodes
        if "ImageObject" in types_of(node)
    }
    pages_licence = next(
        (link["href"] for link in document.head_links if "license" in (link["rel"] or "").lower().split()), None
    )
    for place, image in images.items():
        texts = (image.get("title") or image.get("alt"), captions.get(place) or image.get("alt"))
        title, caption = (" ".join((text or "").split())[:LONGEST_DETAIL] for text in texts)
        yield [place, title, caption, licences.get(place) or source.place(pages_licence)]


def _children(subject: Subject, place: str, title: str = "", caption: str = "", licence: str | None = None) -> str:
    details = element("image:caption", caption) + element("image:title", title) if title or caption else ""
    return subject.url("image:loc", place) + details + (subject.url("image:license", licence) if licence else "")
