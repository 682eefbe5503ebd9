"""Each URL's verdict as a plain record, for `-O`, `why` and the reports."""

from array import array
from collections.abc import Collection, Iterator
from itertools import compress

from sitemapcrawl.items import PageRecord
from sitemapcrawl.ledger import observations, verdicts
from sitemapcrawl.ledger.database import AnyRow, Database, in_batches
from sitemapcrawl.ledger.ids import paths_of
from sitemapcrawl.outcomes import Outcome
from sitemapcrawl.settle.verdicts import NO_DEPTH
from sitemapcrawl.settle.walk import OUTSIDE
from sitemapcrawl.web.site import Site

_RELATIONS = {
    Outcome.REDIRECT: "to",
    Outcome.NOT_CANONICAL: "its canonical is",
    Outcome.DUPLICATE: "the same as",
    Outcome.TRAP: "it stands for",
    Outcome.VIEW: "a view of",
}
_BY_RULE = (Outcome.BLOCKED, Outcome.EXCLUDED, Outcome.TRAP)
_OUTCOMES = {int(outcome): (outcome, outcome.label) for outcome in Outcome}


class Records:
    """Of the last settling. Use it inside a transaction."""

    def __init__(self, db: Database, site: Site, *, name_rules: bool = False) -> None:
        self._db, self._site = db, site
        self._name_rules = name_rules  # finding the line of robots.txt is too slow to do for every URL
        self.outcomes: array[int] = verdicts.load(db, "outcomes", "B")
        self.causes, self.depths, self.parents = (
            verdicts.load(db, name, "I") for name in ("causes", "depths", "parents")
        )

    def batches_of_ids(self) -> Iterator[list[int]]:
        return in_batches(compress(range(len(self.outcomes)), self.outcomes))

    def of(self, ids: Collection[int]) -> dict[int, PageRecord]:
        rows = observations.descriptions(self._db, ids)
        others = {each for id in ids for each in (self.parents[id], self.causes[id])} - {0, OUTSIDE}
        urls = {id: self._site.scope.loc(path) for id, path in paths_of(self._db, others).items()}
        return {row[0]: self._record(row, urls) for row in rows}

    def _record(self, row: AnyRow, urls: dict[int, str]) -> PageRecord:
        id, path, observed, status, detail, failure, outside_target, title, lastmod = row
        (outcome, label), depth = _OUTCOMES[self.outcomes[id]], self.depths[id]
        if failure:
            detail = f"kept although the last attempt failed: {failure}" if outcome is Outcome.OK else failure
        elif outcome != observed and outcome is not Outcome.NOINDEX:
            detail = None
        if outcome in _RELATIONS and (cause := urls.get(self.causes[id], outside_target)):
            detail = ", ".join(filter(None, (detail, f"{_RELATIONS[outcome]} {cause}")))
        elif outcome in _BY_RULE and self._name_rules:
            detail = self._site.policy.rule_behind(outcome, path) or detail
        return PageRecord(
            url=self._site.scope.loc(path),
            listed=outcome is Outcome.OK,
            outcome=label,
            detail=detail,
            status=status or None,
            depth=None if depth == NO_DEPTH else depth,
            linked_from=urls.get(self.parents[id]),
            title=title,
            lastmod=lastmod,
        )
