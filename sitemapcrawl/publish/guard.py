"""A bad run never replaces a good sitemap."""

from collections.abc import Mapping

from sitemapcrawl.outcomes import Outcome

FEWEST_THAT_MATTER = 10
MOST_FAILING = 0.10


def objection(
    *, listed: int, baseline: int, asked: int, failed: Mapping[Outcome, int], max_shrink: float, force: bool
) -> str | None:
    if not listed:
        return "no page can be listed."
    if force:
        return None
    failures, lost = sum(failed.values()), baseline - listed
    if failures >= FEWEST_THAT_MATTER and failures > MOST_FAILING * asked:
        kinds = ", ".join(f"{count:,} {outcome.label}" for outcome, count in sorted(failed.items()))
        return f"{failures:,} of {asked:,} URLs failed ({kinds}). To publish all the same, set force=true."
    if lost >= FEWEST_THAT_MATTER and lost > max_shrink * baseline:
        return (
            f"the list would shrink from {baseline:,} to {listed:,} URLs, by more than max_shrink={max_shrink:.0%}. "
            "If that is right, set force=true."
        )
    return None
