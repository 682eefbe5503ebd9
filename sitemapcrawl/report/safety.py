"""Keeping a site's text from acting as anything but text."""

import re
from typing import Any

_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """For a terminal or a log: no escape sequence, forged line or reversed writing."""
    return _CONTROLS.sub(lambda control: control[0].encode("unicode_escape").decode(), text)


def cell(value: Any) -> Any:
    """For a spreadsheet, which would run a cell that begins like a formula."""
    if not isinstance(value, str):
        return value
    value = value if value.isprintable() else printable(value)
    return f"'{value}" if value.lstrip().startswith(("=", "+", "-", "@")) else value
