"""One spelling for each URL."""

import re
from collections.abc import Container
from string import ascii_letters, digits
from urllib.parse import quote

from ada_url import join_url
from w3lib.encoding import resolve_encoding

MAX_URL_LENGTH = 2047
REPEATS = 4

RFC3986_UNRESERVED = frozenset(ascii_letters + digits + "-._~")
# An escape, or a character that RFC 3986 §3.3 and §3.4 allow in neither path nor query.
_TO_RESPELL = re.compile(r"%[0-9A-Fa-f]{2}|[^A-Za-z0-9\-._~!$&'()*+,;=:@/?]")
_NOISE_PARAMETER = re.compile(
    r"""(?: utm_[^=]* | mtm_[^=]* | pk_(?:campaign|kwd|source|medium|content|vid) | gclid | gclsrc | dclid | gbraid
          | wbraid | gad_source | gad_campaignid | srsltid | fbclid | msclkid | yclid | twclid | ttclid | igshid
          | li_fat_id | mc_cid | mc_eid | mkt_tok | _ga | _gl | _hsenc | _hsmi | __hs(?:tc|sc|fp)
          | jsessionid | phpsessid | aspsessionid[a-z]* | cfid | cftoken | oscsid | zenid
        ) (?:=.*)?
      | (?:sid|session|session_?id) = (?=.*\d)[\w-]{20,}  # these names also number stories and conference talks
    """,
    re.IGNORECASE | re.VERBOSE,
)
_SESSION_IN_PATH = re.compile(r";jsessionid=[^/;]*", re.IGNORECASE)


def resolve(base: str, reference: str, encoding: str = "utf-8", keep: Container[str] = ()) -> str | None:
    """The URL that a link leads to, in its one spelling, or None if it is no http(s) URL.

    Tracking and session parameters are removed, unless `keep` has their names.
    """
    if not reference.isascii():
        reference = _encode_query(reference, encoding)
    try:
        url = join_url(base, reference)
    except ValueError:
        return None
    if not url.startswith(("http://", "https://")):
        return None
    origin, path = split_origin(url.partition("#")[0])
    if "@" in origin:
        origin = origin[: origin.index("//") + 2] + origin.rpartition("@")[2]
    path = respell(path)
    if ";" in path:
        stem, mark, query = path.partition("?")
        if (bare := _SESSION_IN_PATH.sub("", stem)) != stem:
            return resolve(base, origin + bare + mark + query, keep=keep)  # `..;jsessionid=1` is now a dot segment
    return origin + _without_noise(path, keep)


def absolute(url: str) -> str | None:
    """The one spelling of a URL that must stand on its own."""
    return resolve("about:blank", url)


def split_origin(url: str) -> tuple[str, str]:
    """A resolved URL's origin and its path, which is the path with the query."""
    cut = url.index("/", 8)
    return url[:cut], url[cut:]


def host_of(url: str) -> str:
    """A resolved URL's or origin's host, without port or brackets."""
    authority = url.split("/", 3)[2]
    return authority[1 : authority.index("]")] if authority.startswith("[") else authority.partition(":")[0]


def respell(path: str) -> str:
    """Make percent-escapes uniform (RFC 3986 §6.2.2), and escape what a `loc` may not hold."""
    return _TO_RESPELL.sub(_respell_one, path)


def parameters(path: str) -> list[tuple[str, str]]:
    query = path.partition("?")[2]
    return [pair.partition("=")[::2] for pair in query.split("&")] if query else []


def without_parameters(path: str, names: Container[str]) -> str:
    stem, _, query = path.partition("?")
    pairs = query.split("&")
    return _rejoin(path, stem, pairs, [pair for pair in pairs if pair.partition("=")[0] not in names])


def _without_noise(path: str, keep: Container[str]) -> str:
    stem, _, query = path.partition("?")
    pairs = query.split("&")
    kept = [pair for pair in pairs if not _NOISE_PARAMETER.fullmatch(pair) or pair.partition("=")[0] in keep]
    return _rejoin(path, stem, pairs, kept)


def _rejoin(path: str, stem: str, pairs: list[str], kept: list[str]) -> str:
    if len(kept) == len(pairs):
        return path
    return f"{stem}?{'&'.join(kept)}" if any(kept) else stem


def _respell_one(match: re.Match[str]) -> str:
    text = match[0]
    if len(text) == 1:
        return quote(text, safe="", errors="replace")
    character = chr(int(text[1:], 16))
    return character if character in RFC3986_UNRESERVED else text.upper()


def _encode_query(reference: str, encoding: str) -> str:
    """Browsers write a link's query in the page's encoding, and its path in UTF-8."""
    if encoding.lower().startswith("utf"):
        return reference
    stem, mark, query = reference.partition("#")[0].partition("?")
    codec = resolve_encoding(encoding) or encoding

    def encoded(match: re.Match[str]) -> str:
        return quote(match[0], safe="", encoding=codec, errors="xmlcharrefreplace")

    try:
        return stem + mark + re.sub(r"[^\x00-\x7f]+", encoded, query)
    except LookupError:  # Python lacks a few of the web's encodings
        return reference


def repeating_part(path: str) -> str | None:
    """The path up to the first segment, or group of them, that stands four times in a row."""
    if path.count("/") < REPEATS:
        return None
    segments = path.partition("?")[0].split("/")[1:]
    if len(segments) - len(set(segments)) < REPEATS - 1:
        return None
    for size in range(1, len(segments) // REPEATS + 1):
        run = 0
        for at in range(size, len(segments)):
            run = run + 1 if segments[at] == segments[at - size] else 0
            if run == size * (REPEATS - 1):
                return "/" + "/".join(segments[: at + 1 - run])
    return None
