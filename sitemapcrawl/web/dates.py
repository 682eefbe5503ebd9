"""Dates as sites write them, and whether they are reliable."""

import re
from contextlib import suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from functools import lru_cache

DAY = 86_400
# Build tools and archives stamp files with 1970 or 1980. No page is older than the web.
WEB_BEGINS = datetime(1990, 1, 1, tzinfo=UTC).timestamp()
LEAD_OF_FIRST_ZONE = 14 * 3600
CLOCK_SKEW = 300

_DAY_FIRST = re.compile(r"\d{4}-\d\d-\d\d")
_WRITTEN_DATES = (
    (r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)", "%Y %m %d"),
    (r"(\d\d?)\.\s?(\d\d?)\.\s?(\d{4})", "%d %m %Y"),
    (r"(\d\d?)(?:st|nd|rd|th|\.)?\s+([A-Za-z]{3})[a-z]*[.,]?\s+(\d{4})", "%d %b %Y"),
    (r"([A-Z][a-z]{2})[a-z]*\.?\s+(\d\d?)(?:st|nd|rd|th)?,?\s+(\d{4})", "%b %d %Y"),
)


def w3c(moment: float) -> str:
    return datetime.fromtimestamp(int(moment), UTC).isoformat()


@lru_cache(maxsize=1024)
def parse_date(text: str) -> str | None:
    """An ISO 8601 or HTTP date in W3C form: in UTC, or only the day where the zone is not known."""
    text = text.strip()
    try:
        if _DAY_FIRST.match(text):
            parsed = datetime.fromisoformat(text.upper().replace(" UTC", "Z"))
        else:
            parsed = parsedate_to_datetime(text)
        return w3c(parsed.timestamp()) if parsed.tzinfo else parsed.date().isoformat()
    except (ValueError, OverflowError, OSError):
        return None


def find_date(text: str) -> str | None:
    """The date in a text such as "Last edited on 5 April 2024". 4/5/2024 is ambiguous, and so is none."""
    if date := parse_date(text):
        return date
    for pattern, form in _WRITTEN_DATES:
        if found := re.search(pattern, text):
            with suppress(ValueError):
                return datetime.strptime(" ".join(found.groups()), form).date().isoformat()  # noqa: DTZ007
    return None


@lru_cache(maxsize=1024)
def moment_of(date: str) -> float:
    """The time at which a date from `parse_date` begins."""
    return datetime.fromisoformat(date).replace(tzinfo=UTC).timestamp()


def is_day(date: str) -> bool:
    return "T" not in date


def in_future(date: str, now: float) -> bool:
    return moment_of(date) > now + (LEAD_OF_FIRST_ZONE if is_day(date) else CLOCK_SKEW)


def evidence(text: str | None, served: str | None, now: float) -> str | None:
    """A date of change, unless it is in the future, at the epoch, or only the time of the response's making."""
    date = parse_date(text) if text else None
    if date is None or moment_of(date) < WEB_BEGINS or in_future(date, now):
        return None
    made = parse_date(served) if served else None
    if not is_day(date) and moment_of(date) >= (moment_of(made) if made else int(now)) - 1:
        return None
    return date
