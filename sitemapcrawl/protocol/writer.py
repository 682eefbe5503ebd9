"""The XML that we write. Entries are kept in the ledger as text, so a file is a head, its entries and a foot."""

import re
from collections.abc import Iterable, Mapping
from hashlib import sha256

from sitemapcrawl.protocol.limits import NAMESPACE

URLSET_FOOT = "</urlset>\n"
_EDITION = re.compile(rb"<!-- edition ([0-9a-f]+) -->")
_INTERIM = re.compile(r"\.next-[0-9a-f]{8}(?=\.xml(?:\.gz)?$)")


def signature(name: str, stem: str) -> str:
    """How we know our own files again with no ledger: a copy under another name is not ours to delete."""
    names = f"{name.removesuffix('.gz')} of {stem}.xml".replace("--", "__")  # no comment may hold two hyphens
    return f"<!-- {names}, written by sitemapcrawl -->"


def is_signed(opening: bytes, name: str, stem: str) -> bool:
    return signature(name, stem).encode() in opening[:1000]


def is_signed_at_all(opening: bytes) -> bool:
    return b", written by sitemapcrawl -->" in opening[:1000]


def urlset_head(name: str, stem: str, namespaces: Mapping[str, str]) -> str:
    declared = "".join(f' xmlns:{prefix}="{namespace}"' for prefix, namespace in namespaces.items())
    return f'{_prolog(name, stem)}<urlset xmlns="{NAMESPACE}"{declared}>\n'


def url_element(loc: str, lastmod: str | None, changefreq: str | None, priority: float | None, more: str = "") -> str:
    return (
        f"<url><loc>{escaped_url(loc)}</loc>"
        f"{f'<lastmod>{lastmod}</lastmod>' if lastmod else ''}"
        f"{f'<changefreq>{changefreq}</changefreq>' if changefreq else ''}"
        f"{'' if priority is None else f'<priority>{priority}</priority>'}{more}</url>\n"
    )


def index_document(stem: str, shards: Iterable[tuple[str, str | None]], edition: str) -> str:
    """Takes the URL and the lastmod of each shard. `edition` stands for what they hold."""
    files = "".join(
        f"<sitemap><loc>{escaped_url(loc)}</loc>{f'<lastmod>{lastmod}</lastmod>' if lastmod else ''}</sitemap>\n"
        for loc, lastmod in shards
    )
    prolog = f"{_prolog(f'{stem}.xml', stem)}<!-- edition {edition} -->\n"
    return f'{prolog}<sitemapindex xmlns="{NAMESPACE}">\n{files}</sitemapindex>\n'


def edition_of(index: bytes) -> str:
    found = _EDITION.search(index, 0, 1000)
    return found[1].decode() if found else file_digest(index)


def file_digest(data: bytes) -> str:
    return sha256(data).hexdigest()


def escaped_url(url: str) -> str:
    """A resolved URL holds no other character that XML or the protocol wants escaped."""
    return url.replace("&", "&amp;").replace("'", "&apos;")


def unescaped_url(text: str) -> str:
    return text.replace("&apos;", "'").replace("&amp;", "&")


def shard_name(stem: str, section: str, shard: int, *, gzip: bool) -> str:
    return f"{stem}-{section and section + '-'}{shard}.xml{'.gz' * gzip}"


def interim_name(name: str, digest: str) -> str:
    """For a copy of a shard, which the index names while the shard itself is replaced."""
    stem, _, compression = name.rpartition(".xml")
    return f"{stem}.next-{digest[:8]}.xml{compression}"


def final_name(name: str) -> str:
    return _INTERIM.sub("", name)


def parse_shard_name(stem: str, name: str) -> tuple[str, int] | None:
    found = re.fullmatch(rf"{re.escape(stem)}-(?:([a-z][a-z0-9_-]*)-)?([0-9]{{1,6}})\.xml(?:\.gz)?", name)
    return (found[1] or "", int(found[2])) if found else None


def _prolog(name: str, stem: str) -> str:
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{signature(name, stem)}\n'
