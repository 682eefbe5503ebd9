"""Ages such as "3 days ago", which change while a page does not. The texts here have no white space."""

import re
from collections.abc import Callable
from functools import partial

LONGEST_AGE = 60  # bytes
_GAP = "(?:\0|\xa0)*"  # the end of an element, or a no-break space


def _span(roughly: str, some: str, units: str, short_units: str = "h|min") -> str:
    amount = rf"(?:(?:\d+|{some}){_GAP}(?:{units})|\d+{_GAP}(?:{short_units}))"
    return f"(?:(?:{roughly}){_GAP})?(?:{amount}[.,]?{_GAP})+"


def _after(word: str, span: str) -> Callable[[bytes], bytes]:
    return partial(re.compile(f"{word}{_GAP}{span}".encode(), re.IGNORECASE).sub, b"")


def _before(word: str, span: str) -> Callable[[bytes], bytes]:
    """It looks back from the word, since a search of the whole text would cost as much as parsing it."""
    mark, find = word.encode(), re.compile(f"{span}$".encode(), re.IGNORECASE).search

    def strike_out(text: bytes) -> bytes:
        if mark not in text:
            return text
        *pieces, last = text.split(mark)
        ages = ((piece, find(piece, max(0, len(piece) - LONGEST_AGE))) for piece in pieces)
        return b"".join([*(piece[: age.start()] if age else piece + mark for piece, age in ages), last])

    return strike_out


_without_english = _before(
    "ago",
    _span(
        "about|almost|over|lessthan|morethan",
        "afew|an?|halfa|one",
        "(?:sec(?:ond)?|min(?:ute)?|hour|day|week|month|year)s?",
        "[smhdwy]|(?:hr|wk|mo|yr)s?",
    ),
)
_BY_LANGUAGE = {
    "de": _after(
        "vor",
        _span(
            "etwa|fast|mehrals|wenigerals",
            "eine[mr]|einigen",
            "(?:sekunde|minute|stunde|woche)n?|(?:tag|monat|jahr)(?:en)?",
        ),
    ),
    "es": _after(
        "hace",
        _span("alrededorde|casi|másde|menosde", "unos|una?", "(?:segundo|minuto|hora|día|semana|año)s?|mes(?:es)?"),
    ),
    "fr": _after(
        "ilya",
        _span(
            "environ|presque|plusde|moinsde", "quelques|une?", "(?:seconde|minute|heure|jour|semaine|année|an)s?|mois"
        ),
    ),
}


def without_ages(text: bytes, language: str) -> bytes:
    """English ones go from a page in any language, since themes are often left untranslated."""
    if without_its_own := _BY_LANGUAGE.get(language[:2].lower()):
        text = without_its_own(text)
    return _without_english(text)
