"""Fetching, once each, the URLs that an audit must judge but does not crawl."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial

from sitemapcrawl.audit.chains import Chains
from sitemapcrawl.audit.hreflang import outside_alternates
from sitemapcrawl.content import fingerprints
from sitemapcrawl.content.declarations import MAX_REDIRECTS, canonical_references, declared_links, refresh_target
from sitemapcrawl.crawl.reading import document_of, read_page
from sitemapcrawl.crawl.robots import read_robots
from sitemapcrawl.crawl.run import Run
from sitemapcrawl.download.redirects import location_of
from sitemapcrawl.download.reply import AuxiliaryRequest, Fetch, Reply
from sitemapcrawl.errors import JobError
from sitemapcrawl.items import Flag, Lease
from sitemapcrawl.ledger import probes
from sitemapcrawl.ledger.database import in_batches
from sitemapcrawl.ledger.probes import Probe
from sitemapcrawl.outcomes import RETRIED, Outcome
from sitemapcrawl.settle.graph import SiteGraph
from sitemapcrawl.web.headers import retry_after
from sitemapcrawl.web.pace import Pace
from sitemapcrawl.web.robots import AGENT, RobotsRules
from sitemapcrawl.web.urls import resolve, split_origin

AT_ONCE = 500
REQUESTS_TO_AN_ORIGIN = 2
FAILURES_OF_AN_OUTAGE = 5
LONGEST_WAIT = 60  # seconds: an origin that asks for more is left unchecked


@dataclass
class _Origin:
    ours: RobotsRules
    engines: RobotsRules
    pace: Pace
    trouble: str | None = None  # why it is asked for nothing more
    failures_in_a_row: int = 0
    slots: asyncio.Semaphore = field(default_factory=lambda: asyncio.Semaphore(REQUESTS_TO_AN_ORIGIN))


class Prober:
    def __init__(self, run: Run, fetch: Fetch, graph: SiteGraph, robots: dict[str, str]) -> None:
        """`robots` has the robots.txt of the origins for which that has been read."""
        self._run, self._fetch, self._graph, self._chains = run, fetch, graph, Chains(graph)
        self._robots = robots | {run.site.origin: run.site.robots_text}
        self._origins: dict[str, _Origin] = {}
        self._allowance = run.options.max_pages or float("inf")
        self._deadline = time.monotonic() + (run.options.max_time or float("inf"))

    def list_wanted(self) -> None:
        """Inside a transaction."""
        db = self._run.db
        probes.clear(db)
        for urls in map(in_batches, self._wanted()):
            for batch in urls:
                self._want(Probe(url) for url in set(batch))

    def _wanted(self) -> Iterator[Iterable[str]]:
        db = self._run.db
        yield (row.url for kind in (probes.OLD, probes.LISTED) for row in probes.referenced(db, kind))
        yield probes.outside_targets(db, self._run.id)
        yield outside_alternates(self._graph)

    def _want(self, wanted: Iterable[Probe]) -> None:
        by_url = {each.url: each for each in wanted}
        steps = self._chains.steps(by_url)
        probes.want(self._run.db, (each for url, each in by_url.items() if steps[url].outcome is Outcome.NOT_REACHED))

    async def fetch_all(self) -> None:
        db = self._run.db
        while batch := db.transact(lambda: probes.waiting(db, AT_ONCE), write=False):
            by_origin = defaultdict(list)
            for probe in batch:
                by_origin[split_origin(probe.url)[0]].append(probe)
            results = await asyncio.gather(*map(self._fetch_from, by_origin, by_origin.values()))
            db.transact(partial(self._store, [probe for done in results for probe in done]))

    def _store(self, done: list[Probe]) -> None:
        probes.store(self._run.db, done)
        redirects = (each for each in done if each.outcome == Outcome.REDIRECT and each.hops < MAX_REDIRECTS)
        self._want(Probe(each.target or "", each.hops + 1) for each in redirects)

    async def _fetch_from(self, name: str, wanted: list[Probe]) -> list[Probe]:
        if name not in self._origins:
            text, trouble = self._robots.get(name), None
            try:
                text = await read_robots(self._fetch, name, retry=False) if text is None else text
            except JobError as error:
                trouble = str(error)
            ours, engines = (RobotsRules(text or "", agent) for agent in self._run.config.agents)
            self._origins[name] = _Origin(ours, engines, Pace(REQUESTS_TO_AN_ORIGIN, ours.crawl_delay), trouble)
        return await asyncio.gather(*(self._probe(self._origins[name], probe) for probe in wanted))

    async def _probe(self, origin: _Origin, probe: Probe) -> Probe:
        path = split_origin(probe.url)[1]
        if not origin.engines.allows(path):
            return probe._replace(outcome=Outcome.BLOCKED.value, detail=origin.engines.forbidding_line(path))
        if not origin.ours.allows(path):
            return probe._replace(outcome=Outcome.FORBIDDEN.value, detail=f"robots.txt forbids {AGENT} to fetch it")
        if self._chains.crawled_path(probe.url) and self._run.site.policy.exclude.first_match(path):
            return probe._replace(outcome=Outcome.EXCLUDED.value)
        async with origin.slots:
            while not origin.trouble and 0 < (wait := origin.pace.wait(time.time())) <= LONGEST_WAIT:
                await asyncio.sleep(wait)
            if origin.trouble or origin.pace.wait(time.time()) > 0:
                return probe._replace(
                    outcome=Outcome.NETWORK_ERROR.value, detail=origin.trouble or "it asks for a long pause"
                )
            if self._allowance <= 0 or time.monotonic() > self._deadline:
                return probe
            self._allowance -= 1
            origin.pace.started(started := time.time())
            reply = await self._fetch(AuxiliaryRequest(probe.url, retry=False))
            self._observe(origin, reply, started)
        return self._read(probe, reply)

    def _observe(self, origin: _Origin, reply: Reply, started: float) -> None:
        is_strained = reply.outcome in RETRIED and reply.status != 500
        origin.failures_in_a_row = origin.failures_in_a_row + 1 if is_strained else 0
        if is_strained:
            origin.pace.refused(started, now := time.time(), retry_after(reply.headers, now))
        else:
            origin.pace.responded(started, time.time())
        if origin.failures_in_a_row >= FAILURES_OF_AN_OUTAGE:
            origin.trouble = f"its server kept failing ({reply.problem})"

    def _read(self, probe: Probe, reply: Reply) -> Probe:
        config, url, path = self._run.config, probe.url, split_origin(probe.url)[1]
        document = document_of(config, reply)
        page = read_page(config, Lease(0, path), reply, document)
        outcome, target, alternates = page.outcome, location_of(reply), None
        if outcome is Outcome.OK:
            canonicals = {resolve(base, href) for base, href in canonical_references(url, reply.headers, document)}
            links = (each for each in declared_links(url, reply.headers, document) if each[2].get("hreflang"))
            alternates = "\n".join(filter(None, (resolve(base, link["href"] or "") for base, _, link in links)))
            if target := refresh_target(url, reply.headers, document):
                outcome = Outcome.REDIRECT
            elif document and fingerprints.word_hash(document, path) in self._run.site.missing_page:
                outcome = Outcome.SOFT_404
            elif page.flags & Flag.noindex(staging=False):
                outcome = Outcome.NOINDEX
            elif len(canonicals) == 1 and (target := (canonicals - {url} or {None}).pop()):
                outcome = Outcome.NOT_CANONICAL
        elif outcome is Outcome.REDIRECT and not target:
            outcome = Outcome.BAD_STATUS
        detail = page.detail and page.detail.replace("\0", "")[:300]
        return Probe(url, probe.hops, outcome.value, reply.status, detail, target, alternates)
