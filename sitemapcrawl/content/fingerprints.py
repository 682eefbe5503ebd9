"""Hashes of a page's regions, by which a ledger finds the pages that may be alike."""

import re
import struct
from collections.abc import Collection, Iterable
from urllib.parse import unquote_plus

from xxhash import xxh3_64_intdigest

from sitemapcrawl.content.document import Document
from sitemapcrawl.content.notices import MAX_NOTICE_TEXT
from sitemapcrawl.content.regions import (
    DATA,
    DIGITS,
    FIELDS,
    HEADING,
    MEDIA,
    SUBSTANTIAL,
    Region,
    body_of,
    is_peripheral,
    squeezed,
)
from sitemapcrawl.web.urls import parameters, without_parameters

# Raise it when regions are read differently, so that the change moves no lastmod.
CONTENT_HASH_VERSION = 4

MAX_COUNTER_SIZE = 100
_MAX_ECHOING_TEXT = 10_000
_REQUEST_ID = re.compile(rb"(?=[a-f-]{0,15}[0-9])[0-9a-f-]{16,}")
_NUMBER = re.compile(r"\(\d[^()]{0,30}\)|\d+")  # "(1 match)" is as "(24 matches)"


def digest(data: bytes) -> int:
    """A hash that fits a database's signed 64-bit column."""
    return xxh3_64_intdigest(data) >> 1


def _digest_of(numbers: Iterable[int]) -> int:
    """The same in any order."""
    ordered = sorted(numbers)
    return digest(struct.pack(f"<{len(ordered)}Q", *ordered))


def content_hash(regions: Iterable[Region]) -> int:
    """Changes with anything in any region."""
    return _digest_of(region.exact for region in regions)


def fingerprint(regions: Collection[Region], main: Region | None) -> int:
    """The same for copies of a page, whatever the counters and related links around its `main` region."""
    has_prose = main is not None and main.prose >= SUBSTANTIAL and not main.traits & MEDIA
    return _digest_of(
        region.words if has_prose and region.size < MAX_COUNTER_SIZE and not region.traits & HEADING else region.exact
        for region in regions
        if not (region.traits & (FIELDS | DATA) or is_peripheral(region, main))
    )


def largest(regions: Iterable[Region]) -> Region | None:
    """The region with the most prose, or on a page of links, with the most text."""
    return max(body_of(regions), key=lambda each: (each.prose >= SUBSTANTIAL and each.prose, each.size), default=None)


def word_hash(document: Document, path: str) -> int:
    """Of what a page has to say, digits, request ids and echoes of its own URL aside."""
    if len(document.text) >= _MAX_ECHOING_TEXT and "?" not in path:
        return _digest_of(each.words for each in document.regions.values() if not each.traits & (FIELDS | DATA))
    text = _without_echoes(squeezed(document.title) + b"\0" + document.text, path)
    if len(text) < MAX_NOTICE_TEXT:
        text = _REQUEST_ID.sub(b"", text)
    media = sorted(region.exact for region in document.regions.values() if region.traits & MEDIA)
    return _digest_of([*media, *map(xxh3_64_intdigest, text.translate(None, DIGITS).split(b"\0"))])


def name_hash(document: Document) -> int:
    """Of the language, the title and the heading, with numbers masked."""
    return digest(squeezed(_NUMBER.sub("#", f"{document.language}\0{document.title}\0{document.heading}")))


def variant_hash(content: int, path: str, links: Iterable[str]) -> int:
    """Of the content and links of a page with a query, leaving out its own parameters, which links often carry on."""
    names = {name for name, _ in parameters(path)}
    return digest("\n".join([str(content), *sorted({without_parameters(link, names) for link in links})]).encode())


def _without_echoes(text: bytes, path: str) -> bytes:
    """Strikes out the fullest form of the path that the text holds, and the values of the query."""
    stem = path.partition("?")[0]
    for form in (path, stem, stem[1:], stem.rstrip("/").rpartition("/")[2]):
        if (shorter := _without(text, form)) != text:
            text = shorter
            break
    for _, value in parameters(path):
        text = _without(text, value)
    return text


def _without(text: bytes, form: str) -> bytes:
    if len(form) > 1:
        for spelling in (form, unquote_plus(form)) if "%" in form or "+" in form else (form,):
            text = text.replace(squeezed(spelling), b"")
    return text
