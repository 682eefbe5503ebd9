"""robots.txt, by RFC 9309."""

import re
from codecs import BOM_UTF8

from protego import Protego

from sitemapcrawl.web.patterns import Patterns

AGENT = "sitemapcrawl"
MAX_ROBOTS_BYTES = 1024 * 1024  # §2.5 asks for at least 500 KiB

_LINE_END = re.compile(r"\r\n|\r|\n")
_AGENT_LINE = re.compile(r"\s*user[- ]?agent\s*[: ]\s*(\*(?=\s|#|$)|[A-Za-z_-]*)", re.IGNORECASE)
_RULE_LINE = re.compile(r"\s*(allow|disallow)\s*:\s*([^#]*)", re.IGNORECASE)
_FORBIDDING_LINE = re.compile(r"\s*dis\w*[\s:]+[^\s:#]", re.IGNORECASE)
_OTHER_LINE = re.compile(r"\s*(?!crawl-delay|sitemap|dis\w*w|allow)[\w-]+\s*:", re.IGNORECASE)


def robots_text(body: bytes) -> str:
    if len(body) > MAX_ROBOTS_BYTES:
        body = body[:MAX_ROBOTS_BYTES].rpartition(b"\n")[0]  # half a rule would match too much
    return body.lstrip(BOM_UTF8).decode("utf-8", "replace").replace("\0", "")  # even part of a mark


class RobotsRules:
    """What one robots.txt says to one robot."""

    def __init__(self, text: str, agent: str) -> None:
        self.agent = agent
        self._lines = [_for_agent(line, agent) for line in _LINE_END.split(text)]
        self._parser = Protego.parse(
            "\n".join(_keep_escaped_marks(line) if _RULE_LINE.match(line) else line for line in self._lines)
        )
        self._forbids_nothing = not any(_FORBIDDING_LINE.match(line) for line in self._lines)

    def allows(self, path: str) -> bool:
        return self._forbids_nothing or self._parser.can_fetch(f"http://site{_keep_escaped_marks(path)}", self.agent)

    @property
    def crawl_delay(self) -> float:
        return self._parser.crawl_delay(self.agent) or 0.0

    @property
    def sitemaps(self) -> list[str]:
        return list(self._parser.sitemaps)

    def forbidding_line(self, path: str) -> str | None:
        """The line that keeps the robot from a path: the longest that would do so alone."""
        rules = {number: rule for number, line in enumerate(self._lines) if (rule := _RULE_LINE.match(line))}
        for number, rule in sorted(rules.items(), key=lambda item: -len(item[1][2].strip())):
            if rule[1].lower() == "disallow" and Patterns([rule[2].strip()]).first_match(path):
                alone = ("Disallow:" if at in rules and at != number else line for at, line in enumerate(self._lines))
                if not RobotsRules("\n".join(alone), self.agent).allows(path):
                    return f"line {number + 1}: {rule[0].strip()}"
        return None


def _keep_escaped_marks(text: str) -> str:
    """Protego reads `%3F` as `?`, so `Disallow: /*?` would forbid `/wiki/Why%3F`, which has no query."""
    return text.replace("%3F", "%253F").replace("%3f", "%253F")


def _for_agent(line: str, agent: str) -> str:
    """§2.2.1 compares whole product tokens, where Protego would give `sitemap`'s rules to `sitemapcrawl`."""
    if named := _AGENT_LINE.match(line):
        token = named[1].lower()
        return f"User-agent: {token if token in ('*', agent.lower()) else '-'}"
    return "" if _OTHER_LINE.match(line) else line  # §2.2.4: other records must not end a group
