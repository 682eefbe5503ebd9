import random

import pytest

from sitemapcrawl.web import links
from sitemapcrawl.web.links import LinkResolver
from sitemapcrawl.web.scope import Scope
from sitemapcrawl.web.urls import MAX_URL_LENGTH, resolve
from tests.web.test_urls import random_reference

SITE = "https://shop.test"
BASES = [f"{SITE}/a/", f"{SITE}/a/B", f"{SITE}/a/B/?to=/x/", "http://www.shop.test/a/a/", "https://other.test/a/"]
STARTS = ["", "", "/a/", "a", SITE, f"{SITE}/a", "//shop.test/", "https:", "https://public.test/"]


@pytest.mark.parametrize("scope", [Scope(SITE, "/"), Scope(SITE, "/a/"), Scope(SITE, "/a/", "https://public.test/B")])
def test_the_cache_and_the_short_cuts_agree_with_plain_resolving(scope, monkeypatch):
    monkeypatch.setattr(links, "CACHE_SIZE", 400)
    chance, resolver = random.Random(2), LinkResolver(scope)
    for _ in range(3000):
        written = chance.choice(STARTS) + random_reference(chance)
        for base in chance.sample(BASES, 3):
            encoding = chance.choice(["utf-8", "windows-1252"])
            url = resolve(base, written, encoding)
            path = url and scope.path_of(url)
            assert resolver.place(base, written, encoding) == (path or url), (base, written)
            if written.partition("#")[0]:
                assert resolver.paths(base, [written], encoding) == ([path] if path else []), (base, written)


def test_paths_are_distinct_in_order_and_clipped():
    written = ["b", "#top", "/a", "/b#x", "tel:1", "//other.test/", "/" + "x" * 9000]
    assert LinkResolver(Scope(SITE, "/")).paths(f"{SITE}/", written) == ["/b", "/a", "/" + "x" * MAX_URL_LENGTH]


@pytest.mark.parametrize(
    ("typed", "path"),
    [("/a", "/a"), ("a", "/a"), ("WWW.shop.test/a", "/a"), ("shop.test", "/"), ("https://other.test/a", None)],
)
def test_path_as_typed(typed, path):
    assert LinkResolver(Scope(SITE, "/")).path_as_typed(typed) == path
