"""The response headers that a crawl acts on. Names are in lower case, and each has a list of values."""

import re
from collections.abc import Collection, Iterator

from sitemapcrawl.web.dates import moment_of, parse_date
from sitemapcrawl.web.directives import addressed_to, read_directives

Fields = dict[str, list[str]]

HTML_TYPES = frozenset({"text/html", "application/xhtml+xml"})
PAGE_TYPES = HTML_TYPES | {"application/pdf"}

_LINK = re.compile(r'<([^<>]*)>((?:"[^"]*"|[^<"])*)')
_LINK_PARAMETER = re.compile(r';\s*([\w*-]+)\s*=\s*(?:"([^"]*)"|([^;,\s]*))')
_CHARSET = re.compile(r"""charset\s*=\s*["']?([\w.:-]+)""", re.IGNORECASE)
_REFRESH = re.compile(r"""\s*(\d{1,9})[\d.]*\s*[;, ]\s*(?:url\s*=\s*)?["']?([^"']+)""", re.IGNORECASE)


def last(fields: Fields, name: str) -> str | None:
    values = fields.get(name)
    return values[-1] if values else None


def media_type(fields: Fields) -> str:
    return (last(fields, "content-type") or "").partition(";")[0].strip().lower()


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
    return (float(found[1]), found[2]) if found else None


def retry_after(fields: Fields, now: float) -> float:
    """Seconds to wait, given as such or as a date on the server's clock."""
    value = (last(fields, "retry-after") or "").strip()
    if re.fullmatch(r"[0-9]+(\.[0-9]+)?", value):
        return float(value)
    until, served = parse_date(value), parse_date(last(fields, "date") or "")
    return max(0.0, moment_of(until) - (moment_of(served) if served else now)) if until else 0.0


def with_new_cookies(cookies: str | None, fields: Fields) -> str | None:
    """The Cookie header for the next request of a redirect chain."""
    pairs = [*(cookies or "").split(";"), *(value.partition(";")[0] for value in fields.get("set-cookie", ()))]
    jar = dict(pair.strip().split("=", 1) for pair in pairs if "=" in pair and pair.isascii())
    return "; ".join(f"{name}={value}" for name, value in jar.items()) or None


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
