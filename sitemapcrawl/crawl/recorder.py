"""Writes a batch of pages, and the new URLs that they lead to, in one transaction. That is all of crash safety."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from sitemapcrawl.crawl.run import Run
from sitemapcrawl.items import Flag, Page
from sitemapcrawl.ledger import links as stored_links
from sitemapcrawl.ledger import observations, queue, runs
from sitemapcrawl.ledger.ids import highest_id
from sitemapcrawl.ledger.queue import Waiting
from sitemapcrawl.outcomes import INCONCLUSIVE, Outcome
from sitemapcrawl.web.traps import BARREN, BarrenRuns, Cut, IdleParameters, pattern_of


class Newcomer(NamedTuple):
    """A URL that this run meets for the first time."""

    path: str
    is_due: bool = True
    fetched: int = 0


class Recorder:
    def __init__(self, run: Run) -> None:
        self._run = run
        self._forget()
        run.db.on_rollback.append(self._forget)

    def _forget(self) -> None:
        """A batch that is written again must not find its own text and links already found."""
        self._unseen = bytearray()  # by id: 0 once this process has found it, so that the ledger need not be asked
        self._barren = BarrenRuns()
        self._idle = IdleParameters()

    def record(self, batch: Sequence[Page], now: int) -> None:
        links, targets, new = self._store(batch, now)
        queue.remove(self._run.db, [page.lease.id for page in batch])
        waiting: list[Waiting] = []
        for page, linked in zip(batch, self._meet(batch, links, targets, new), strict=True):
            target = targets.get(page.lease.id)
            new_links = [each.path for each in linked.values()]
            self._watch_for_traps(page, new_links, points_away=bool(target or page.target))
            if linked:
                waiting += self._follow(page, linked, target)
            if target and page.outcome is Outcome.REDIRECT and self._deserves_another_visit(page, target):
                waiting.append(Waiting(target, queue.FIRST, page.lease.depth, page.lease.hops + 1, page.cookies))
        queue.enqueue(self._run.db, waiting)

    def _store(
        self, batch: Sequence[Page], now: int
    ) -> tuple[dict[int, Sequence[int]], dict[int, int], dict[int, str]]:
        """Gives each page's links and target as ids, and the paths that were new to the ledger."""
        run, db = self._run, self._run.db
        unchanged = [page for page in batch if page.unchanged]
        failures = [page for page in batch if page.outcome in INCONCLUSIVE]
        responses = [page for page in batch if not page.unchanged and page.outcome not in INCONCLUSIVE]

        pointed_to = [page.target for page in responses if page.target and page.target.startswith("/")]
        ids, new = run.ids.intern_links(chain(pointed_to, *(page.links for page in responses)), run.id)
        links: dict[int, Sequence[int]] = {page.lease.id: list(map(ids.__getitem__, page.links)) for page in responses}
        targets = {page.lease.id: ids[page.target] for page in responses if page.target and page.target in ids}
        stored_links.store(db, links.items())
        observations.store_responses(db, run.id, now, run.reader_signature, responses, ids)
        observations.store_unchanged(db, run.id, now, unchanged)
        observations.store_failures(db, run.id, now, failures)

        replayed = {page.lease.id: page for page in unchanged + failures}
        links.update(stored_links.links_of(db, list(replayed)))
        for id, target, gist, likeness, flags in observations.replayed_facts(db, replayed):
            page = replayed[id]
            page.gist, page.likeness, page.flags = gist, likeness, flags or 0
            if target:
                targets[id] = target
        return links, targets, new

    def _meet(
        self, batch: Sequence[Page], links: dict[int, Sequence[int]], targets: dict[int, int], new: dict[int, str]
    ) -> list[dict[int, Newcomer]]:
        """For each page, what it is the first in this run to lead to."""
        run, unseen = self._run, self._unseen
        unseen += b"\1" * (highest_id(run.db) + 1 - len(unseen))
        firsts = []
        for page in batch:
            onward = links.get(page.lease.id, ())
            if target := targets.get(page.lease.id):
                onward = (target, *onward)
            firsts.append(first := list(filter(unseen.__getitem__, onward)))
            for id in first:
                unseen[id] = 0
        newcomers = {id: Newcomer(path) for id, path in new.items()}
        known = [id for first in firsts for id in first if id not in new]
        for id, path, last_run, fetched in queue.meet(run.db, run.id, known):
            is_due = last_run is None if run.options.only else last_run != run.id
            newcomers[id] = Newcomer(path, is_due, fetched or 0)
        return [{id: newcomers[id] for id in first if id in newcomers} for first in firsts]

    def _follow(self, page: Page, newcomers: dict[int, Newcomer], target: int | None) -> Iterator[Waiting]:
        """What is left out here and turns out to be in reach by another path is queued when the run settles."""
        run, lease = self._run, page.lease
        link_depth = None if run.options.listed_only else page.link_depth
        pattern, cut = pattern_of(lease.path), run.live.cuts.barren
        for id, newcomer in newcomers.items():
            depth = lease.depth if id == target else link_depth
            if depth is None or not newcomer.is_due:
                continue
            other = None if run.site.policy.is_trap_exempt(newcomer.path) else pattern_of(newcomer.path)
            if pattern in cut and other in cut:
                continue
            redirects = id == target and page.outcome is not Outcome.OK
            hops, cookies = (lease.hops + 1, page.cookies) if redirects else (0, None)
            rank = depth if run.config.goes_by_depth else newcomer.fetched
            yield Waiting(id, rank, depth, hops, cookies, pattern if other == pattern else None)

    def _deserves_another_visit(self, page: Page, target: int) -> bool:
        """A redirect back to a redirect is no loop if cookies were set on the way."""
        onward = observations.redirect_of(self._run.db, self._run.id, target)
        # The target may be the one that sets them, and have been fetched apart from this chain.
        return onward is not None and (
            bool(page.cookies) or (onward == page.lease.id != target and not page.lease.hops)
        )

    def _watch_for_traps(self, page: Page, new_links: list[str], *, points_away: bool) -> None:
        run, path = self._run, page.lease.path
        if page.outcome in INCONCLUSIVE or run.site.policy.is_trap_exempt(path):
            return
        noindex = Flag.noindex(staging=run.options.staging)
        listable = page.outcome is Outcome.OK and not points_away and not page.flags & noindex
        gist = page.lease.id if page.flags & Flag.PDF else page.gist  # a PDF is not read, so each counts as new
        for cut in self._barren.observe(path, gist if listable else None, new_links):
            self._cut(cut)
        if page.likeness is not None:
            for cut in self._idle.observe(path, page.likeness):
                self._cut(cut)

    def _cut(self, cut: Cut) -> None:
        run = self._run
        if cut.rule == BARREN:
            if cut.pattern in run.live.cuts.barren:
                return
            queue.drop_discovered_by(run.db, cut.pattern)
        run.live.cuts.add(cut)
        runs.add_cuts(run.db, run.id, [cut])
