"""An audit's summary in a few words."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sitemapcrawl.audit import files
from sitemapcrawl.audit.check import CHECKS, ERROR, SEVERITIES, WARNING
from sitemapcrawl.wording import counted

FALSE_SHARE = 0.1  # of the dates, from which the rest are not worth believing
PROVEN_SHARE = 0.8


class Verdict(NamedTuple):
    tone: str
    headline: str
    totals: dict[str, int]  # by severity


class Judgement(NamedTuple):
    tone: str
    headline: str
    reason: str
    checks: Sequence[str] = ()  # those that it rests on


def by_severity(found: Mapping[str, int]) -> dict[str, int]:
    """An earlier run may name a check that no longer exists."""
    known = [(CHECKS[name].severity, count) for name, count in found.items() if name in CHECKS]
    return {severity: sum(count for each, count in known if each == severity) for severity in SEVERITIES}


def on_sitemaps(found: Mapping[str, int]) -> Verdict:
    totals = by_severity(found)
    if files.MISSING.name in found:
        return Verdict(WARNING, "This site has no sitemap", totals)
    if any(CHECKS[name].severity == ERROR and not name.startswith("old-url-") for name in found):
        return Verdict(ERROR, "Search engines will refuse part of these sitemaps", totals)
    if totals[ERROR]:
        return Verdict(ERROR, "The migration has lost URLs", totals)
    if totals[WARNING]:
        return Verdict(WARNING, "The sitemaps are valid, but there are things to fix", totals)
    if any(name.endswith(files.UNVERIFIED.name) for name in found):
        return Verdict("notice", "No issue was found, but not everything could be checked", totals)
    return Verdict("good", "The sitemaps are in good order", totals)


def on_lastmod(found: Mapping[str, int], dated: int, confirmed: int) -> Judgement:
    return _on_lastmod(found, dated, confirmed)._replace(checks=[name for name in found if name.startswith("lastmod-")])


def _on_lastmod(found: Mapping[str, int], dated: int, confirmed: int) -> Judgement:
    if not dated:
        return Judgement("muted", "None given", "No listed page has a lastmod, so engines must guess what has changed.")
    evidence = f"The pages themselves confirm {confirmed:,} of {counted(dated, 'date')}."
    faults = {name: count for name, count in found.items() if name.startswith("lastmod-")}
    if "lastmod-uniform" in faults:
        stamped = f"In {counted(faults['lastmod-uniform'], 'sitemap')}, many dates are the same."
        if confirmed * 2 >= dated:
            return Judgement(WARNING, "In part", f"{stamped} {evidence}")
        return Judgement(ERROR, "No", f"{stamped} {evidence}")
    if false := sum(faults.values()):
        evidence += f" The dates have {counted(false, 'fault')}."
    if false >= FALSE_SHARE * dated:
        return Judgement(ERROR, "No", evidence)
    if confirmed >= PROVEN_SHARE * dated:
        return Judgement(WARNING, "Mostly", evidence) if false else Judgement("good", "Yes", evidence)
    if false:
        return Judgement(WARNING, "In doubt", evidence)
    return Judgement("muted", "Not proven", f"{evidence} Nothing contradicts the rest.")
