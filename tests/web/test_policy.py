import pytest

from sitemapcrawl.outcomes import Outcome
from sitemapcrawl.web.policy import UrlPolicy
from sitemapcrawl.web.scope import Scope

ROBOTS = "User-agent: *\nDisallow: /ours\nUser-agent: googlebot\nDisallow: /theirs"
SCOPE = Scope("https://shop.test", "/")


@pytest.mark.parametrize(
    ("path", "fetching", "listing", "rule"),
    [
        ("/tea", None, None, None),
        ("/cart/1", Outcome.EXCLUDED, Outcome.EXCLUDED, "/cart"),
        ("/ours", Outcome.BLOCKED, Outcome.BLOCKED, "for sitemapcrawl, line 2: Disallow: /ours"),
        ("/theirs", None, Outcome.BLOCKED, "for googlebot, line 4: Disallow: /theirs"),
        ("/x/a/a/a/a", Outcome.TRAP, Outcome.TRAP, "the path repeats itself after /x/a"),
        ("/tree/a/a/a/a", None, None, None),
    ],
)
def test_verdicts(path, fetching, listing, rule):
    policy = UrlPolicy(SCOPE, ROBOTS, engine="googlebot", exclude=["/cart"], no_trap=["/tree"])
    assert (policy.fetch_refusal(path), policy.listing_refusal(path)) == (fetching, listing)
    assert policy.rule_behind(listing, path) == rule


@pytest.mark.parametrize("scope", [SCOPE, Scope("http://stage.test", "/", "https://www.shop.test/manual/")])
def test_the_length_limit_is_that_of_the_listed_url(scope):
    policy, longest = UrlPolicy(scope, "", engine="googlebot"), "/" + "a" * (2047 - len(scope.loc("/")))
    assert (policy.fetch_refusal(longest), policy.fetch_refusal(longest + "a")) == (None, Outcome.URL_TOO_LONG)


def test_include_limits_listing_but_not_fetching():
    policy = UrlPolicy(SCOPE, "", engine="googlebot", include=["/tea"])
    assert (policy.includes("/tea/1"), policy.includes("/cups"), policy.fetch_refusal("/cups")) == (True, False, None)


def test_staging_applies_the_public_rules_to_public_paths():
    scope = Scope("http://stage.test", "/", "https://shop.test/ours/")
    assert UrlPolicy(scope, ROBOTS, engine="googlebot", staging=True).fetch_refusal("/a") is Outcome.BLOCKED
    assert UrlPolicy(scope, ROBOTS, engine="googlebot").fetch_refusal("/a") is None
