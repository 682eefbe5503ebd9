"""What a check and a finding are."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from sitemapcrawl.protocol.finding import Finding

ERROR, WARNING, NOTICE = SEVERITIES = ("error", "warning", "notice")


Finder = Callable[[Any], Iterable[Finding]]


@dataclass
class Check:
    """As a decorator, it takes the function that finds its faults in a finished crawl."""

    name: str
    severity: str  # an error makes an engine refuse a file or an entry, a warning costs coverage or trust
    title: str
    why: str
    fix: str
    find: Finder | None = None  # None for those that are found while the files are read

    def __post_init__(self) -> None:
        CHECKS[self.name] = self

    def finding(self, url: str, source: str | None, detail: str, line: int | None = None) -> Finding:
        return Finding(url, source, detail, line, self.name)

    def __call__(self, find: Finder) -> Finder:
        self.find = find
        return find


CHECKS: dict[str, Check] = {}


def as_json(finding: Finding) -> dict[str, Any]:
    url, source, detail, line, check, _ = finding
    return {
        "check": check,
        "severity": CHECKS[check].severity,
        "url": url,
        "source": source,
        "detail": detail,
        "line": line,
    }
