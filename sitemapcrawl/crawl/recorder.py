"""Writes a batch of pages, and the new URLs that they lead to, in one transaction. That is all of crash safety."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from sitemapcrawl.content.views import is_later_page
from sitemapcrawl.crawl.run import Run
from sitemapcrawl.crawl.steering import Steering
from sitemapcrawl.items import Page
from sitemapcrawl.ledger import anchors, former, history, observations, queue, results
from sitemapcrawl.ledger import links as stored_links
from sitemapcrawl.ledger.ids import highest_id
from sitemapcrawl.ledger.queue import Waiting
from sitemapcrawl.options import AUDIT
from sitemapcrawl.outcomes import INCONCLUSIVE, TEMPORARY_REDIRECTS, Outcome
from sitemapcrawl.web.headers import media_type

MAX_REGION_NAMES = 20_000
MAX_LATER_PAGES = 10  # of one list: ?p=123 may just as well name a post


class Newcomer(NamedTuple):
    """A URL that this run finds for the first time."""

    path: str
    is_due: bool = True
    fetched: int = 0
    is_vouched: bool = False


class Recorder:
    def __init__(self, run: Run) -> None:
        self._run = run
        self._forget()
        run.db.on_rollback.append(self._forget)

    def _forget(self) -> None:
        """A batch that is written again must not find its own text and links already seen."""
        self._unseen = bytearray()  # by id: 0 once this process has found it, so that the ledger need not be asked
        self._named_regions: set[str] = set()
        self._steering = Steering(self._run)

    def record(self, batch: Sequence[Page], now: int) -> None:
        links, targets, new = self._store(batch, now)
        db, views = self._run.db, self._steering.views_among(batch)
        queue.remove(db, [page.lease.id for page in batch])
        waiting: list[Waiting] = []
        for page, found in zip(batch, self._meet(batch, links, targets, new), strict=True):
            target = targets.get(page.lease.id)
            group = self._steering.judge(
                page,
                views.get(page.lease.path),
                points_away=bool(target or page.target),
                new_links=bool(found),
                known_links=any(each.is_vouched for each in found.values()),
            )
            if found:
                waiting += self._follow(page, found, target, group)
            if (
                target
                and page.outcome is Outcome.REDIRECT
                and page.requested
                and self._deserves_another_visit(page, target)
            ):
                waiting.append(Waiting(target, queue.FIRST, page.lease.depth, page.lease.hops + 1, page.cookies))
        if self._run.options.only:  # what is stored of the URL that a page has moved to may be a redirect back
            waiting += map(Waiting, observations.of_earlier_runs(db, self._run.id, set(targets.values())))
        queue.enqueue(db, waiting)

    def _name_regions(self, responses: Sequence[Page]) -> None:
        names = {name: region.key for page in responses for name, region in page.regions.items()}
        if len(self._named_regions) < MAX_REGION_NAMES and (new := names.keys() - self._named_regions):
            history.name_regions(self._run.db, [(names[name], name.replace("\0", "")) for name in new])
            self._named_regions |= new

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
        former.keep(db, [page.lease.id for page in responses if page.lease.is_vouched and _may_be_placeholder(page)])
        stored_links.store(db, links.items())
        results.store_responses(db, run.id, now, run.reader_signature, responses, ids)
        self._name_regions(responses)
        if run.options.recheck_after and not run.options.only:
            leading = (
                page for page in responses if page.lease.fetched and not new.keys().isdisjoint(links[page.lease.id])
            )
            queue.note_due(
                db,
                (ids[path] for page in leading for path in islice(filter(is_later_page, page.links), MAX_LATER_PAGES)),
            )
        anchors.store(db, (_anchors_of(page) for page in responses if run.config.spider == AUDIT))
        results.store_unchanged(db, run.id, now, unchanged)
        results.store_failures(db, run.id, now, failures)

        replayed = {page.lease.id: page for page in unchanged + failures}
        links.update(stored_links.links_of(db, list(replayed)))
        for id, target, word_hash, name_hash, variant_hash, flags, outcome in observations.replayed_facts(db, replayed):
            page = replayed[id]
            page.word_hash, page.name_hash, page.variant_hash, page.flags = (
                word_hash,
                name_hash,
                variant_hash,
                flags or 0,
            )
            page.outcome = Outcome(outcome)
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
        for id, path, last_run, fetched, is_vouched in queue.meet(run.db, run.id, known):
            is_due = last_run is None if run.options.only else last_run != run.id
            newcomers[id] = Newcomer(path, is_due, fetched or 0, is_vouched)
        return [{id: newcomers[id] for id in first if id in newcomers} for first in firsts]

    def _follow(
        self, page: Page, found: dict[int, Newcomer], target: int | None, group: str | None
    ) -> Iterator[Waiting]:
        """What is left out here and turns out to be in reach by another path is queued when the run settles."""
        run, lease, cuts = self._run, page.lease, self._run.live.cuts
        link_depth = None if run.options.listed_only else page.link_depth
        is_in_trap = group is not None and cuts.covering(lease.path) is not None
        for id, (path, is_due, fetched, _) in found.items():
            depth = lease.depth if id == target else link_depth
            if depth is None or not is_due:
                continue
            if is_in_trap and cuts.covering(path) and not run.site.policy.is_trap_exempt(path):
                continue
            redirects = id == target and page.outcome is not Outcome.OK
            hops, cookies = (lease.hops + 1, page.cookies) if redirects else (0, None)
            rank = self._steering.promise(path) << 40 | (depth if run.config.goes_by_depth else fetched)
            yield Waiting(id, rank, depth, hops, cookies, group)

    def _deserves_another_visit(self, page: Page, target: int) -> bool:
        """A redirect back to a redirect is no loop if cookies were set on the way."""
        onward = observations.redirect_of(self._run.db, self._run.id, target)
        # The target may be the one that sets them, and have been fetched apart from this chain.
        return onward is not None and (
            bool(page.cookies) or (onward == page.lease.id != target and not page.lease.hops)
        )


def _may_be_placeholder(page: Page) -> bool:
    if page.outcome is Outcome.OK:
        return page.word_hash != page.lease.word_hash
    is_plain = page.outcome is Outcome.NOT_A_PAGE and media_type(page.headers) in ("", "text/plain", "application/json")
    return is_plain or page.status in TEMPORARY_REDIRECTS


def _anchors_of(page: Page) -> tuple[int, Sequence[anchors.Anchor], bool]:
    found = page.anchors or []
    return page.lease.id, found, not {path for path, _, _ in found}.issubset(page.links)
