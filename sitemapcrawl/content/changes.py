"""Telling an edit from noise, by what happened to the same region on the site's other pages."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from sitemapcrawl.content.fingerprints import MAX_COUNTER_SIZE
from sitemapcrawl.content.regions import FIELDS, REPEATED, Region, is_peripheral, unpack
from sitemapcrawl.content.template import Template

SEVERAL = 3
MANY = 10
NEARLY_ALL = 0.9
MEMORY = 200_000
DIGITS, ANYTHING = "digits", "anything"  # what changes in a noisy region

Noisy = frozenset[tuple[int, str]]  # the keys of regions, each with what changes in it


class Change(NamedTuple):
    key: int
    before: Region | None
    after: Region | None

    @property
    def kind(self) -> str:
        return DIGITS if self.before and self.after and self.before.words == self.after.words else ANYTHING

    @property
    def growth(self) -> int:
        """Of a region whose words have changed."""
        return self.after.size - self.before.size if self.before and self.after and self.kind == ANYTHING else 0

    @property
    def transition(self) -> tuple[int | None, ...]:
        return self.key, self.before and self.before.exact, self.after and self.after.exact


class Comparison:
    """One page at two times."""

    def __init__(self, packed_before: bytes, packed_after: bytes, template: Template) -> None:
        before, after = unpack(packed_before), unpack(packed_after)
        # Content that has only moved to a container of another name has not changed.
        were, are = {each.exact for each in before}, {each.exact for each in after}
        old = {each.key: each for each in before if each.exact not in are and not each.traits & FIELDS}
        new = {each.key: each for each in after if each.exact not in were and not each.traits & FIELDS}
        self.changes = [Change(key, old.get(key), new.get(key)) for key in sorted(old.keys() | new.keys())]
        self.main = template.main_region(after)
        self.rewrite: tuple[int | None, ...] | None = None  # how the words of the main region changed, if they did
        if self.main and self.main.key in new and Change(0, old.get(self.main.key), self.main).kind == ANYTHING:
            was = old.get(self.main.key) or max(old.values(), key=lambda each: each.size, default=None)
            growth = self.main.size - was.size if was and was.key == self.main.key else None
            self.rewrite = was and was.key, self.main.key, growth


class Noise:
    """Is shown every page that can be compared, and then says which changes are edits."""

    def __init__(self, remembered: Noisy = frozenset()) -> None:
        self._remembered = remembered
        self._pages = 0
        self._having: Counter[int] = Counter()
        self._changing: Counter[tuple[int, str]] = Counter()
        self._tallies: Counter[int] = Counter()  # changes of figures that a page shows for each of its items
        self._transitions: Counter[tuple[int | None, ...]] = Counter()
        self._rewrites: Counter[tuple[int | None, ...]] = Counter()
        self._rewritten = 0
        self._is_uniform = False  # most rewrites are alike
        self._growths: Counter[tuple[int, int]] = Counter()  # by key and growth
        self._grown: Counter[int] = Counter()
        self.noisy = remembered
        self.is_new_template = False

    def observe(self, keys: Iterable[int], comparison: Comparison | None = None) -> None:
        self._pages += 1
        self._having.update(keys)
        if comparison is None:
            return
        for change in comparison.changes:
            if change.kind == DIGITS or not (comparison.main and change.key == comparison.main.key):
                self._changing[change.key, change.kind] += 1
            if change.kind == DIGITS and change.after and change.after.traits & REPEATED:
                self._tallies[change.key] += 1
            if change.growth and len(self._growths) < MEMORY:
                self._growths[change.key, change.growth] += 1
                self._grown[change.key] += 1
            if len(self._transitions) < MEMORY or change.transition in self._transitions:
                self._transitions[change.transition] += 1
        if comparison.rewrite:
            self._rewrites[comparison.rewrite] += 1
            self._rewritten += 1

    def conclude(self) -> None:
        noisy = set(self._remembered)
        for (key, kind), count in self._changing.items():
            having = max(self._having[key], count)
            if kind == ANYTHING:
                count += self._changing.get((key, DIGITS), 0)
            is_tally = kind == DIGITS and self._tallies[key] >= max(MANY, having / MANY)
            least = 2 if kind == DIGITS and having * 2 > self._pages else SEVERAL  # two may be all of a small site
            if is_tally or (count * 2 > having and count >= least):
                noisy.add((key, kind))
            elif having >= MANY and count * MANY < having:
                noisy.discard((key, kind))
        self.noisy = frozenset(noisy)
        self.is_new_template = self._pages >= MANY and self._rewritten >= NEARLY_ALL * self._pages
        self._is_uniform = max(self._rewrites.values(), default=0) * 2 > self._rewritten

    def edit_in(self, comparison: Comparison) -> int | None:
        """The key of the largest region that was edited."""
        if comparison.rewrite and self._is_by_template(comparison.rewrite):
            return None
        edits = [change for change in comparison.changes if not self._is_noise(change, comparison.main)]
        return max(edits, key=_size).key if edits else None

    def _is_by_template(self, rewrite: tuple[int | None, ...]) -> bool:
        """Template text may stand in the same container as the content, and a new theme moves it all."""
        old_key, new_key, _ = rewrite
        alike = self._rewrites[rewrite]
        if old_key != new_key:
            return self.is_new_template or alike >= MANY
        # Only a page that stands out from a uniform change was edited as well.
        return self.is_new_template and (alike * 2 > self._rewritten or not self._is_uniform)

    def _is_noise(self, change: Change, main: Region | None) -> bool:
        region = change.after or change.before
        assert region
        has_bulk = main is not None or region.size < MAX_COUNTER_SIZE or region.is_links
        if change.kind == DIGITS and (change.key, DIGITS) in self.noisy and has_bulk:
            return True
        alike = self._growths[change.key, change.growth]
        if alike >= MANY and alike * 2 > self._grown[change.key]:
            return True  # a line of the template that shares a container with the content
        if main and change.key == main.key:
            return False
        return (
            is_peripheral(region, main)
            or self._transitions[change.transition] >= SEVERAL
            or (has_bulk and (change.key, ANYTHING) in self.noisy)
        )


def _size(change: Change) -> int:
    return max(region.size for region in (change.before, change.after) if region)
