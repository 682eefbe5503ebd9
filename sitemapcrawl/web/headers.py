"""The response headers that a crawl acts on. Names are in lower case, and each has a list of values."""

import re
from collections.abc import Collection, Iterable, Iterator
from urllib.parse import quote

from sitemapcrawl.web.dates import WEB_BEGINS, moment_of, parse_date
from sitemapcrawl.web.directives import addressed_to, read_directives
from sitemapcrawl.web.urls import resolve

HeaderMap = dict[str, list[str]]

HTML_TYPES = frozenset({"text/html", "application/xhtml+xml"})
PAGE_TYPES = HTML_TYPES | {"application/pdf"}
MAX_CLOCK_ERROR = 1800  # seconds, beyond which Last-Modified is no date

_ASCII = bytes(range(0x80))
_LINK = re.compile(r'<([^<>]*)>((?:"[^"]*"|[^<"])*)')
_LINK_PARAMETER = re.compile(r';\s*([\w*-]+)\s*=\s*(?:"([^"]*)"|([^;,\s]*))')
_CHARSET = re.compile(r"""charset\s*=\s*["']?([\w.:-]+)""", re.IGNORECASE)
_REFRESH = re.compile(r"""\s*(\d{1,9})[\d.]*\s*[;, ]\s*(?:url\s*=\s*)?(?:"([^"]*)|'([^']*)|(.*))""", re.IGNORECASE)
_MAX_AGE = re.compile(r";\s*max-age\s*=\s*(-?[0-9]+)", re.IGNORECASE)
_EXPIRES = re.compile(r";\s*expires\s*=([^;]*)", re.IGNORECASE)


def header_map(pairs: Iterable[tuple[bytes, bytes]]) -> HeaderMap:
    """Bytes beyond ASCII are percent-escaped, which is how a browser reads a Location."""
    headers: HeaderMap = {}
    for name, value in pairs:
        text = value.decode() if value.isascii() else quote(value, _ASCII)
        headers.setdefault(name.decode("latin-1").lower(), []).append(text)
    return headers


def redirect_target(url: str, headers: HeaderMap) -> str | None:
    location = last(headers, "location")
    return resolve(url, location) if location else None


def last(headers: HeaderMap, name: str) -> str | None:
    values = headers.get(name)
    return values[-1] if values else None


def media_type(headers: HeaderMap) -> str:
    return (last(headers, "content-type") or "").partition(";")[0].rpartition(",")[2].strip().lower()


def charset(headers: HeaderMap) -> str | None:
    found = _CHARSET.search(last(headers, "content-type") or "")
    return found[1] if found else None


def link_headers(headers: HeaderMap) -> Iterator[dict[str, str]]:
    """Each link of the Link headers (RFC 8288), with the attributes that a `link` element would have."""
    for value in headers.get("link", ()):
        for target, rest in _LINK.findall(value):
            attributes = {name.lower(): quoted or bare for name, quoted, bare in _LINK_PARAMETER.findall(rest)}
            yield attributes | {"href": target}


def refresh_header(headers: HeaderMap) -> tuple[float, str] | None:
    found = _REFRESH.match(last(headers, "refresh") or "")
    return (float(found[1]), target) if found and (target := found[2] or found[3] or found[4]) else None


def retry_after(headers: HeaderMap, now: float) -> float:
    """Seconds to wait, given as such or as a date on the server's clock."""
    value = (last(headers, "retry-after") or "").strip()
    if re.fullmatch(r"[0-9]+(\.[0-9]+)?", value):
        return float(value)
    until, served = parse_date(value), parse_date(last(headers, "date") or "")
    return max(0.0, moment_of(until) - (moment_of(served) if served else now)) if until else 0.0


def clock_error(headers: HeaderMap, now: float) -> float:
    """By how many seconds the server's clock is wrong. A cache says in Age how long it has kept the response."""
    served, age = parse_date(last(headers, "date") or ""), last(headers, "age") or ""
    if served is None:
        return 0
    behind = now - moment_of(served)
    return -behind if behind < 0 else max(0, behind - (int(age[:12]) if age.isdecimal() else 0))


def with_new_cookies(cookies: str | None, headers: HeaderMap) -> str | None:
    """The Cookie header for the next request of a redirect chain."""
    jar: dict[str, str] = {}
    for cookie in (*(cookies or "").split(";"), *headers.get("set-cookie", ())):
        name, equals, value = map(str.strip, cookie.partition(";")[0].partition("="))
        if _has_expired(cookie, last(headers, "date")):
            jar.pop(name, None)
        elif name and equals and (pair := f"{name}={value}").isascii() and pair.isprintable():
            jar[name] = pair
    return "; ".join(jar.values()) or None


def _has_expired(cookie: str, served: str | None) -> bool:
    """Whether a Set-Cookie takes its cookie back, by the server's clock. Max-Age beats Expires (RFC 6265 §5.3)."""
    if age := _MAX_AGE.search(cookie):
        return float(age[1]) <= 0
    if not (expires := _EXPIRES.search(cookie)) or not (until := parse_date(expires[1])):
        return False
    now = parse_date(served or "")
    return moment_of(until) <= (moment_of(now) if now else WEB_BEGINS)


def robots_headers(headers: HeaderMap, agents: Collection[str]) -> list[str]:
    """What the X-Robots-Tag headers say to all robots or to these."""
    return [addressed_to(value, agents) for value in headers.get("x-robots-tag", ())]


def speaks_for_the_page(headers: HeaderMap, agents: Collection[str]) -> bool:
    """Whether the headers hold facts about the page, for which its ETag and Last-Modified do not vouch."""
    if "x-robots-tag" in headers and read_directives(*robots_headers(headers, agents)):
        return True
    return "refresh" in headers or (
        "link" in headers
        and any("hreflang" in link or "canonical" in link.get("rel", "").lower() for link in link_headers(headers))
    )
