"""Reading sitemaps of any kind and size, however broken: XML, gzip, text, RSS and Atom.

lxml's own recovery drops parts of URLs. So the text is cut between entries and each stretch is parsed strictly;
a stretch that fails is parsed entry by entry. No DTD is ever handed to the parser, so no entity is expanded.
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from io import BytesIO
from itertools import chain, islice
from typing import BinaryIO, NamedTuple
from xml.sax.saxutils import unescape

from lxml import etree

from sitemapcrawl.protocol.finding import Finding, malformed
from sitemapcrawl.protocol.limits import NAMESPACE
from sitemapcrawl.protocol.text import SitemapText, percent_escaped_strays, repair, without_comments

URLSET, INDEX, TEXT = "urlset", "sitemapindex", "text"
MAX_ENTRY_CHARACTERS = 16 * 1024 * 1024
MAX_PROLOG_CHARACTERS = 1024 * 1024
MAX_NAMESPACES = 50  # each is declared again for every broken entry

_ENTRY_TAGS = {URLSET: "url|sitemap", INDEX: "url|sitemap", "rss": "item", "rdf": "item", "feed": "entry"}
_ROOT = re.compile(r"<([\w.-]{1,50}:)?(urlset|sitemapindex|rss|rdf|feed)(?=[\s/>])([^<>]*)>", re.IGNORECASE)
_HTML = re.compile(r"<(?:!doctype\s+html|html|head|body)[\s>]", re.IGNORECASE)
_DECLARATION = r"""<\?xml\s+version\s*=\s*["']1\.\d["'](?:\s+\w+\s*=\s*(?:"[\w.-]+"|'[\w.-]+'))*\s*\?>"""
_VALID_PROLOG = re.compile(rf"(?:{_DECLARATION})?(?:\s|<\?(?!xml\s)[^<>]*\?>|<!DOCTYPE[^<>\[]*>)*+", re.IGNORECASE)
_XMLNS = re.compile(r"""\sxmlns(:[A-Za-z_][\w.-]{0,50})?\s*=\s*["'“”″]([^"'“”″<>&\s]{1,200})""", re.ASCII)
_URL_LINE = re.compile(r"^[ \t]*(?:https?:/|/|www\.)", re.IGNORECASE | re.MULTILINE)
_PARSER = etree.XMLParser(resolve_entities=False, remove_pis=True)


class Listing(NamedTuple):
    """One entry of a sitemap, as written."""

    line: int
    loc: str
    is_sitemap: bool = False
    lastmod: str | None = None
    # Of an XML sitemap's entry, for validating: its tags with their texts, and its elements of other namespaces.
    tags: Sequence[tuple[str, str]] = ()
    extensions: Sequence["etree._Element"] = ()


@lru_cache(maxsize=512)
def split_tag(tag: str) -> tuple[str, str]:
    """Namespace and local name."""
    namespace, _, name = tag.rpartition("}")
    return namespace[1:], name


class SitemapReader:
    def __init__(self, file: BinaryIO) -> None:
        self.text = SitemapText(file)
        self.kind: str | None = None  # known once the first entry is out; None if it is no sitemap at all
        self.namespace = ""
        self._namespaces: dict[str, str] = {}
        self._prefix = ""  # the root's, as a pattern

    def __iter__(self) -> Iterator[Listing | Finding]:
        pieces = iter(self.text)
        head = next((piece for piece in pieces if piece), "")
        if head.lstrip().startswith("<") or _ROOT.search(head):
            yield from self._read_xml(without_comments(chain([head], pieces)))
        elif _URL_LINE.search(head):
            self.kind = TEXT
            yield from self._read_lines(chain([head], pieces))
        elif not self.text.faults:
            yield malformed(1, "It is neither XML nor a list of URLs." if head.strip() else "The file is empty.")
        yield from (fault._replace(line=fault.line or 1) for fault in self.text.faults)

    def _read_lines(self, pieces: Iterator[str]) -> Iterator[Listing | Finding]:
        number, rest = 0, ""
        for piece in chain(pieces, [None]):
            if piece is None and self.text.stopped_early:
                return  # half a line would be another URL
            *lines, rest = (rest + ("\n" if piece is None else piece)).split("\n")
            for line in lines:
                number += 1
                if loc := line.strip():
                    yield Listing(number, percent_escaped_strays(loc))
            if len(rest) > MAX_PROLOG_CHARACTERS:
                yield malformed(number + 1, "A line is over 1 MB long. The rest was not read.")
                return

    def _read_xml(self, pieces: Iterator[str]) -> Iterator[Listing | Finding]:
        text, root = "", None
        for piece in pieces:
            text += piece
            if (root := _ROOT.search(text)) or len(text) > MAX_PROLOG_CHARACTERS:
                break
        prolog = text[: root.start()] if root else text
        if root is None or _HTML.search(prolog):
            served = "an HTML page" if _HTML.search(prolog) else "XML with no urlset, sitemapindex, rss or feed"
            yield malformed(1, f"It is {served}, not a sitemap.")
            if root is None:
                return
        elif not _VALID_PROLOG.fullmatch(prolog):
            yield _prolog_fault(prolog)
        line = 1 + prolog.count("\n")
        yield from self._open_root(root, line)
        yield from self._read_body(chain([text[root.end() :]], pieces), root, line + root[0].count("\n"))

    def _open_root(self, root: re.Match[str], line: int) -> Iterator[Finding]:
        self.kind = root[2].lower()
        self._namespaces = _declared_in(root[3])
        self._prefix = f"(?:{re.escape(root[1] or '')})?"
        self.namespace = self._namespaces.get((root[1] or "")[:-1], "")
        try:
            etree.fromstring(repair(root[0], line)[0].removesuffix(">").removesuffix("/") + "/>", _PARSER)
        except etree.XMLSyntaxError as error:
            yield _syntax_fault(error, line)
        if self.kind in (URLSET, INDEX):
            if root[2] != self.kind:
                yield malformed(line, f"Tags are in lower case: <{root[2]}> must be <{self.kind}>.")
            if self.namespace != NAMESPACE:
                found = f"The namespace is {self.namespace}" if self.namespace else "There is no namespace"
                yield Finding(check="sitemap-namespace", detail=f"{found}; it must be {NAMESPACE}.", line=line)

    def _read_body(self, pieces: Iterator[str], root: re.Match[str], line: int) -> Iterator[Listing | Finding]:
        assert self.kind
        tag = f"{self._prefix}(?:{_ENTRY_TAGS[self.kind]})"
        opens = re.compile(rf"<{tag}(?=[\s/>])", re.IGNORECASE)
        through_last_entry = re.compile(rf".*</{tag}\s*>", re.IGNORECASE | re.DOTALL)
        text, in_head = "", self.kind not in (URLSET, INDEX)  # a feed's title and the like precede its entries
        for piece in pieces:
            searched = max(0, len(text) - 100)
            text += piece
            if in_head and (first := opens.search(text, searched)):
                head, text, in_head, searched = text[: first.start()], text[first.start() :], False, 0
                self._namespaces = _declared_in(head) | self._namespaces
                line += head.count("\n")
            if not in_head and (whole := through_last_entry.match(text, searched)):
                stretch, text = text[: whole.end()], text[whole.end() :]
                yield from self._read_stretch(stretch, line, opens)
                line += stretch.count("\n")
            elif len(text) > MAX_ENTRY_CHARACTERS:
                yield malformed(line, "An entry is over 16 MB long. The rest was not read.")
                return
        closing = re.search(rf"</{re.escape(root[1] or '')}{root[2]}\s*>", text, re.IGNORECASE)
        tail = text[: closing.start()] if closing else text
        if opens.search(tail) or (closing and self.kind in (URLSET, INDEX) and tail.strip()):
            for found in self._read_stretch(tail, line, opens):
                if closing or isinstance(found, Listing):
                    yield found
        last_line = line + text.rstrip().count("\n")
        if closing and text[closing.end() :].strip():
            yield malformed(last_line, f"Something follows </{root[2]}>.")
        elif not closing and not root[3].endswith("/") and not self.text.stopped_early:
            yield malformed(last_line, f"The file is cut off: it ends before </{root[2]}>.")

    def _read_stretch(self, text: str, line: int, opens: re.Pattern[str]) -> Iterator[Listing | Finding]:
        text, faults = repair(text, line)
        yield from faults
        try:
            elements = self._parse(text)
        except etree.XMLSyntaxError:
            starts = [found.start() for found in opens.finditer(text)]
            for start, end in zip([0, *starts], [*starts, len(text)], strict=True):
                yield from self._read_alone(text[start:end], line)
                line += text.count("\n", start, end)
        else:
            yield from self._listings(elements, line)

    def _read_alone(self, text: str, line: int) -> Iterator[Listing | Finding]:
        try:
            elements = self._parse(text)
        except etree.XMLSyntaxError as error:
            fault = _syntax_fault(error, line)  # an unclosed tag is noticed only past the entry's last line
            yield fault._replace(line=min(fault.line or line, line + text.rstrip().count("\n")))
            name = self._prefix + ("loc" if self.kind in (URLSET, INDEX) else "link")  # never an image's
            if loc := re.search(rf"<{name}\s*>([^<]*)</(?:{name}|url|sitemap|item)\b", text, re.IGNORECASE):
                yield Listing(line, _character_data(loc[1]).strip(), self.kind == INDEX)
        else:
            yield from self._listings(elements, line)

    def _parse(self, text: str) -> "etree._Element":
        declared = "".join(f' xmlns{prefix and ":"}{prefix}="{name}"' for prefix, name in self._namespaces.items())
        return etree.fromstring(f"<stretch{declared}>{text}</stretch>", _PARSER)

    def _listings(self, elements: "etree._Element", line: int) -> Iterator[Listing | Finding]:
        for element in elements:
            at = line + (element.sourceline or 1) - 1
            if self.kind not in (URLSET, INDEX):
                if loc := _feed_link(element):
                    yield Listing(at, loc, lastmod=element.findtext("{*}updated") or element.findtext("{*}pubDate"))
                continue
            namespace, name = split_tag(element.tag)  # type: ignore[arg-type]
            if name != ("url" if self.kind == URLSET else "sitemap"):
                if namespace not in (self.namespace, ""):
                    continue  # the schema allows other namespaces' elements here
                yield malformed(at, f"<{name}> does not belong in <{self.kind}>.")
                if name.lower() not in ("url", "sitemap"):
                    continue
            yield _listing(element, at, namespace, is_sitemap=name.lower() == "sitemap")


def listings_in(data: bytes) -> Iterator[Listing]:
    """For a reader to whom the file's faults do not matter."""
    return (each for each in SitemapReader(BytesIO(data)) if isinstance(each, Listing))


def _listing(element: "etree._Element", line: int, namespace: str, *, is_sitemap: bool) -> Listing:
    loc = lastmod = None
    tags, extensions = [], []
    for child in element:
        child_namespace, name = split_tag(child.tag)  # type: ignore[arg-type]
        if child_namespace != namespace and child_namespace not in (NAMESPACE, ""):
            extensions.append(child)
            continue
        text = (child.text or "").strip()
        tags.append((name, text))
        if name == "lastmod":
            lastmod = text
        elif loc is None and name.lower() == "loc":
            loc = _whole_text(child) if len(child) else text
    return Listing(line, loc or "", is_sitemap, lastmod, tags, extensions)


def _declared_in(text: str) -> dict[str, str]:
    declarations = islice(_XMLNS.finditer(text), MAX_NAMESPACES)
    return {(found[1] or "")[1:]: percent_escaped_strays(found[2]) for found in declarations}


def _whole_text(element: "etree._Element") -> str:
    """Nothing if markup interrupts it: the part before that would be another URL."""
    interrupted = any((child.text or child.tail or "").strip() for child in element)
    return "" if interrupted else (element.text or "").strip()


def _feed_link(entry: "etree._Element") -> str | None:
    """An RSS item's link or, failing that, its guid if that is a URL; an Atom entry's alternate link."""
    for link in entry.iterfind("{*}link"):
        if link.get("rel", "alternate") == "alternate" and (loc := link.get("href", "").strip() or _whole_text(link)):
            return loc
    guid = (entry.findtext("{*}guid") or "").strip()
    return guid if guid.startswith(("http://", "https://")) else None


def _character_data(text: str) -> str:
    try:
        return etree.fromstring(f"<text>{text}</text>", _PARSER).text or ""
    except etree.XMLSyntaxError:
        return unescape(text)


def _prolog_fault(prolog: str) -> Finding:
    valid = _VALID_PROLOG.match(prolog)
    line = 1 + prolog.count("\n", 0, valid.end() if valid else 0)
    if "<!ENTITY" in prolog:
        return malformed(line, "It declares entities, which are not expanded.")
    if "<?xml" in prolog and not prolog.startswith("<?xml"):
        return malformed(line, "Something precedes the XML declaration, which must come first.")
    if re.search("[“”″‘’]", prolog):  # noqa: RUF001
        return malformed(line, "The XML declaration has curly quotes.")
    return malformed(line, f"What precedes the root element is not well-formed: {prolog.strip()[:80]!r}.")


def _syntax_fault(error: etree.XMLSyntaxError, line: int) -> Finding:
    reason = re.sub(r",? line \d+(, column \d+)?", "", error.msg or "").replace(" and stretch", "").strip()
    return malformed(line + (error.lineno or 1) - 1, f"It is not well-formed XML: {reason}.")
