"""An audit's summary in a few words."""

from collections.abc import Mapping
from typing import NamedTuple

from sitemapcrawl.audit import files
from sitemapcrawl.audit.check import CHECKS, ERROR, SEVERITIES, WARNING
from sitemapcrawl.wording import counted

FALSE_SHARE = 0.1  # of the dates, from which the rest are not worth believing
PROVEN_SHARE = 0.8


class Judgement(NamedTuple):
    tone: str
    headline: str
    reason: str


def by_severity(found: Mapping[str, int]) -> dict[str, int]:
    """An earlier run may name a check that no longer exists."""
    known = [(CHECKS[name].severity, count) for name, count in found.items() if name in CHECKS]
    return {severity: sum(count for each, count in known if each == severity) for severity in SEVERITIES}


def on_sitemaps(found: Mapping[str, int]) -> Judgement:
    errors, warnings, notices = (counted(count, severity) for severity, count in by_severity(found).items())
    reason = f"The audit found {errors}, {warnings} and {notices}."
    severities = {CHECKS[name].severity for name in found}
    if files.MISSING.name in found:
        return Judgement(WARNING, "This site has no sitemap", reason)
    if ERROR in severities:
        return Judgement(ERROR, "Search engines will refuse part of these sitemaps", reason)
    if WARNING in severities:
        return Judgement(WARNING, "The sitemaps are valid, but there are things to fix", reason)
    return Judgement("good", "The sitemaps are in good order", reason if found else "No check found a fault.")


def on_lastmod(found: Mapping[str, int], dated: int, confirmed: int) -> Judgement:
    if not dated:
        return Judgement("muted", "None given", "No listed page has a lastmod, so engines must guess what has changed.")
    evidence = f"The pages themselves bear out {confirmed:,} of {counted(dated, 'date')}."
    faults = {name: count for name, count in found.items() if name.startswith("lastmod-")}
    if "lastmod-uniform" in faults:
        stamped = f"In {counted(faults['lastmod-uniform'], 'sitemap')}, nearly all dates are the same."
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
