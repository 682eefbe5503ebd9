import pytest

from sitemapcrawl.outcomes import Outcome
from sitemapcrawl.web.gate import Gate
from sitemapcrawl.web.scope import Scope

ROBOTS = "User-agent: *\nDisallow: /ours\nUser-agent: googlebot\nDisallow: /theirs"
SCOPE = Scope("https://shop.test", "/")


@pytest.mark.parametrize(
    ("address", "fetching", "listing", "rule"),
    [
        ("/tea", None, None, None),
        ("/cart/1", Outcome.EXCLUDED, Outcome.EXCLUDED, "/cart"),
        ("/ours", Outcome.BLOCKED, Outcome.BLOCKED, "for sitemapcrawl, line 2: Disallow: /ours"),
        ("/theirs", None, Outcome.BLOCKED, "for googlebot, line 4: Disallow: /theirs"),
        ("/x/a/a/a/a", Outcome.TRAP, Outcome.TRAP, "the path repeats itself after /x/a"),
        ("/tree/a/a/a/a", None, None, None),
    ],
)
def test_verdicts(address, fetching, listing, rule):
    gate = Gate(SCOPE, ROBOTS, engine="googlebot", exclude=["/cart"], no_trap=["/tree"])
    assert (gate.against_fetching(address), gate.against_listing(address)) == (fetching, listing)
    assert gate.rule_behind(listing, address) == rule


@pytest.mark.parametrize("scope", [SCOPE, Scope("http://stage.test", "/", "https://www.shop.test/manual/")])
def test_the_length_limit_is_that_of_the_listed_url(scope):
    gate, longest = Gate(scope, "", engine="googlebot"), "/" + "a" * (2047 - len(scope.loc("/")))
    assert (gate.against_fetching(longest), gate.against_fetching(longest + "a")) == (None, Outcome.URL_TOO_LONG)


def test_include_limits_listing_but_not_fetching():
    gate = Gate(SCOPE, "", engine="googlebot", include=["/tea"])
    assert (gate.includes("/tea/1"), gate.includes("/cups"), gate.against_fetching("/cups")) == (True, False, None)


def test_staging_applies_the_public_rules_to_public_paths():
    scope = Scope("http://stage.test", "/", "https://shop.test/ours/")
    assert Gate(scope, ROBOTS, engine="googlebot", staging=True).against_fetching("/a") is Outcome.BLOCKED
    assert Gate(scope, ROBOTS, engine="googlebot").against_fetching("/a") is None
