"""What the crawl learns as it goes: which URLs are promising, and where to stop."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence

from sitemapcrawl.content.cuts import BARREN, Cut
from sitemapcrawl.content.families import Families
from sitemapcrawl.content.parameters import IdleParameters
from sitemapcrawl.content.traps import MEMORY, TrapWatch
from sitemapcrawl.content.views import View
from sitemapcrawl.crawl.run import Run
from sitemapcrawl.items import Flag, Page
from sitemapcrawl.ledger import queue, runs
from sitemapcrawl.outcomes import INCONCLUSIVE, Outcome
from sitemapcrawl.settle.views import find_views

JUNK_FAMILY = 3  # members in a row
PROMISING, UNTRIED, UNPROMISING = range(3)


class Steering:
    def __init__(self, run: Run) -> None:
        self._run = run
        self._watch, self._idle, self._families = TrapWatch(), IdleParameters(), Families()
        self._junk_runs: Counter[str] = Counter()  # by family
        self._names: set[int | None] = set()

    def views_among(self, batch: Sequence[Page]) -> dict[str, View]:
        """The batch must have been stored. Without a query, a view repeats the name of a page that came before."""
        if len(self._names) > MEMORY:
            self._names.clear()
        paths = []
        for page in batch:
            is_namesake = page.flags & Flag.HEADING and page.name_hash in self._names
            if page.name_hash and ("?" in page.lease.path or is_namesake or page.flags & Flag.ACTION_FORM):
                paths.append(page.lease.path)
            self._names.add(page.name_hash)
        return find_views(self._run.db, self._run.site, paths)

    def judge(
        self, page: Page, view: View | None, *, points_away: bool, new_links: bool, known_links: bool
    ) -> str | None:
        """Returns the page's group if it is junk. `known_links` says that it is the first to link to a real page."""
        run, watch, path, source = self._run, self._watch, page.lease.path, page.lease.discovered_by
        if page.outcome in INCONCLUSIVE or run.site.policy.is_trap_exempt(path):
            return None
        noindex = Flag.noindex(staging=run.options.staging)
        if page.variant_hash is not None and not page.flags & noindex:
            self._cut(self._idle.observe(path, page.variant_hash))
        is_listable = page.outcome is Outcome.OK and not (points_away or view or page.flags & noindex)
        words = page.lease.id if page.flags & Flag.PDF else page.word_hash  # a PDF is not read, so each counts as new
        is_content = is_listable and words is not None and watch.has_new_words(words)
        if "?" in path or not is_content or self._junk_runs:
            if len(self._junk_runs) > MEMORY:
                self._junk_runs.clear()
            family = self._families.of(path)
            self._junk_runs[family] = 0 if is_content or known_links else self._junk_runs[family] + 1
        if is_content:
            watch.content_found(path, source)
            return None
        breeds = new_links or (source is not None and Cut(BARREN, source) in run.live.cuts)
        cuts, group = list(watch.junk_found(path, view, source, breeds=breeds)), watch.group_of(path, view)
        if known_links:
            watch.credit(group)
        else:
            self._cut(cuts, {group, source or group})
        return group

    def promise(self, path: str) -> int:
        """Of a URL that this run has just found. The lower, the sooner it is fetched."""
        self._families.add(path)
        junk_run = self._junk_runs.get(self._families.of(path)) if self._junk_runs else None
        if junk_run is None:
            return UNTRIED if "?" in path else PROMISING
        return UNPROMISING if junk_run >= JUNK_FAMILY else UNTRIED if junk_run and "?" in path else PROMISING

    def _cut(self, found: Iterable[Cut], groups: Collection[str] = ()) -> None:
        """Also drops what the junk pages of these groups have queued, where the cuts cover it."""
        run, cuts = self._run, self._run.live.cuts
        if not (new := [cut for cut in found if cut not in cuts]):
            return
        for cut in new:
            cuts.add(cut)
        runs.add_cuts(run.db, run.id, new)
        if groups:
            is_exempt, waiting = run.site.policy.is_trap_exempt, queue.discovered_by(run.db, groups)
            queue.remove(run.db, [id for id, path in waiting if cuts.covering(path) and not is_exempt(path)])
