"""The last lines of a run."""

import shlex
from collections.abc import Iterator, Mapping
from typing import Any

from sitemapcrawl.export.lastmod import DESCRIPTIONS
from sitemapcrawl.ledger.entries import KINDS
from sitemapcrawl.outcomes import Outcome
from sitemapcrawl.settle.families import FamilyTally
from sitemapcrawl.wording import counted, table_lines

FAMILIES_SHOWN = 8


def change_lines(summary: Mapping[str, Any], *, with_examples: bool) -> Iterator[str]:
    yield "Since the last sitemap: " + ", ".join(f"{summary[kind]:,} {kind}" for kind in KINDS)
    for kind, urls in summary["examples"].items() if with_examples else ():
        yield from (f"  {kind:<7}  {url}" for url in urls)
        if summary[kind] > len(urls):
            yield f"  {kind:<7}  and {summary[kind] - len(urls):,} more"


def outcome_lines(counts: Mapping[Outcome, int]) -> list[str]:
    others = sorted(((count, outcome) for outcome, count in counts.items() if outcome is not Outcome.OK), reverse=True)
    rows = [(count, outcome.label, outcome.meaning) for count, outcome in others]
    return [f"Not listed: {counted(sum(count for count, _ in others), 'URL')}", *_table(rows)] if others else []


def family_lines(tally: FamilyTally) -> Iterator[str]:
    if not (families := tally.largest(FAMILIES_SHOWN)):
        return
    yield "The largest families among them:"
    commonest = (max(sorted(each.left_out), key=each.left_out.__getitem__) for each in families)
    yield from _table(
        [(each.left_out.total(), most.label, each.pattern) for each, most in zip(families, commonest, strict=True)]
    )
    if exclusions := tally.exclusions(families):
        yield f"To save their requests: --exclude {shlex.quote(' '.join(dict.fromkeys(exclusions.values())))}"


def dating_line(sources: Mapping[str, int], listed: int) -> str:
    parts = [
        f"{sources[source]:,} from {description}" for source, description in DESCRIPTIONS.items() if source in sources
    ]
    if not parts:
        return "Dated: none, since nothing shows when the pages changed. Later runs date the changes that they see."
    return f"Dated: {sum(sources.values()):,} of {listed:,} ({', '.join(parts)})"


def _table(rows: list[tuple[int, str, str]]) -> Iterator[str]:
    return (f"  {line}" for line in table_lines([(f"{count:,}", label, text) for count, label, text in rows], "><<"))
