"""Something that is wrong with a sitemap or a site."""

from typing import NamedTuple


class Finding(NamedTuple):
    """A rule fills in what it knows, and its caller adds the rest."""

    url: str = ""  # the thing at fault
    source: str | None = None  # the file or page that references it
    detail: str = ""
    line: int | None = None  # in the sitemap file
    check: str = ""
    links: int = 0  # the pages that link to it, as a measure of its effect


def invalid(detail: str) -> Finding:
    return Finding(check="entry-invalid", detail=detail)


def malformed(line: int, detail: str) -> Finding:
    return Finding(check="sitemap-malformed", detail=detail, line=line)
