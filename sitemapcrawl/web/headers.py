"""The response headers that a crawl acts on. Names are in lower case, and each has a list of values."""

import re
from collections.abc import Collection, Iterator

from sitemapcrawl.web.dates import WEB_BEGINS, moment_of, parse_date
from sitemapcrawl.web.directives import addressed_to, read_directives

Fields = dict[str, list[str]]

HTML_TYPES = frozenset({"text/html", "application/xhtml+xml"})
PAGE_TYPES = HTML_TYPES | {"application/pdf"}

_LINK = re.compile(r'<([^<>]*)>((?:"[^"]*"|[^<"])*)')
_LINK_PARAMETER = re.compile(r';\s*([\w*-]+)\s*=\s*(?:"([^"]*)"|([^;,\s]*))')
_CHARSET = re.compile(r"""charset\s*=\s*["']?([\w.:-]+)""", re.IGNORECASE)
_REFRESH = re.compile(r"""\s*(\d{1,9})[\d.]*\s*[;, ]\s*(?:url\s*=\s*)?(?:"([^"]*)|'([^']*)|(.*))""", re.IGNORECASE)
_MAX_AGE = re.compile(r";\s*max-age\s*=\s*(-?[0-9]+)", re.IGNORECASE)
_EXPIRES = re.compile(r";\s*expires\s*=([^;]*)", re.IGNORECASE)


def last(fields: Fields, name: str) -> str | None:
    values = fields.get(name)
    return values[-1] if values else None


def media_type(fields: Fields) -> str:
    return (last(fields, "content-type") or "").partition(";")[0].rpartition(",")[2].strip().lower()


def charset(fields: Fields) -> str | None:
    found = _CHARSET.search(last(fields, "content-type") or "")
    return found[1] if found else None


def link_headers(fields: Fields) -> Iterator[dict[str, str]]:
    """Each link of the Link headers (RFC 8288), with the attributes that a `link` element would have."""
    for value in fields.get("link", ()):
        for target, rest in _LINK.findall(value):
            attributes = {name.lower(): quoted or bare for name, quoted, bare in _LINK_PARAMETER.findall(rest)}
            yield attributes | {"href": target}


def refresh_header(fields: Fields) -> tuple[float, str] | None:
    found = _REFRESH.match(last(fields, "refresh") or "")
    return (float(found[1]), target) if found and (target := found[2] or found[3] or found[4]) else None


def retry_after(fields: Fields, now: float) -> float:
    """Seconds to wait, given as such or as a date on the server's clock."""
    value = (last(fields, "retry-after") or "").strip()
    if re.fullmatch(r"[0-9]+(\.[0-9]+)?", value):
        return float(value)
    until, served = parse_date(value), parse_date(last(fields, "date") or "")
    return max(0.0, moment_of(until) - (moment_of(served) if served else now)) if until else 0.0


def with_new_cookies(cookies: str | None, fields: Fields) -> str | None:
    """The Cookie header for the next request of a redirect chain."""
    jar: dict[str, str] = {}
    for cookie in (*(cookies or "").split(";"), *fields.get("set-cookie", ())):
        name, equals, value = map(str.strip, cookie.partition(";")[0].partition("="))
        if _has_expired(cookie, last(fields, "date")):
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


def robots_headers(fields: Fields, agents: Collection[str]) -> list[str]:
    """What the X-Robots-Tag headers say to all robots or to these."""
    return [addressed_to(value, agents) for value in fields.get("x-robots-tag", ())]


def speaks_for_the_page(fields: Fields, agents: Collection[str]) -> bool:
    """Whether the headers hold facts about the page, for which its ETag and Last-Modified do not vouch."""
    if "x-robots-tag" in fields and read_directives(*robots_headers(fields, agents)):
        return True
    return "refresh" in fields or (
        "link" in fields
        and any("hreflang" in link or "canonical" in link.get("rel", "").lower() for link in link_headers(fields))
    )
