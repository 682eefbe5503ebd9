"""URL families: the URLs that one route of an application makes."""

import re
from zlib import crc32

from sitemapcrawl.web.urls import parameters

LARGE_FOLDER = 10  # names
FEW_VALUES = 10
MAX_PARAMETER_NAMES = 10_000
_COUNTERS = 1 << 22

TOKEN = r"(?=[A-Za-z_-]*\d)(?:[A-Za-z0-9]{16,}|[0-9a-fA-F-]{32,})"
is_token = re.compile(TOKEN).fullmatch
_MONTH = "jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?"  # noqa: E501
_MASKED = re.compile(rf"(?<=[/=(]){TOKEN}|\d+|(?<=\d/)(?i:{_MONTH})(?=/|$)")
_is_script = re.compile(r".*\.(?:php\d?|aspx?|jsp|cgi|pl|cfm|do|action)", re.IGNORECASE).fullmatch


def pattern_of(path: str) -> str:
    """The path without its query, and with its numbers and tokens masked. It is also a pattern for `no_trap`."""
    return _MASKED.sub("*", path.partition("?")[0])


def top_folder(path: str) -> str:
    stem = path.partition("?")[0]
    return stem[: stem.find("/", 1) + 1] or "/"


class Families:
    """Learns which parts of a site's URLs vary. The result does not depend on the order in which they are added."""

    def __init__(self) -> None:
        # By the hash of a path, so that memory does not grow with the site.
        self._children = bytearray(_COUNTERS)  # how many names a folder has
        self._is_known = bytearray(_COUNTERS)
        self._values: dict[str, set[str]] = {}  # by parameter, up to one more than is few

    def add(self, path: str) -> None:
        if "?" in path:
            for name, value in parameters(path):
                if value and (name in self._values or len(self._values) < MAX_PARAMETER_NAMES):
                    values = self._values.setdefault(name, set())
                    if len(values) <= FEW_VALUES:
                        values.add(value)
        folder, stem = 0, path.partition("?")[0]
        for segment, masked in zip(
            stem.encode().split(b"/")[1:], pattern_of(stem).encode().split(b"/")[1:], strict=True
        ):
            slot, child = folder % _COUNTERS, crc32(segment, folder) % _COUNTERS
            if segment and self._children[slot] < LARGE_FOLDER and not self._is_known[child]:
                self._children[slot] += 1
                self._is_known[child] = 1
            folder = crc32(masked + b"/", folder)

    def of(self, path: str) -> str:
        """Such as `/shop/*/reviews` or `/index.php?action=edit&title=*`."""
        stem = self._stem_pattern(pattern_of(path))
        if "?" not in path:
            return stem
        pairs = {self._parameter_pattern(name, value) for name, value in parameters(path) if name}
        return f"{stem}?{'&'.join(sorted(pairs))}"

    def _stem_pattern(self, pattern: str) -> str:
        """A segment that is one of many is a name, and what follows it is an action. Else the last is a name."""
        segments, folder, has_name = pattern.split("/"), 0, False
        last = len(segments) - 1 - (not segments[-1])
        for at in range(1, last + 1):
            is_name = self._children[folder % _COUNTERS] >= LARGE_FOLDER or (at == last and not has_name)
            folder = crc32(segments[at].encode() + b"/", folder)
            if is_name and self._children[folder % _COUNTERS] < LARGE_FOLDER:
                if _is_script(segments[at]):
                    break
                segments[at], has_name = "*", True
        return "/".join(segments)

    def _parameter_pattern(self, name: str, value: str) -> str:
        if not value:
            return "*"
        is_mode = value.isalpha() and 0 < len(self._values.get(name, ())) <= FEW_VALUES
        return f"{name}={value if is_mode else '*'}"
