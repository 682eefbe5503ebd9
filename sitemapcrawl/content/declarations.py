"""What a page says about itself: where it leads, which URL it prefers, what it is and when it changed."""

from collections.abc import Iterator, Mapping

from sitemapcrawl.content.document import Document
from sitemapcrawl.content.jsonld import as_list, types_of
from sitemapcrawl.web.dates import evidence, find_date
from sitemapcrawl.web.headers import HeaderMap, link_headers, refresh_header
from sitemapcrawl.web.links import LinkResolver
from sitemapcrawl.web.urls import resolve

LONGEST_REDIRECTING_REFRESH = 5
MAX_REDIRECTS = 10  # as many as Google follows
_CANONICAL_SPOILERS = ("hreflang", "lang", "media", "type")
# Their dates are not the page's.
_BYSTANDERS = frozenset({"WebSite", "Organization", "Person", "ImageObject", "Comment", "Review", "BreadcrumbList"})

Link = Mapping[str, str | None]


def declared_links(url: str, headers: HeaderMap, document: Document | None) -> Iterator[tuple[str, list[str], Link]]:
    """The base, the relations and the attributes of each `link` in the head or the Link header."""
    if "link" in headers:
        for header_link in link_headers(headers):
            yield url, header_link.get("rel", "").lower().split(), header_link
    if document:
        for link in document.head_links:
            yield document.base, (link["rel"] or "").lower().split(), link


def canonical_references(url: str, headers: HeaderMap, document: Document | None) -> list[tuple[str, str]]:
    """Base and reference of each canonical that counts."""
    return [
        (base, href)
        for base, relations, link in declared_links(url, headers, document)
        if "canonical" in relations and (href := link["href"]) and not any(map(link.get, _CANONICAL_SPOILERS))
    ]


def canonical_place(url: str, headers: HeaderMap, document: Document | None, resolver: LinkResolver) -> str | None:
    """The canonical's path, or its URL outside the scope. Canonicals that conflict are all ignored."""
    encoding = document.encoding if document else "utf-8"
    places = {resolver.place(base, href, encoding) for base, href in canonical_references(url, headers, document)}
    places.discard(None)
    return places.pop() if len(places) == 1 else None


def refresh_target(url: str, headers: HeaderMap, document: Document | None) -> str | None:
    """Where a prompt refresh leads."""
    refresh = (document and document.refresh) or ("refresh" in headers and refresh_header(headers))
    if not refresh or refresh[0] > LONGEST_REDIRECTING_REFRESH:
        return None
    target = resolve(document.base if document and document.refresh else url, refresh[1])
    return target if target != url else None


def structured_texts(document: Document, name: str) -> list[str]:
    """A JSON-LD property's texts, from the nodes that describe the page."""
    values = (node.get(name) for node in document.structured if _BYSTANDERS.isdisjoint(types_of(node)))
    return [text for value in values for text in as_list(value) if isinstance(text, str)]


def declared_dates(document: Document, served: str | None, now: float) -> tuple[str | None, str | None]:
    """When the page says that it was last modified, and when published. Either is None unless it is reliable."""

    def best(structured: str, meta: str, in_markup: list[str]) -> str | None:
        for texts in (
            structured_texts(document, structured),
            document.metas.get(meta, ()),
            document.metas.get(structured.lower(), ()),
        ):
            if dates := [date for text in texts if (date := evidence(text, served, now))]:
                return max(dates)
        # Markup with several dates is that of a list, and they are the dates of its items.
        distinct = {date for text in in_markup if (date := evidence(text, served, now))}
        return distinct.pop() if len(distinct) == 1 else None

    selected = document.selected_date and evidence(find_date(document.selected_date), served, now)
    modified = selected or best("dateModified", "article:modified_time", document.modified)
    modified = modified or evidence(document.meta("og:updated_time"), served, now)
    return modified, best("datePublished", "article:published_time", document.published)


def feed_of(document: Document) -> str | None:
    """The URL of the site's main RSS or Atom feed."""
    feeds = (
        link["href"] or "" for link in document.head_links if (link["type"] or "").endswith(("rss+xml", "atom+xml"))
    )
    return next((resolve(document.base, href) for href in feeds if "comment" not in href), None)


def is_article(document: Document) -> bool:
    return (
        document.is_one_article
        or (document.meta("og:type") or "").strip().lower() == "article"
        or any(name.endswith(("Article", "BlogPosting")) for node in document.structured for name in types_of(node))
    )
