"""The last lines of a run."""

from collections.abc import Mapping

from sitemapcrawl.outcomes import Outcome
from sitemapcrawl.wording import counted


def outcome_lines(counts: Mapping[Outcome, int]) -> list[str]:
    others = sorted(((count, outcome) for outcome, count in counts.items() if outcome is not Outcome.OK), reverse=True)
    if not others:
        return []
    width = len(f"{others[0][0]:,}")
    names = max(len(outcome.label) for _, outcome in others)
    rows = [f"  {count:>{width},}  {outcome.label:<{names}}  {outcome.meaning}" for count, outcome in others]
    return [f"Not listed: {counted(sum(count for count, _ in others), 'URL')}", *rows]
