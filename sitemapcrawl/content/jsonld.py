"""Structured data, as sites really write it."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

_CDATA_MARKS = re.compile(r"(?://|/\*)? ?(?:<!\[CDATA\[|\]\]>(?=[\s*/]*$))(?: ?\*/)?")
_RESTLESS_PROPERTIES = frozenset({"dateModified", "priceValidUntil", "interactionStatistic"})
_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")


def top_nodes(scripts: Iterable[str]) -> Iterator[dict[str, Any]]:
    """A script that cannot be read is passed over."""
    for script in scripts:
        try:
            data = json.loads(_CDATA_MARKS.sub("", script) if "CDATA" in script else script, strict=False)
            if _SURROGATE.search(script):  # text cut in the middle of an emoji could be neither stored nor written
                data = json.loads(json.dumps(data, ensure_ascii=False).encode(errors="replace"))
        except (ValueError, RecursionError):
            continue
        for node in as_list(data):
            if isinstance(node, dict):
                yield from (each for each in (node, *as_list(node.get("@graph"))) if isinstance(each, dict))


def as_list(value: Any) -> list[Any]:
    """JSON-LD allows one value wherever it allows several."""
    return value if isinstance(value, list) else [] if value is None else [value]


def types_of(node: dict[str, Any]) -> list[str]:
    return [name.rpartition("/")[2].rpartition(":")[2] for name in as_list(node.get("@type")) if isinstance(name, str)]


def steady(value: Any, depth: int = 0) -> Any:
    """Without the properties that change while the page stays the same."""
    if isinstance(value, list) and depth < 20:
        return [steady(each, depth + 1) for each in value]
    if isinstance(value, dict) and depth < 20:
        return {name: steady(each, depth + 1) for name, each in value.items() if name not in _RESTLESS_PROPERTIES}
    return None if isinstance(value, list | dict) else value
