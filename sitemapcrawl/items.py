"""What travels through the crawl: a Lease goes out, a Page comes back."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from sitemapcrawl.content.document import Document
from sitemapcrawl.content.regions import Region
from sitemapcrawl.outcomes import Outcome


class Flag:
    """Bits of `Page.flags`. Plain ints, since settling tests them millions of times. Stored in ledgers."""

    NOINDEX_META = 1
    NOINDEX_HEADER = 2
    NOIMAGEINDEX = 4
    ARTICLE = 8
    SHELL = 16
    RENDERED = 32
    PDF = 64
    SELF_CANONICAL = 128
    NOFOLLOW = 256
    CONTENT = 512  # it has text or media outside its navigation
    HEADING = 1024
    FORM = 2048
    PASSWORD = 4096
    ACTION = 8192  # its query has several parameters, or its path is that of a search or a basket
    ACTION_FORM = 16384  # it has a form, and its URL names an action, such as `reply`
    NOTICE = 32768  # it speaks of maintenance or an error
    REVISIONS = 65536  # it lists or compares the revisions of another page
    NO_RESULTS = 131072  # it is short, and says that nothing was found

    @classmethod
    def noindex(cls, *, staging: bool) -> int:
        """The bits that keep a page out by themselves. A staging site sends the header with every page."""
        return cls.NOINDEX_META if staging else cls.NOINDEX_META | cls.NOINDEX_HEADER


class Lease(NamedTuple):
    """A URL that this process has taken from the ledger's queue, with what is stored about it."""

    id: int
    path: str
    depth: int = 0  # along the path by which it was first found, so never less than its true depth
    hops: int = 0  # redirects that led here
    cookies: str | None = None  # set along those redirects
    fetched: int | None = None  # None unless the last attempt gave a response
    reader: int | None = None  # signature of the options that its stored facts were read with
    etag: str | None = None
    last_modified: str | None = None
    discovered_by: str | None = None  # the group of the junk page that led to it
    is_vouched: bool = False  # it is seeded, in one of the site's sitemaps, or listed
    is_resting: bool = False  # its family is only sampled, and it is not in this run's sample
    word_hash: int | None = None
    response_hash: int | None = None
    is_due: bool = False  # whatever `recheck_after` says


@dataclass(slots=True)
class Page:
    """The one result of a lease, whatever happened."""

    url: str
    lease: Lease = field(repr=False)  # Scrapy logs an item that is dropped, and cookies are not for a log
    outcome: Outcome
    status: int = 0
    detail: str | None = None
    requested: bool = True  # False when a rule decided without asking the site
    unchanged: bool = False  # the stored facts and links still hold
    headers: dict[str, list[str]] = field(default_factory=dict, repr=False)
    document: Document | None = field(default=None, repr=False)
    title: str | None = None
    links: list[str] = field(default_factory=list, repr=False)  # as paths
    flags: int = 0
    etag: str | None = None
    last_modified: str | None = None
    header_date: str | None = None
    declared_date: str | None = None
    published_date: str | None = None

    expires: int | None = None
    link_depth: int | None = None  # of the pages that it links to; None beyond max_depth

    # Filled in by the pipelines.
    cookies: str | None = field(default=None, repr=False)
    target: str | None = None  # where it redirects or is canonical to: a path, or a URL outside the scope
    regions: dict[str, Region] = field(default_factory=dict, repr=False)  # by name
    hash_version: int = 0
    response_hash: int | None = None
    content_hash: int | None = None
    fingerprint: int | None = None
    word_hash: int | None = None
    name_hash: int | None = None
    variant_hash: int | None = None
    anchors: list[tuple[str, str, str]] | None = field(default=None, repr=False)  # path, text and rel, for an audit
    extras: dict[str, Any] = field(default_factory=dict)  # by extension


@dataclass(slots=True)
class PageRecord:
    """A URL's verdict, once the whole site is known. This is what `-O` writes."""

    url: str
    listed: bool
    outcome: str
    detail: str | None
    status: int | None
    depth: int | None
    linked_from: str | None
    title: str | None
    lastmod: str | None
