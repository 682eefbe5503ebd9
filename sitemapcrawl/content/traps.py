"""Telling an endless URL space from a long one. Losing a real page is worse than fetching a junk one.

A page is *junk* here if it is unlistable, a view, or has no words that are new in this run. Junk pages are counted
in groups, and the count starts again whenever a group has content or is the first to link to a page that has.
"""

from collections import Counter
from collections.abc import Iterator

from sitemapcrawl.content.cuts import ALL_VIEWS, BARREN, VIEWS, Cut
from sitemapcrawl.content.families import pattern_of, top_folder
from sitemapcrawl.content.views import View
from sitemapcrawl.web.urls import parameters

BARREN_RUN = 300
VIEW_RUN = 25  # of one page
FOLDER_VIEW_RUN, PAGES_WITH_VIEWS = 100, 5  # of one parameter, in one top folder
MEMORY = 100_000


class TrapWatch:
    def __init__(self) -> None:
        self._words: set[int] = set()
        self._runs: Counter[str] = Counter()  # by group
        self._discoverers: dict[str, str] = {}  # by group: the last other group that led to it
        self._view_parameters: dict[str, set[str]] = {}  # by group
        self._folder_views: dict[tuple[str, str], Counter[str]] = {}  # by top folder and parameter, then by page
        self._useful: set[tuple[str, str]] = set()  # top folder and parameter

    def has_new_words(self, word_hash: int) -> bool:
        for memory in (self._words, self._runs, self._discoverers, self._view_parameters):
            if len(memory) > MEMORY:
                memory.clear()  # which makes old text look new, and so only delays a cut
        is_new = word_hash not in self._words
        self._words.add(word_hash)
        return is_new

    @staticmethod
    def group_of(path: str, view: View | None) -> str:
        """A view goes with the other views of its page, and any other URL with those of its pattern."""
        if view is None:
            return pattern_of(path)
        return f"?{view.parent.partition('?')[0]}" if view.parameters else f"?{_folder(view.parent)}"

    def content_found(self, path: str, discovered_by: str | None) -> None:
        if self._runs:
            self.credit(pattern_of(path))
            self.credit(discovered_by)
        if "?" in path and len(self._useful) < MEMORY:
            self._useful.update((top_folder(path), name) for name, _ in parameters(path))

    def credit(self, group: str | None) -> None:
        """The group has led to content, and so have those that led to it."""
        credited = set()
        while group and group not in credited:
            credited.add(group)
            del self._runs[group]
            if group.startswith("?"):
                self._useful.update((top_folder(group[1:]), name) for name in self._view_parameters.get(group, ()))
            group = self._discoverers.get(group)

    def junk_found(self, path: str, view: View | None, discovered_by: str | None, *, breeds: bool) -> Iterator[Cut]:
        """`breeds` says whether the page links to new URLs, or came from a group that has been cut."""
        group = self.group_of(path, view)
        if discovered_by and discovered_by != group:
            self._discoverers[group] = discovered_by
        # What real pages link to is finite, so it is no part of a barren run.
        self._runs[group] += bool(view or discovered_by)
        if view is None:
            if breeds and self._runs[group] >= BARREN_RUN:
                yield Cut(BARREN, group)
            return
        names = self._view_parameters.setdefault(group, set())
        names.update(view.parameters or [""])
        if self._runs[group] >= VIEW_RUN:
            yield from (Cut(VIEWS, group[1:], name) for name in sorted(names))
        for key in ((top_folder(path), name) for name in view.parameters):
            pages = self._folder_views.setdefault(key, Counter())
            pages[group if len(pages) < PAGES_WITH_VIEWS else next(iter(pages))] += 1
            if key not in self._useful and len(pages) >= PAGES_WITH_VIEWS and pages.total() >= FOLDER_VIEW_RUN:
                yield Cut(ALL_VIEWS, *key)


def _folder(path: str) -> str:
    return path.removesuffix(".html").rstrip("/") + "/"
