"""`priority` and `changefreq`."""

import math
import re

from sitemapcrawl.web.dates import DAY

_BY_DEPTH = (1.0, 0.8, 0.6)
DEEP, ARTICLE, ARCHIVE = 0.4, 0.6, 0.2
EDITS_TO_LEARN_FROM = 3
# Each reaches halfway, on a log scale, to the next.
_RATES = ((DAY / 5, "hourly"), (2.6 * DAY, "daily"), (14.5 * DAY, "weekly"), (105 * DAY, "monthly"))

_ARCHIVE = re.compile(
    r"""/tags?/[^/?]                                   # a tag
      | /page[/-]?\d+(?:/|\.html?)?(?:\?|$)            # pagination
      | [?&](?:page|paged|pg|pagenum|offset)=\d | [?&]tag=
      | /(?:19|20)\d\d(?:/(?:0?[1-9]|1[0-2])(?:/[0-3]?\d)?/?|/)(?:index\.html?)?$   # a date archive
      | ^(?:/(?:blog|news|archives?|posts))?/(?:19|20)\d\d$
    """,
    re.IGNORECASE | re.VERBOSE,
)


def is_archive(path: str) -> bool:
    return _ARCHIVE.search(path) is not None


def priority_by_depth(path: str, depth: int | None, *, is_article: bool) -> float:
    if depth == 0:
        return _BY_DEPTH[0]
    if is_article:
        return ARTICLE
    if is_archive(path):
        return ARCHIVE
    return _BY_DEPTH[depth] if depth is not None and depth < len(_BY_DEPTH) else DEEP


def priority_by_popularity(count: float, most: float, depth: int | None) -> float:
    """From 0.1 to 0.9 on a log scale, since a few pages have most of the visits and links."""
    if depth == 0:
        return _BY_DEPTH[0]
    return round(0.1 + 0.8 * min(1.0, math.log1p(count) / math.log1p(most)), 1) if count else 0.1


def changefreq(edits: int, watched_for: float, depth: int | None, *, is_article: bool) -> str:
    if edits >= EDITS_TO_LEARN_FROM and watched_for >= DAY:  # runs that are minutes apart show no rate
        return next((name for longest, name in _RATES if watched_for / edits <= longest), "yearly")
    return "daily" if depth == 0 else "monthly" if is_article else "weekly"
