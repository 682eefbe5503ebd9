"""A listed page that suddenly shows nothing, or what many others show, has failed, whatever its status."""

from collections import Counter
from collections.abc import Collection, Iterator
from typing import NamedTuple

from sitemapcrawl.content.fingerprints import largest
from sitemapcrawl.content.regions import body_of, unpack
from sitemapcrawl.content.template import Template
from sitemapcrawl.items import Flag
from sitemapcrawl.ledger import former, observations, verdicts
from sitemapcrawl.ledger.database import AnyRow, Database, in_batches
from sitemapcrawl.ledger.ids import highest_id
from sitemapcrawl.outcomes import Outcome
from sitemapcrawl.settle.graph import is_in_grace
from sitemapcrawl.settle.model import SAMPLE_PAGES, SiteModel

MANY = 3
_COPIES = (Outcome.DUPLICATE, Outcome.VIEW, Outcome.NOT_CANONICAL)
NOTHING = "it shows nothing of its own"
NOTICE = "it shows a notice in place of its content"
ALIKE = "it shows what other pages show, in place of its content"
DIVERTED = "it redirects, for the time being, to where other pages do"


class _Suspects:
    """The pages that have lost all of their own content."""

    def __init__(self, db: Database, run: int, now: int, known_missing: Collection[int]) -> None:
        self._db, self._run, self._now, self._known_missing = db, run, now, known_missing
        self._model = SiteModel(db, highest_id(db) + 1)
        self._old_template = Template(map(unpack, former.sample(db, SAMPLE_PAGES)))

    def __iter__(self) -> Iterator["_Suspect"]:
        for row in former.comparisons(self._db, self._run):
            # What has lasted this long is no outage, and the page for a missing URL is a clear answer.
            is_sudden = is_in_grace(row.failed_runs + 1, row.failing_since or self._now, self._now)
            if is_sudden and row.word_hash not in self._known_missing and (suspect := self._suspect(row)):
                yield suspect

    def _suspect(self, row: AnyRow) -> "_Suspect | None":
        if row.outcome == Outcome.REDIRECT:
            return _Suspect(row, None, [hash((row.target or "").partition("?")[0])])
        if row.outcome != Outcome.OK:
            return _Suspect(row, NOTHING, [])
        if row.was_regions is None:
            return self._suspect_without_history(row)
        before, after = unpack(row.was_regions), unpack(row.regions)
        own = self._model.template.own(self._old_template.own(before))
        words = {region.words for region in own or filter(None, [largest(before)])}
        if row.flags & Flag.PDF or not words.isdisjoint(region.words for region in body_of(after)):
            return None
        if own and (row.word_hash is None or not self._old_template.own(after)):
            return _Suspect(row, NOTHING, [])
        return _Suspect(row, NOTICE if row.flags & Flag.NOTICE else None, [row.word_hash, row.name_hash])

    def _suspect_without_history(self, row: AnyRow) -> "_Suspect | None":
        """Another state or an earlier release listed it, perhaps as junk. So it takes a notice or a login form."""
        if "?" in row.path:
            return None
        if row.flags & Flag.NOTICE and not row.flags & Flag.SELF_CANONICAL:
            return _Suspect(row, None, [row.fingerprint])
        is_login = row.flags & Flag.PASSWORD and self._model.template.is_login(unpack(row.regions))
        return _Suspect(row, None, [row.word_hash]) if is_login else None


class _Suspect(NamedTuple):
    row: AnyRow
    reason: str | None  # if it needs no other page to show it
    shown: list[int | None]  # its words and its name, or where it redirects to

    @property
    def transitions(self) -> Iterator[tuple[int | None, int]]:
        row = self.row
        is_comparable = row.outcome != Outcome.REDIRECT and row.was_regions is not None
        was = (row.was_word_hash, row.was_name_hash) if is_comparable else (row.id,)
        return ((old, new) for old, new in zip(was, self.shown, strict=False) if new is not None and old != new)


def _others_showing(db: Database, word_hashes: list[int]) -> Counter[int]:
    """Without the copies and views of a page, which change with it."""
    published = verdicts.load(db, "published", "B", highest_id(db) + 1)
    rows = (row for batch in in_batches(word_hashes) for row in observations.without_queries(db, batch))
    return Counter(word_hash for id, word_hash in rows if published[id] not in _COPIES)


def restore_placeholders(db: Database, run: int, now: int, known_missing: Collection[int]) -> None:
    """Puts back what was stored of such pages. `known_missing` has the word hashes of the site's usual soft 404s."""
    if not former.sample(db, 1):
        return
    suspects = _Suspects(db, run, now, known_missing)
    showing: Counter[int] = Counter()
    from_one: Counter[int] = Counter()
    for suspect in suspects:
        showing.update(new for _, new in suspect.transitions)
        from_one.update(map(hash, suspect.transitions))
    showing |= _others_showing(db, list(showing))

    reasons: dict[int, str] = {}
    notices = set()
    for suspect in suspects:
        # Pages that were alike before, and have changed alike, have not become alike.
        is_alike = any(showing[new] >= max(MANY, 2 * from_one[hash((old, new))]) for old, new in suspect.transitions)
        if suspect.reason or is_alike:
            reasons[suspect.row.id] = suspect.reason or (DIVERTED if suspect.row.outcome == Outcome.REDIRECT else ALIKE)
            notices.add(suspect.row.word_hash)
    for ids in in_batches(reasons):
        former.restore(db, run, now, {id: reasons[id] for id in ids})
    for hashes in in_batches(filter(None, notices)):
        former.fail_new_pages(db, run, now, hashes, ALIKE)
