"""A page's videos, from JSON-LD, Open Graph and `video` elements. Each is stored as a dict, whole or not."""

import re
import sys
from collections.abc import Iterator
from functools import lru_cache
from itertools import takewhile
from typing import Any

from lxml import etree

from sitemapcrawl.content.document import Attributes, Document, Tree, attributes
from sitemapcrawl.content.jsonld import as_list, types_of
from sitemapcrawl.protocol.extensions.base import (
    Extension,
    Source,
    Subject,
    child_problems,
    element,
    is_w3c_date,
    plain_text,
    url_problem,
)
from sitemapcrawl.protocol.finding import Finding, invalid
from sitemapcrawl.web.dates import parse_date

MAX_VIDEOS = 1_000
LONGEST_TITLE, LONGEST_DESCRIPTION, LONGEST_DURATION = 100, 2_048, 28_800

_ISO_DURATION = re.compile(
    r"P(?:0+Y)?(?:0+M)?(?:(\d{1,9})D)?T?(?:(\d{1,9})H)?(?:(\d{1,9})M)?(?:(\d{1,9})(?:[.,]\d+)?S)?", re.IGNORECASE
)
_MEDIA_FILE = re.compile(r"\.(?:mp4|m4v|webm|ogv|mov|m3u8|mpe?g|mkv|avi|wmv|3gp)(?:$|\?)", re.IGNORECASE)
_COUNTRIES = re.compile(r"[A-Z]{2}(?: +[A-Z]{2})*")

_ONCE = (
    "thumbnail_loc title description content_loc player_loc duration expiration_date rating view_count "
    "publication_date category family_friendly restriction gallery_loc requires_subscription uploader tvshow "
    "platform live"
)
_REPEATED = {"tag": 32} | dict.fromkeys(("content_segment_loc", "price", "id"), sys.maxsize)
_VALUES = {
    "rating": (r"\+?0*(?:[0-4]?\.[0-9]+|[0-4]\.?|5(?:\.0*)?)", "a number from 0.0 to 5.0"),
    "view_count": (r"\+?[0-9]+", "a whole number"),
    "category": (r".{0,256}", "at most 256 characters"),
    "uploader": (r".{0,255}", "at most 255 characters"),
    "platform": (r"(?:(?:web|mobile|tv)\s*)*", "a list of web, mobile and tv"),
} | dict.fromkeys(("family_friendly", "requires_subscription", "live"), (r"yes|Yes|YES|no|No|NO", "yes or no"))

Video = dict[str, Any]


def seconds_of(duration: Any) -> int | None:
    """From ISO 8601 or a number of seconds. None unless Google accepts it."""
    text = str(duration).strip()
    if found := _ISO_DURATION.fullmatch(text):
        seconds = sum(int(part or 0) * unit for part, unit in zip(found.groups(), (86_400, 3600, 60, 1), strict=True))
    else:
        seconds = int(float(text)) if re.fullmatch(r"[0-9]{1,9}(\.[0-9]+)?", text) else 0
    return seconds if 1 <= seconds <= LONGEST_DURATION else None


def lacks(video: Video) -> list[str]:
    """The required fields that it does not have."""
    missing = [name for name in ("thumbnail", "title", "description") if name not in video]
    return missing + ["content or player URL"] * ("content" not in video and "player" not in video)


class Videos(Extension):
    name = "videos"
    prefix = "video"
    namespace = "http://www.google.com/schemas/sitemap-video/1.1"

    def collect(self, tree: Tree) -> list[Attributes]:
        return [
            attributes(video, "src", "poster", "title", "aria-label")
            | {"source": source.attr("src") if (source := video.select_one("source[src]")) else None}
            for video in tree.select("video")
        ]

    def read(self, source: Source) -> list[Video]:
        document = source.document
        if document is None:
            return []
        videos: list[Video] = []
        by_place: dict[str, Video] = {}
        for raw in (*_from_json_ld(document), *_from_open_graph(document), *_from_elements(document))[:MAX_VIDEOS]:
            video = _cleaned(raw, source)
            places = [video[name] for name in ("content", "player") if name in video]
            # One video is often described twice. The earlier source is the better, and the later fills its gaps.
            if same := next((by_place[place] for place in places if place in by_place), None):
                same |= video | same
            else:
                videos.append(video)
            by_place |= dict.fromkeys(places, same or video)
        return videos

    def write(self, data: Any, subject: Subject) -> str:
        videos = (video for video in data if not lacks(video) and _may_be_fetched(video, subject))
        return "".join(f"<video:video>{_children(video, subject)}</video:video>" for video in videos)

    def remarks(self, data: Any) -> Iterator[str]:
        for video in data:
            if missing := lacks(video):
                name = video.get("title") or video.get("content") or video.get("player") or "with no name"
                yield f"The video {name!r} is left out: it has no {' and no '.join(missing)}."

    @classmethod
    def validate(cls, elements: list["etree._Element"], loc: str) -> Iterator[Finding]:
        for video in elements:
            text = {etree.QName(child).localname: (child.text or "").strip() for child in video}
            urls = [name for name in ("content_loc", "player_loc") if name in text]
            yield from filter(None, (url_problem(f"video:{name}", text.get(name)) for name in ("thumbnail_loc", *urls)))
            if not urls:
                yield invalid("A video has neither video:content_loc nor video:player_loc.")
            yield from (invalid(f"video:{name} is the page's own URL.") for name in urls if text[name] == loc)
            for name, longest in (("title", LONGEST_TITLE), ("description", LONGEST_DESCRIPTION)):
                if not 0 < len(text.get(name, "")) <= longest:
                    yield invalid(f"A video needs a video:{name} of 1 to {longest:,} characters.")
            if "duration" in text and not (text["duration"].isdecimal() and seconds_of(text["duration"])):
                yield invalid(f"video:duration must be 1 to {LONGEST_DURATION:,} seconds.")
            for name in ("publication_date", "expiration_date"):
                if name in text and not is_w3c_date(text[name]):
                    yield invalid(f"video:{name} {text[name][:60]!r} is not a W3C date.")
            yield from child_problems(video, "video", _ONCE, _REPEATED)
            for name, (pattern, expected) in _VALUES.items():
                if name in text and not re.fullmatch(pattern, text[name], re.DOTALL):
                    yield invalid(f"video:{name} {text[name][:60]!r} is not {expected}.")
            for restriction in video.iterfind("{*}restriction"):
                if restriction.get("relationship") not in ("allow", "deny") or not _COUNTRIES.fullmatch(
                    (restriction.text or "AA").strip()
                ):
                    yield invalid('video:restriction needs relationship="allow" or "deny", and ISO 3166 codes.')


def _may_be_fetched(video: Video, subject: Subject) -> bool:
    places = [video[name] for name in ("content", "player") if name in video]
    return subject.may_fetch(video["thumbnail"], "image") and all(subject.may_fetch(each, "video") for each in places)


def _from_json_ld(document: Document) -> Iterator[Video]:
    for top in document.structured:
        for node in (top, *as_list(top.get("video")), *as_list(top.get("mainEntity"))):
            if isinstance(node, dict) and "VideoObject" in types_of(node):
                yield {
                    "title": node.get("name") or node.get("headline"),
                    "description": node.get("description"),
                    "thumbnail": node.get("thumbnailUrl") or node.get("thumbnail") or node.get("image"),
                    "content": node.get("contentUrl"),
                    "player": node.get("embedUrl"),
                    "duration": node.get("duration"),
                    "date": node.get("uploadDate") or node.get("datePublished"),
                    "allow": node.get("regionsAllowed"),
                    "deny": node.get("ineligibleRegion"),
                }


def _from_open_graph(document: Document) -> Iterator[Video]:
    if url := document.meta("og:video:secure_url", "og:video:url", "og:video"):
        is_file = _MEDIA_FILE.search(url) or (document.meta("og:video:type") or "").startswith("video/")
        yield _of_page(document) | {
            "content" if is_file else "player": url,
            "thumbnail": document.meta("og:image:secure_url", "og:image"),
            "duration": document.meta("og:video:duration", "video:duration"),
            "date": document.meta("og:video:release_date", "video:release_date"),
        }


def _from_elements(document: Document) -> Iterator[Video]:
    for video in document.collected[Videos.name]:
        of_page = _of_page(document)
        title = video["title"] or video["aria-label"] or of_page["title"]
        yield of_page | {"title": title, "content": video["src"] or video["source"], "thumbnail": video["poster"]}


def _of_page(document: Document) -> Video:
    return {
        "title": document.meta("og:title") or document.title,
        "description": document.meta("og:description", "description"),
    }


def _cleaned(raw: Video, source: Source) -> Video:
    date = _first(raw.get("date"))
    references = {name: _first(raw.get(name), ("contentUrl", "url")) for name in ("thumbnail", "content", "player")}
    video = {name: source.place(reference) for name, reference in references.items()} | {
        "title": plain_text(_first(raw.get("title")))[:LONGEST_TITLE],
        "description": plain_text(_first(raw.get("description")))[:LONGEST_DESCRIPTION],
        "duration": seconds_of(raw.get("duration")),
        "date": date and parse_date(date),
        "allow": _countries(raw.get("allow")),
        "deny": _countries(raw.get("deny")),
    }
    here = source.place(source.url)
    return {
        name: value for name, value in video.items() if value and not (name in ("content", "player") and value == here)
    }


def _first(value: Any, keys: tuple[str, ...] = ("name",)) -> str | None:
    """JSON-LD may give a list, or an object, where one text is meant."""
    value = next(iter(as_list(value)), None)
    if isinstance(value, dict):
        value = next(filter(None, map(value.get, (*keys, "@value"))), None)
    return value if isinstance(value, str) else None


def _countries(regions: Any) -> str:
    """Nothing unless every one is known: half a list would bar the video where it may be seen."""
    parts = (part.strip().upper() for region in as_list(regions) for part in (_first(region) or "?").split(","))
    names = (name for part in parts if part for name in (part.split() if _COUNTRIES.fullmatch(part) else [part]))
    codes = list(takewhile(bool, map(_country_code, distinct := dict.fromkeys(names))))
    return " ".join(dict.fromkeys(codes)) if len(codes) == len(distinct) else ""


@lru_cache(maxsize=1024)
def _country_code(name: str) -> str:
    import pycountry  # slow to load, and few videos are restricted

    try:
        return str(pycountry.countries.lookup("GB" if name == "UK" else name).alpha_2)
    except LookupError:
        return ""


def _children(video: Video, subject: Subject) -> str:
    """In the order of the schema."""
    relationship = next((name for name in ("allow", "deny") if name in video), None)
    return (
        subject.url("video:thumbnail_loc", video["thumbnail"])
        + element("video:title", video["title"])
        + element("video:description", video["description"])
        + "".join(subject.url(f"video:{name}_loc", video[name]) for name in ("content", "player") if name in video)
        + element("video:duration", video.get("duration"))
        + element("video:publication_date", video.get("date"))
        + (
            f'<video:restriction relationship="{relationship}">{video[relationship]}</video:restriction>'
            if relationship
            else ""
        )
    )
