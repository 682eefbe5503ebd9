"""A sitemap's bytes as text, piece by piece, repaired so that an XML parser can take it with no URL altered."""

import codecs
import gzip
import io
import re
import zlib
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from typing import BinaryIO
from xml.sax.saxutils import escape

from w3lib.encoding import html_body_declared_encoding, read_bom

from sitemapcrawl.protocol.finding import Finding, malformed
from sitemapcrawl.protocol.limits import MAX_READ_BYTES

PIECE = 128 * 1024
GZIP_MAGIC = b"\x1f\x8b"

_OPENS_HIDDEN = re.compile(r"<!--|<!\[CDATA\[")
_CHARACTER_REFERENCE = re.compile(r"&#(x[0-9a-fA-F]{1,6}|[0-9]{1,7});")
_BARE_AMPERSAND = re.compile(r"&(?!(?:amp|lt|gt|quot|apos|#x[0-9a-fA-F]{1,6}|#[0-9]{1,7});)")
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def unzipped(data: bytes, limit: int = MAX_READ_BYTES) -> bytes:
    if data.startswith(GZIP_MAGIC):
        with suppress(zlib.error):
            return zlib.decompressobj(wbits=31).decompress(data, limit)
    return data[:limit]


def opening_of(data: bytes) -> bytes:
    return unzipped(data, 1000)


class SitemapText:
    """Iterates over the text. What goes wrong on the way is added to `faults`."""

    def __init__(self, file: BinaryIO) -> None:
        self.size = 0  # bytes so far, decompressed
        self.faults: list[Finding] = []
        self.stopped_early = False
        self._file = file

    def __iter__(self) -> Iterator[str]:
        decoder = None
        line = 1
        for data in chain(self._bytes(), [b""]):
            first = decoder is None
            if decoder is None:
                declaration = re.split(rb"[>\n\x80-\xff]", data, maxsplit=1)[0] + b">"
                declared = html_body_declared_encoding(declaration) or "utf-8"
                # A declaration that can be read as ASCII is not in UTF-16, whatever it says.
                encoding = read_bom(data)[0] or ("utf-8" if declared.startswith("utf") else declared)
                text_decoder = codecs.getincrementaldecoder(encoding)
                decoder = io.IncrementalNewlineDecoder(text_decoder("surrogateescape"), translate=True)
            try:
                text = decoder.decode(data, final=not data and not self.stopped_early)
            except UnicodeError as error:
                self._stop(malformed(line, f"The text cannot be decoded from here on: {error}."))
                break
            line += text.count("\n")
            yield text.lstrip("\ufeff") if first else text
        self.faults = [fault._replace(line=fault.line or line) for fault in self.faults]

    def _bytes(self) -> Iterator[bytes]:
        zipped = self._file.read(2) == GZIP_MAGIC
        self._file.seek(0)
        source = gzip.GzipFile(fileobj=self._file) if zipped else self._file
        gathered = b""
        try:
            while data := source.read1(PIECE):  # type: ignore[union-attr]
                self.size += len(data)
                gathered += data
                if self.size > MAX_READ_BYTES:
                    self._stop(Finding(check="sitemap-too-large", detail="Only its first 256 MB were read."))
                    break
                if len(gathered) >= PIECE:
                    yield gathered
                    gathered = b""
        except (EOFError, zlib.error, gzip.BadGzipFile) as error:
            self._stop(malformed(0, f"The gzip data is cut off or damaged: {error}."))
        if gathered:
            yield gathered

    def _stop(self, fault: Finding) -> None:
        self.faults.append(fault)
        self.stopped_early = True


def without_comments(pieces: Iterator[str]) -> Iterator[str]:
    """Drops comments and turns CDATA into plain text, so that every `<` left is a tag's. Lines keep their numbers."""
    rest, closer = "", None
    for piece in pieces:
        text, at, kept = rest + piece, 0, []
        while True:
            if closer is None:
                opener = _OPENS_HIDDEN.search(text, at) if "<!" in text else None
                end = opener.start() if opener else max(at, len(text) - len("<![CDATA"))
                kept.append(text[at:end])
                if opener is None:
                    break
                closer, at = "-->" if opener[0] == "<!--" else "]]>", opener.end()
            found = text.find(closer, at)
            end = found if found >= 0 else max(at, len(text) - 2)
            kept.append("\n" * text.count("\n", at, end) if closer == "-->" else escape(text[at:end]))
            if found < 0:
                break
            closer, at = None, found + 3
        rest = text[end:]
        yield "".join(kept)
    yield "" if closer else rest


def repair(text: str, line: int) -> tuple[str, list[Finding]]:
    """Escapes bare ampersands, and writes what XML cannot hold as the percent-escapes of its bytes."""
    faults = []
    if "&" in text and (bare := _BARE_AMPERSAND.search(text)):
        faults.append(malformed(line + text.count("\n", 0, bare.start()), "An ampersand is not written as &amp;."))
        text = _BARE_AMPERSAND.sub("&amp;", text)
    text = _CHARACTER_REFERENCE.sub(_readable_reference, text) if "&#" in text else text
    if stray := _NOT_XML.search(text):
        detail = "It holds a control character, or bytes that are not in its encoding."
        faults.append(malformed(line + text.count("\n", 0, stray.start()), detail))
        text = percent_escaped_strays(text)
    return text, faults


def percent_escaped_strays(text: str) -> str:
    return _NOT_XML.sub(lambda stray: f"%{ord(stray[0]) & 0xFF:02X}", text)


def xml_text(text: str, limit: int | None = None) -> str:
    """Any text, made fit to stand in an element or a quoted attribute."""
    return escape(_NOT_XML.sub("", text)[:limit], {'"': "&quot;"})


def _readable_reference(reference: re.Match[str]) -> str:
    code = int(reference[1][1:], 16) if reference[1][0] == "x" else int(reference[1])
    return "\0" if code > 0x10FFFF else chr(code) if _NOT_XML.match(chr(code)) else reference[0]
