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
            address = url and scope.address_of(url)
            assert resolver.place(base, written, encoding) == (address or url), (base, written)
            if written.partition("#")[0]:
                assert resolver.addresses(base, [written], encoding) == ([address] if address else []), (base, written)


def test_addresses_are_distinct_in_order_and_clipped():
    written = ["b", "#top", "/a", "/b#x", "tel:1", "//other.test/", "/" + "x" * 9000]
    assert LinkResolver(Scope(SITE, "/")).addresses(f"{SITE}/", written) == ["/b", "/a", "/" + "x" * MAX_URL_LENGTH]


@pytest.mark.parametrize(
    ("typed", "address"),
    [("/a", "/a"), ("a", "/a"), ("WWW.shop.test/a", "/a"), ("shop.test", "/"), ("https://other.test/a", None)],
)
def test_address_as_typed(typed, address):
    assert LinkResolver(Scope(SITE, "/")).address_as_typed(typed) == address
