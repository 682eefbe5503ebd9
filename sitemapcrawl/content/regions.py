"""A page as a few regions, each with a hash and a size. The site model is learned from these alone."""

import struct
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from xxhash import xxh3_64_intdigest, xxh32_intdigest

from sitemapcrawl.content.ages import without_ages

WHITE_SPACE, DIGITS = b" \t\n\r\f", b"0123456789"
MEDIA_SIZE = 100  # an image or an embed weighs as much as this many bytes of text
SUBSTANTIAL = 200  # bytes of prose

# Bits of `Region.traits`.
REPEATED, HEADING, MEDIA, FIELDS, ENTRY, PASSWORD, DATA = 1, 2, 4, 8, 16, 32, 64

_LOW_32_BITS = 0xFFFFFFFF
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


def pack(regions: Iterable[Region]) -> bytes:
    return b"".join([_ROW.pack(*region) for region in regions])


def unpack(data: bytes | None) -> list[Region]:
    return list(map(Region._make, _ROW.iter_unpack(data or b"")))


def keys_in(data: bytes) -> Iterator[int]:
    return (row[0] for row in _ROW.iter_unpack(data))


def squeezed(text: str) -> bytes:
    """Without the white space that reformatting would change."""
    return text.encode().translate(None, WHITE_SPACE)


def region_of(
    name: str, parts: list[str], link_size: int = 0, traits: int = 0, language: str = ""
) -> tuple[Region, bytes]:
    """Also returns its text."""
    text = without_ages(squeezed("\0".join(parts)), language)
    # A sum is the same in any order.
    exact, words = sum(_hashes_of_parts(text)), sum(set(_hashes_of_parts(text.translate(None, DIGITS))))
    size = max(0, len(text) - len(parts) + 1)  # an age may have spanned parts
    key = xxh32_intdigest(name.encode())
    return Region(key, exact & _LOW_32_BITS, words >> 32 & _LOW_32_BITS, size, min(link_size, size), traits), text


def _hashes_of_parts(text: bytes) -> Iterator[int]:
    return map(xxh3_64_intdigest, filter(None, text.split(b"\0")))


def body_of(regions: Iterable[Region]) -> list[Region]:
    """Without the title, the heading, structured data and form fields."""
    return [region for region in regions if not region.traits & (HEADING | DATA | FIELDS)]


def is_peripheral(region: Region, main: Region | None) -> bool:
    """Whether it is a short list of links beside the page's prose, such as related posts."""
    return main is not None and region.is_links and main.prose >= max(SUBSTANTIAL, 2 * region.size)
