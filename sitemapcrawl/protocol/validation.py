"""The written rules for one entry: those of sitemaps.org, then each extension's."""

import re
from collections.abc import Iterator
from functools import lru_cache

from lxml import etree

from sitemapcrawl.protocol.extensions import EXTENSIONS
from sitemapcrawl.protocol.extensions.base import is_w3c_date
from sitemapcrawl.protocol.finding import Finding, invalid
from sitemapcrawl.protocol.limits import CHANGEFREQS
from sitemapcrawl.protocol.reader import Listing, split_tag
from sitemapcrawl.web.urls import MAX_URL_LENGTH, absolute, split_origin

_ORIGIN = re.compile(r"https?://[^/?#\\\s]+", re.IGNORECASE)
# Letters beyond ASCII are allowed: the protocol admits IRIs (RFC 3987).
_UNESCAPED = re.compile(r'[\x00-\x20\x7f"<>\\^`{}]|%(?![0-9A-Fa-f]{2})')
_DECIMAL = re.compile(r"\+?(?:[0-9]+\.?[0-9]*|\.[0-9]+)")
_BY_NAMESPACE = {extension.namespace: extension for extension in EXTENSIONS}
_TAGS = {False: ("loc", "lastmod", "changefreq", "priority"), True: ("loc", "lastmod")}


def origin_and_rest(loc: str) -> tuple[str, str] | None:
    """None unless it is an absolute http(s) URL. Cheaper than resolving, as a file's URLs share a few origins."""
    written = _ORIGIN.match(loc)
    origin = written and _normal_origin(written[0])
    return (origin, loc[written.end() :] or "/") if written and origin else None


@lru_cache(maxsize=256)
def _normal_origin(written: str) -> str | None:
    url = absolute(written)
    return url and split_origin(url)[0]


def loc_problem(loc: str, *, is_absolute: bool) -> Finding | None:
    if not loc:
        return invalid("The entry has no loc.")
    if not is_absolute:
        return invalid("Its loc is not an absolute http or https URL.")
    if len(loc) > MAX_URL_LENGTH:
        return invalid(f"Its loc has {len(loc):,} characters; it must have fewer than 2,048.")
    if found := _UNESCAPED.search(loc):
        return invalid(f"Its loc holds {found[0]!r}, which must be percent-escaped.")
    return None


def tag_problems(listing: Listing) -> list[Finding]:
    problems, seen, allowed = [], [], _TAGS[listing.is_sitemap]
    for name, text in listing.tags:
        if name not in allowed:
            problems.append(invalid(f"<{name}> is not a tag of this entry."))
        elif name in seen:
            problems.append(invalid(f"<{name}> stands more than once."))
        else:
            seen.append(name)
            if name == "lastmod":
                if not is_w3c_date(text):
                    problems.append(invalid(f"lastmod {text[:60]!r} is not a W3C day, or a time with its zone."))
            elif name != "loc" and (problem := _hint_problem(name, text)):
                problems.append(problem)
    if listing.extensions:
        problems += _extension_problems(listing)
    return problems


@lru_cache(maxsize=1024)
def _hint_problem(name: str, value: str) -> Finding | None:
    if name == "changefreq" and value not in CHANGEFREQS:
        return invalid(f"changefreq {value[:60]!r} is not one of {', '.join(CHANGEFREQS)}.")
    if name == "priority" and not (_DECIMAL.fullmatch(value) and float(value) <= 1):
        return invalid(f"priority {value[:60]!r} is not a number from 0.0 to 1.0.")
    return None


def _extension_problems(listing: Listing) -> Iterator[Finding]:
    extended: dict[str, list[etree._Element]] = {}
    for element in listing.extensions:
        extended.setdefault(split_tag(element.tag)[0], []).append(element)  # type: ignore[arg-type]
    for namespace, elements in extended.items():
        if extension := _BY_NAMESPACE.get(namespace):
            yield from extension.validate(elements, listing.loc)
        elif meant := _BY_NAMESPACE.get(namespace.replace("https:", "http:").rstrip("/")):
            yield Finding(check="sitemap-namespace", detail=f"The namespace {namespace} must be {meant.namespace}.")
