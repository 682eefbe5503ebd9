"""Where a URL leads, whether the crawl or a probe has fetched each step."""

from collections.abc import Collection
from typing import NamedTuple

from sitemapcrawl.content.declarations import MAX_REDIRECTS
from sitemapcrawl.ledger import observations, probes
from sitemapcrawl.ledger.ids import ids_of
from sitemapcrawl.outcomes import INCONCLUSIVE, Outcome
from sitemapcrawl.settle.graph import SiteGraph

UNAVAILABLE = 503  # a refusal for now, like 429
_NOT_LOOKED_AT = {Outcome.UNKNOWN, Outcome.NOT_REACHED, Outcome.TOO_DEEP, Outcome.EXCLUDED, Outcome.DROPPED}
_NOT_INDEXABLE = {
    *(Outcome.NOINDEX, Outcome.BLOCKED, Outcome.SOFT_404, Outcome.NOT_CANONICAL),
    *(Outcome.REDIRECT, Outcome.ENDLESS_REDIRECT, Outcome.LOGIN),
}


def is_broken(outcome: int, status: int) -> bool:
    """For anyone, and not only for this crawler."""
    if outcome == Outcome.BAD_STATUS:
        return 300 <= status <= 400
    return outcome == Outcome.GONE or (outcome == Outcome.SERVER_ERROR and status != UNAVAILABLE)


class Step(NamedTuple):
    url: str
    outcome: Outcome = Outcome.NOT_REACHED
    status: int = 0
    target: str | None = None
    detail: str | None = None

    def __str__(self) -> str:
        how = "by a refresh or a script" if self.outcome is Outcome.REDIRECT and self.status == 200 else self.status
        return f"{self.url} ({how})" if how else self.url

    @property
    def is_broken(self) -> bool:
        return is_broken(self.outcome, self.status)

    @property
    def is_unverified(self) -> bool:
        return (self.outcome in INCONCLUSIVE or self.outcome in _NOT_LOOKED_AT) and not self.is_broken

    @property
    def fault(self) -> str | None:
        """Why it cannot be indexed, if that is certain."""
        if self.is_broken:
            return f"it returns {self.status}"
        return self.outcome.meaning if self.outcome in _NOT_INDEXABLE else None


class Chain(list[Step]):
    """A URL and the redirects that follow. In a loop, the last step has stood before."""

    @property
    def loops(self) -> bool:
        return self[-1].outcome in (Outcome.REDIRECT, Outcome.ENDLESS_REDIRECT)

    def __str__(self) -> str:
        return " → ".join(map(str, self))


class Chains:
    def __init__(self, graph: SiteGraph) -> None:
        self._graph, self._site = graph, graph.config.site

    def steps(self, urls: Collection[str]) -> dict[str, Step]:
        graph, scope = self._graph, self._site.scope
        paths = {url: path for url in urls if "://" in url[:8] and (path := self.crawled_path(url))}
        ids = ids_of(graph.db, set(paths.values()))
        rows = {row.id: row for row in observations.responses(graph.db, ids.values())}
        steps = {}
        for url, path in paths.items():
            if (id := ids.get(path, 0)) < graph.size and graph.is_fresh[id]:
                row, outcome = rows[id], Outcome(graph.outcomes[id] or rows[id].outcome)
                if outcome is Outcome.BLOCKED and self._site.policy.engine_may_fetch(scope.loc(path)):
                    outcome = Outcome.FORBIDDEN  # only to this crawler
                steps[url] = Step(url, outcome, row.status, row.target and scope.loc(row.target), row.failure)
        for url, probe in probes.of_urls(graph.db, set(urls) - steps.keys()).items():
            steps[url] = Step(url, Outcome(probe.outcome), probe.status, probe.target, probe.detail)
        return {url: steps.get(url) or Step(url) for url in urls}

    def crawled_path(self, url: str) -> str | None:
        """A twin origin, such as the site's http one, has responses of its own."""
        scope = self._site.scope
        return scope.path_of(url) if url.startswith((f"{scope.origin}/", f"{scope.public.origin}/")) else None

    def of(self, urls: Collection[str]) -> dict[str, Chain]:
        chains = {url: Chain([step]) for url, step in self.steps(urls).items()}
        going = list(chains.values())
        for _ in range(MAX_REDIRECTS):
            going = [each for each in going if each[-1].outcome is Outcome.REDIRECT and each[-1] not in each[:-1]]
            if not going:
                break
            steps = self.steps({each[-1].target or "" for each in going})
            for chain in going:
                chain.append(steps[chain[-1].target or ""])
        return chains
