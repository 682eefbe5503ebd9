"""Hashes that tell whether two pages, or one page at two times, are the same."""

import json
import re
from collections.abc import Iterable
from typing import Any
from urllib.parse import unquote_plus

from xxhash import xxh3_64_intdigest

from sitemapcrawl.content.document import WHITE_SPACE, Document
from sitemapcrawl.web.urls import parameters, without_parameters

# Raise it when `content_hash` changes, so that the change moves no lastmod.
CONTENT_HASH_VERSION = 2

_DIGITS = [b"%d" % digit for digit in range(10)]
_CACHE_BUSTER = re.compile(r"(\.(?:jpe?g|png|gif|webp|avif|svg))\?.*", re.IGNORECASE)
_RESTLESS_PROPERTIES = frozenset({"dateModified", "priceValidUntil", "interactionStatistic"})
_LONGEST_ECHOING_TEXT = 10_000


def digest(data: bytes) -> int:
    """A hash that fits a database's signed 64-bit column."""
    return xxh3_64_intdigest(data) >> 1


def content_hash(document: Document) -> int:
    """Of the title, main text, structured data and main images."""
    structured = json.dumps(_steady(document.structured), sort_keys=True) if document.structured else ""
    return digest(b"\0".join((document.squeezed, structured.encode(), _pictures(document))))


def gist(document: Document, path: str) -> int:
    """Of what a page has to say, digits and echoes of its own URL aside."""
    text = document.squeezed
    if len(text) < _LONGEST_ECHOING_TEXT or "?" in path:
        text = _without_echoes(text, path)
    for digit in _DIGITS:  # several times as quick as `translate`, since digits are few
        text = text.replace(digit, b"")
    return digest(text + _pictures(document))


def likeness(content: int, path: str, links: Iterable[str]) -> int:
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
            text = text.replace(spelling.encode().translate(None, WHITE_SPACE), b"")
    return text


def _pictures(document: Document) -> bytes:
    sources = "\n".join(document.pictures)
    return (_CACHE_BUSTER.sub(r"\1", sources) if "?" in sources else sources).encode()


def _steady(value: Any, depth: int = 0) -> Any:
    if isinstance(value, list) and depth < 20:
        return [_steady(each, depth + 1) for each in value]
    if isinstance(value, dict) and depth < 20:
        return {name: _steady(each, depth + 1) for name, each in value.items() if name not in _RESTLESS_PROPERTIES}
    return None if isinstance(value, list | dict) else value
