"""robots.txt, by RFC 9309 and with the leniencies of Google's parser."""

import re
from codecs import BOM_UTF8
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain
from typing import NamedTuple

from sitemapcrawl.web.urls import respell

AGENT = "sitemapcrawl"
MAX_ROBOTS_BYTES = 1024 * 1024  # §2.5 asks for at least 500 KiB
MAX_LINE = 2083 * 8 - 1  # Google cuts a line here
FEW_RULES = 20  # more are indexed by a piece of their text
PIECE = 4

_LINE_END = re.compile(r"\r\n|\r|\n")
_TOKEN = re.compile(r"\*(?=\s|$)|[A-Za-z_-]*")
_KEY = re.compile(
    r"(?P<agent>user[- ]?agent)|(?P<allow>allow)|(?P<disallow>diss?all?ow|diasllow|disallaw)"
    r"|(?P<sitemap>site-?map)|(?P<delay>crawl-?delay)",
    re.IGNORECASE,
)
_SECONDS = re.compile(r"[0-9]{1,9}(?:\.[0-9]*)?|\.[0-9]+")


def robots_text(body: bytes) -> str:
    if len(body) > MAX_ROBOTS_BYTES:
        body = body[:MAX_ROBOTS_BYTES].rpartition(b"\n")[0]  # half a rule would match too much
    mark = next(BOM_UTF8[:size] for size in (3, 2, 1, 0) if body.startswith(BOM_UTF8[:size]))  # even part of one
    return body.removeprefix(mark).decode("utf-8", "replace").replace("\0", "")


class Rule(NamedTuple):
    length: int  # §2.2.2: the longest match wins, and Allow wins a tie
    allows: bool
    parts: list[str]  # between the stars
    is_anchored: bool
    line: int
    text: str

    @classmethod
    def of(cls, pattern: str, line: int, text: str, *, allows: bool) -> "Rule":
        length = sum(1 if byte < 0x80 else 3 for byte in pattern.encode())  # as written, but for escaping
        return cls(length, allows, respell(pattern.removesuffix("$")).split("*"), pattern.endswith("$"), line, text)

    def matches(self, path: str) -> bool:
        first, *others = self.parts
        if not path.startswith(first):
            return False
        at = len(first)
        for part in others:
            if (at := path.find(part, at)) < 0:
                return False
            at += len(part)
        return not self.is_anchored or (path.endswith(others[-1]) if others else at == len(path))


@dataclass
class _Group:
    rules: list[Rule] = field(default_factory=list)
    delay: float = 0.0


class RobotsRules:
    """What one robots.txt says to one robot. Googlebot-News and its like fall back on Googlebot's rules."""

    def __init__(self, text: str, agent: str) -> None:
        self.agent = agent
        self.sitemaps: list[str] = []
        name = agent.lower()
        is_google = name.startswith("googlebot")
        names = [name, *["googlebot"] * is_google, "*"]
        groups = self._read_groups(text, set(names), knows_delay=not is_google)
        group = next((groups[each] for each in names if each in groups), _Group())
        self.crawl_delay = group.delay
        self._unindexed: list[Rule] = []
        self._by_piece: dict[str, list[Rule]] = {}
        for rule in group.rules:
            pieces = [part[at : at + PIECE] for part in rule.parts for at in range(len(part[:200]) - PIECE + 1)]
            if pieces and len(group.rules) > FEW_RULES:
                rarest = min(reversed(pieces), key=lambda piece: len(self._by_piece.get(piece, ())))
                self._by_piece.setdefault(rarest, []).append(rule)
            else:
                self._unindexed.append(rule)

    def _read_groups(self, text: str, names: set[str], *, knows_delay: bool) -> dict[str, _Group]:
        groups: dict[str, _Group] = {}
        current: dict[str, _Group] = {}
        has_members = False
        for number, kind, value, line in _records(text):
            if kind == "agent":
                if has_members:
                    current, has_members = {}, False
                if (token := _TOKEN.match(value)[0].lower()) in names:  # type: ignore[index]
                    current[token] = groups.setdefault(token, _Group())
            elif kind == "sitemap":
                self.sitemaps += filter(None, [value])
            elif kind == "delay":
                has_members |= knows_delay  # Google skips the line, so for Google it ends no group
                for group in current.values() if _SECONDS.fullmatch(value) else ():
                    group.delay = float(value)
            else:
                has_members = True
                for group in current.values() if value else ():
                    group.rules += _rules(value, number, line, allows=kind == "allow")
        return groups

    def _deciding_rule(self, path: str) -> Rule | None:
        rules = self._unindexed
        if self._by_piece:
            pieces = self._by_piece.keys() & {path[at : at + PIECE] for at in range(len(path))}
            rules = [*rules, *chain.from_iterable(map(self._by_piece.__getitem__, pieces))]
        return max((rule for rule in rules if rule.matches(path)), default=None) if rules else None

    def allows(self, path: str) -> bool:
        rule = self._deciding_rule(path)
        return rule is None or rule.allows or path == "/robots.txt"

    def forbidding_line(self, path: str) -> str | None:
        rule = self._deciding_rule(path)
        return f"line {rule.line}: {rule.text}" if rule and not rule.allows else None


def _records(text: str) -> Iterator[tuple[int, str, str, str]]:
    """The number, kind, value and text of each line that means something."""
    for number, whole in enumerate(_LINE_END.split(text), 1):
        line = whole[:MAX_LINE].partition("#")[0].strip()
        key, colon, value = line.partition(":")
        if not colon and len(words := line.split()) == 2:
            key, value = words
        elif not colon:
            continue
        if (found := _KEY.match(key)) and found.lastgroup:
            yield number, found.lastgroup, value.strip(), line


def _rules(pattern: str, number: int, line: str, *, allows: bool) -> Iterator[Rule]:
    yield Rule.of(pattern, number, line, allows=allows)
    folder, _, name = pattern.rpartition("/")
    if allows and name.startswith("index.htm"):  # Google takes it to allow the folder's own URL too
        yield Rule.of(f"{folder}/$", number, line, allows=True)
