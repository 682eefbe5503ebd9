"""A bad run never replaces a good sitemap."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from sitemapcrawl.outcomes import Outcome
from sitemapcrawl.settle.losses import Losses
from sitemapcrawl.web.dates import DAY

FEWEST_THAT_MATTER = 10
FEWEST_OF_A_COLLAPSE = 3
MOST_FAILING = 0.10
WEEK = 7 * DAY

Peaks = list[tuple[int, int]]  # the time and size of each recent publication that no later one has matched


@dataclass(frozen=True)
class Evidence:
    listed: int
    baseline: int  # the size of the sitemap that would be replaced
    asked: int
    failed: Counter[Outcome] = field(default_factory=Counter)
    failed_examples: Mapping[Outcome, str] = field(default_factory=dict)
    losses: Losses = field(default_factory=Losses)
    peak: int = 0  # the size of the week's largest publication
    days: float = 0  # since the last publication
    listed_asked: int = 0
    listed_failed: int = 0


def objection(seen: Evidence, max_shrink: float, *, force: bool) -> str | None:
    failures, losses = seen.failed.total(), seen.losses
    if not seen.listed:
        kinds = _kinds(seen.failed + losses.lost, {**seen.failed_examples, **losses.examples})
        return f"no page can be listed{kinds and f' ({kinds})'}."
    if force:
        return None
    # The listed URLs are also counted alone, or junk and dead links would hide their outage.
    for count, whole, what in ((failures, seen.asked, "URLs"), (seen.listed_failed, seen.listed_asked, "listed URLs")):
        if _is_too_many(count, whole, MOST_FAILING):
            kinds = _kinds(seen.failed, seen.failed_examples)
            return f"{count:,} of {whole:,} {what} failed ({kinds}). To publish all the same, set force=true."
    # Turnover adds up over the nights without a publication, and must not keep a healthy site refused.
    turnover = min(losses.lost[Outcome.GONE], losses.added, int(max_shrink * seen.baseline * max(0, seen.days - 1)))
    limit = f"more than max_shrink={max_shrink:.0%}"
    if _is_too_many(losses.lost.total() - turnover, seen.baseline - losses.junk, max_shrink):
        return (
            f"{losses.lost.total():,} listed URLs would be lost ({_kinds(losses.lost, losses.examples)}). That is "
            f"{limit}: the list would go from {seen.baseline:,} to {seen.listed:,} URLs. "
            "If that is right, set force=true."
        )
    if _is_too_many(seen.peak - losses.junk - seen.listed, seen.peak - losses.junk, max_shrink):
        return (
            f"the list would have shrunk from {seen.peak:,} to {seen.listed:,} URLs within a week, which is {limit} "
            f"(this time: {_kinds(losses.lost, losses.examples) or 'no loss'}). If that is right, set force=true."
        )
    return None


def _is_too_many(count: int, whole: int, share: float) -> bool:
    """A few are never too many, unless they are most of a small site."""
    is_collapse = count >= FEWEST_OF_A_COLLAPSE and count * 2 > whole
    return (count >= FEWEST_THAT_MATTER or is_collapse) and count > share * whole


def _kinds(counts: Counter[Outcome], examples: Mapping[Outcome, str]) -> str:
    return "; ".join(
        f"{count:,} {outcome.label}" + (f", such as {examples[outcome]}" if outcome in examples else "")
        for outcome, count in counts.most_common()
    )


def peak_of(peaks: Sequence[Sequence[int]], now: int) -> int:
    return max((size for moment, size in peaks if moment > now - WEEK), default=0)


def with_publication(peaks: Sequence[Sequence[int]], now: int, listed: int, junk: int) -> Peaks:
    return [
        *((moment, size - junk) for moment, size in peaks if moment > now - WEEK and size - junk > listed),
        (now, listed),
    ]
