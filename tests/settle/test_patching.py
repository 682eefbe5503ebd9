import random

import pytest

from sitemapcrawl.outcomes import Outcome
from sitemapcrawl.settle import verdicts
from sitemapcrawl.settle.graph import SiteGraph
from sitemapcrawl.settle.patching import PatchedGraph
from tests.settle.sites import NOW, Night, links, prose, seen, themed


def random_page(rng, path, linked, paths):
    kind, other = rng.random(), rng.choice(paths)
    menu = f"<nav>{links(*linked)}</nav>"
    if kind < 0.1 and path != "/":
        return seen(*linked, outcome=Outcome.GONE, status=404)
    if kind < 0.2 and path != "/":
        return seen(*linked, outcome=Outcome.REDIRECT, status=301, target=other)
    if kind < 0.3:
        return themed("Copy", prose("copy"), menu)
    head = rng.choice(
        ["", "", "", "", '<meta name="robots" content="noindex">', f'<link rel=canonical href="{other}">']
    )
    return themed(prose(path, 12), prose(rng.random()), menu, head)


@pytest.mark.parametrize("seed", range(15))
def test_a_patched_graph_lists_what_a_whole_one_does(team, seed):
    rng, compared = random.Random(seed), []
    paths = ["/", *(f"/{prose(number, 8).replace(' ', 'x')}" for number in range(25))]
    linked = {path: rng.sample(paths, 4) for path in paths}
    last = Night(team, {path: random_page(rng, path, linked[path], paths) for path in paths})

    def both(db, config):
        whole, patched = SiteGraph(db, config), PatchedGraph(db, config)
        verdicts.decide(whole)
        compared.append(whole)
        return patched

    for night in range(1, 5):
        new = f"/new{'x' * night}"
        saved = rng.sample(sorted(last.entries), 1)
        paths.append(new)
        linked[new] = rng.sample(paths, 2)
        linked[saved[0]] += [new]
        pages = {path: random_page(rng, path, linked[path], paths) for path in [*saved, new]}
        last = Night(team, pages, NOW + night, kind=both, only=True)
        whole = compared.pop()
        # A patch does not notice that nothing leads to a page, nor trust the facts of one that nothing led to.
        ids = [id for id in last.paths if whole.walk.tiers[id] and last.graph.outcomes[id] != Outcome.NOT_REACHED]
        expected = {last.paths[id] for id in ids if whole.outcomes[id] == Outcome.OK}
        assert {last.paths[id] for id in ids} & last.entries.keys() == expected
