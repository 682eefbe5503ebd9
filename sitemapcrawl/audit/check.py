"""What a check and a finding are."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

ERROR, WARNING, NOTICE = SEVERITIES = ("error", "warning", "notice")


class Finding(NamedTuple):
    check: str
    url: str  # the thing at fault
    source: str | None  # the file or page that names it
    detail: str
    line: int | None = None  # in the sitemap file

    def as_json(self) -> dict[str, Any]:
        return {"check": self.check, "severity": CHECKS[self.check].severity, **self._asdict()}


class Fault(NamedTuple):
    """A finding that has yet to be given its check's name."""

    url: str
    source: str | None
    detail: str
    line: int | None = None


Finder = Callable[[Any], Iterable[Fault]]


@dataclass
class Check:
    """As a decorator, it takes the function that finds its faults in a finished crawl."""

    name: str
    severity: str  # an error makes an engine refuse a file or an entry, a warning costs coverage or trust
    title: str
    why: str
    mend: str
    find: Finder | None = None  # None for those that are found while the files are read

    def __post_init__(self) -> None:
        CHECKS[self.name] = self

    def __call__(self, find: Finder) -> Finder:
        self.find = find
        return find


CHECKS: dict[str, Check] = {}
