"""Runs the file and entry checks over all the sitemaps of a site, wherever their bytes come from."""

from array import array
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import BinaryIO

from sitemapcrawl.audit import files
from sitemapcrawl.protocol.finding import Finding
from sitemapcrawl.protocol.limits import MAX_BYTES, MAX_NEWS_URLS, MAX_URLS, NEWS_NAMESPACE
from sitemapcrawl.protocol.reader import INDEX, TEXT, URLSET, Listing, SitemapReader
from sitemapcrawl.protocol.tree import SitemapFile, SitemapTree
from sitemapcrawl.protocol.validation import loc_problem, origin_and_rest, tag_problems
from sitemapcrawl.web.urls import resolve

LONGEST_URL_SHOWN = 2_100
_NEWS_TAG = f"{{{NEWS_NAMESPACE}}}news"
# Why a file may not list a URL with this origin and rest, if it may not.
ScopeRule = Callable[[str, str], str | None]


@dataclass
class FileFacts:
    url: str
    referenced_in: str | None
    kind: str | None = None  # None if it could not be read
    entries: int = 0
    size: int = 0
    is_unverified: int = 0  # it may well be readable another time


class HashSet:
    """Of 64-bit hashes, at a fifth of the memory of a `set`."""

    def __init__(self) -> None:
        self._slots, self._count = array("q", [0]) * 1024, 0

    def add(self, code: int) -> bool:
        """False if it was there already."""
        slots = self._slots
        mask = len(slots) - 1
        at = code & mask
        while found := slots[at]:
            if found == code:
                return False
            at = (at + 1) & mask
        slots[at] = code
        self._count += 1
        if self._count * 2 > mask:
            self._slots, self._count = array("q", [0]) * (len(slots) * 4), 0
            for each in filter(None, slots):
                self.add(each)
        return True


class Inspection:
    def __init__(self) -> None:
        self.tree = SitemapTree()
        self.files: list[FileFacts] = []
        self._listed = HashSet()
        self._named: dict[str, tuple[str, int]] = {}  # by file: the index that first lists it, and the line

    def unreachable(self, file: SitemapFile, reason: str, *, may_pass: bool = False) -> Finding:
        self.files.append(FileFacts(file.url, file.referenced_in, is_unverified=int(may_pass)))
        line = self._named.get(file.url, ("", None))[1]
        return files.UNREACHABLE.finding(file.url, file.referenced_in, f"It could not be fetched: {reason}.", line)

    def read(
        self,
        file: SitemapFile,
        data: BinaryIO,
        scope_rule: ScopeRule,
        locate: Callable[[str], str | None] | None = None,
    ) -> Iterator[Listing | Finding]:
        """Gives the entries for pages, and the findings. `locate` says where the file that an index names is."""
        reader = SitemapReader(data)
        self.files.append(facts := FileFacts(file.url, file.referenced_in))
        is_valid, news = True, 0
        of_file: set[Finding] = set()
        for found in reader:
            if isinstance(found, Finding):
                is_valid = False
                if (problem := found._replace(line=None)) not in of_file:
                    of_file.add(problem)
                    yield found._replace(url=file.url, source=file.referenced_in)
                continue
            facts.entries += 1
            problems = self._entry_problems(file, found, reader.kind, scope_rule)
            if found.extensions:
                news += any(each.tag == _NEWS_TAG for each in found.extensions)
            for problem in problems:
                if problem.check != files.NAMESPACE.name:
                    url = found.loc[:LONGEST_URL_SHOWN] or file.url
                    yield problem._replace(url=url, source=file.url, line=found.line)
                elif problem not in of_file:
                    of_file.add(problem)
                    yield problem._replace(url=file.url, source=file.referenced_in, line=found.line)
            if not found.is_sitemap:
                yield found
            elif found.loc and (child := locate(found.loc) if locate else resolve(file.url, found.loc)):
                self._named.setdefault(child, (file.url, found.line))
                self.tree.add(file.child(child))
        facts.kind, facts.size = reader.kind, reader.text.size

        if is_valid and not facts.entries:
            yield files.MALFORMED.finding(file.url, file.referenced_in, "It has no entries.", 1)
        if (excess := _excess(facts, news)) and not any(each.check == files.TOO_LARGE.name for each in of_file):
            yield files.TOO_LARGE.finding(file.url, file.referenced_in, excess)

    def nested_indexes(self) -> Iterator[Finding]:
        """Once all files have been read."""
        for facts in self.files:
            if facts.kind == INDEX and facts.url in self._named:
                index, line = self._named[facts.url]
                detail = "This index lists itself." if index == facts.url else "This index is listed in another index."
                yield files.NESTED_INDEX.finding(facts.url, index, detail, line)

    def _entry_problems(
        self, file: SitemapFile, listing: Listing, kind: str | None, scope_rule: ScopeRule
    ) -> list[Finding]:
        loc = listing.loc
        parts = origin_and_rest(loc)
        problems = tag_problems(listing)
        if problem := loc_problem(loc, is_absolute=parts is not None):
            problems.insert(0, problem)
        elif parts and (reason := scope_rule(*parts) or (listing.is_sitemap and _outside_index(file.url, *parts))):
            problems.append(Finding(check=files.OUT_OF_SCOPE.name, detail=reason))
        # A feed, or a sitemap for images, videos or news, rightly repeats what the main sitemap has.
        company = file.url if listing.extensions or kind not in (URLSET, INDEX, TEXT) else None
        if loc and not self._listed.add(hash((loc, company)) or 1):
            problems.append(Finding(check=files.DUPLICATE.name, detail="It has been listed before."))
        return problems


def protocol_scope(file_url: str, also_allowed: Callable[[str], bool]) -> ScopeRule:
    """The file's own origin and folder, and all of any origin whose robots.txt names it."""
    own_origin, folder = _origin_and_folder(file_url)

    def rule(origin: str, rest: str) -> str | None:
        if (origin == own_origin and rest.startswith(folder)) or also_allowed(origin):
            return None
        return f"It is not within {own_origin}{folder}, where its sitemap is."

    return rule


def _outside_index(index: str, origin: str, rest: str) -> str | None:
    """Google reads only the shards in or below an index's folder, even where robots.txt names the index."""
    own_origin, folder = _origin_and_folder(index)
    is_outside = origin == own_origin and not rest.startswith(folder)
    return f"It is not within {origin}{folder}, where its index is." if is_outside else None


def _origin_and_folder(file_url: str) -> tuple[str, str]:
    origin, rest = origin_and_rest(file_url) or ("", "/")
    return origin, rest.partition("?")[0].rpartition("/")[0] + "/"


def _excess(facts: FileFacts, news: int) -> str | None:
    if facts.entries > MAX_URLS:
        return f"It has {facts.entries:,} entries; the limit is {MAX_URLS:,}."
    if facts.size > MAX_BYTES:
        return f"It has {facts.size:,} bytes uncompressed; the limit is {MAX_BYTES:,}."
    if news > MAX_NEWS_URLS:
        return f"It has {news:,} news articles; the limit is {MAX_NEWS_URLS:,}."
    return None
