import random
import re

import pytest

from sitemapcrawl.web.patterns import Patterns


@pytest.mark.parametrize(
    ("pattern", "match", "miss"),
    [
        ("/cart", "/carts/1", "/my/cart"),
        ("/*?sort=", "/a/b?sort=up", "/a?x&sort=up"),
        (".pdf$", "/a.pdf.pdf", "/a.pdf?x"),
        ("/$", "/", "/a"),
        ("/café (1)", "/caf%C3%A9%20(1)", "/cafe"),
        ("https://shop.test/a", "/a", "/b/a"),
        ("/" + "*a" * 40 + "b", "/" + "a" * 40 + "b", "/" + "a" * 2000),
    ],
)
def test_pattern(pattern, match, miss):
    patterns = Patterns(["/never", pattern])
    assert (patterns.first_match(match), patterns.first_match(miss)) == (pattern, None)


def test_agrees_with_a_backtracking_matcher():
    chance = random.Random(3)
    for _ in range(3000):
        pattern = "/" + "".join(chance.choices("ab/*", k=chance.randrange(6))) + chance.choice(["", "$"])
        path = "/" + "".join(chance.choices("ab/", k=chance.randrange(7)))
        expected = pattern if re.match(pattern.replace("*", ".*"), path) else None
        assert Patterns([pattern]).first_match(path) == expected, (pattern, path)
