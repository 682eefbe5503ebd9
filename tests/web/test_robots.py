import base64
import json
import random

import pytest

from sitemapcrawl.web.robots import AGENT, MAX_ROBOTS_BYTES, RobotsRules, robots_text
from sitemapcrawl.web.urls import absolute, split_origin

RAW_URL = "Google's matcher expects its caller to escape the URL. Ours is escaped already, so the rule matches"
UNRESERVED = "RFC 9309 §2.2.2 decodes an escaped letter before comparing, and Google's matcher does not"
DIFFERENCES = {
    "cc/ID_Encoding#3": RAW_URL,
    "cc/ID_Encoding#5": RAW_URL,
    "cc/ID_Encoding#6": UNRESERVED,
    "spec/non-ascii-paths#3": RAW_URL,
    "spec/non-ascii-paths#5": RAW_URL,
    "spec/non-ascii-paths#6": UNRESERVED,
}


def rules(lines):
    return RobotsRules(robots_text(lines.replace("|", "\n").encode()), AGENT)


@pytest.mark.parametrize(
    ("lines", "forbidden", "allowed"),
    [
        ("User-agent: *|Disallow: /a|User-agent: SitemapCrawl/1.0|Disallow: /b", "/b", "/a"),
        ("User-agent: sitemap|Disallow: /a|User-agent: *|Disallow: /b", "/b", "/a"),
        ("User-agent: *|Disallow: /b|User-agent: x|Disallow: /|User-agent: *|Allow: /b/c", "/b", "/b/c"),
        ("User-agent: *||Sitemap: /s.xml|Clean-param: ref|User-agent: x|Disallow: /b", "/b", "/a"),
        ("User-agent: *|Disallow: /b|User-agent: 360Spider|Disallow: /", "/b", "/a"),
        ("User-agent: x|Crawl-delay: 9||User-agent: *|Disallow: /b", "/b", "/a"),
        ("Disallow: /a|User-agent: *|Disallow: /b # not /a", "/b", "/a"),
        ("\ufeffuser-agent:*\rdisallow:/b\r", "/b", "/B"),
        ("User-agent: *|Dissallow: /b", "/b", "/a"),
        ("User-agent: *|Disallow: /|Allow: /é|Disallow: /é", "/a", "/%C3%A9"),
        ("User-agent: *|Disallow: /*?", "/why?", "/why%3F"),
        ("User-agent: *|Disallow: /*%3f", "/why%3F", "/why?"),
    ],
)
def test_verdicts(lines, forbidden, allowed):
    assert not rules(lines).allows(forbidden)
    assert rules(lines).allows(allowed)


def test_rules_rank_by_their_length_as_written():
    found = rules("User-agent: *|Disallow: /search|Allow: /*?p=|Disallow: /*?|Allow: /faq")
    assert not found.allows("/search?p=2") and found.allows("/faq?q=2")


def test_crawl_delay_ends_a_group_except_for_google():
    text = "User-agent: *\nCrawl-delay: 1\n\nUser-agent: x\nDisallow: /"
    assert [RobotsRules(text, agent).allows("/a") for agent in (AGENT, "bingbot", "googlebot")] == [True, True, False]


def test_googles_other_robots_fall_back_on_googlebot():
    text = "User-agent: googlebot\nDisallow: /a\nUser-agent: googlebot-news\nDisallow: /b"
    assert not RobotsRules(text, "googlebot-image").allows("/a") and RobotsRules(text, "googlebot-news").allows("/a")


def test_many_rules_decide_as_they_would_without_their_index(monkeypatch):
    chance = random.Random(4)

    def path(letters):
        return "/" + "".join(chance.choices(letters, k=chance.randrange(12)))

    text = "User-agent: *|" + "|".join(f"{chance.choice(['Allow', 'Disallow'])}: {path('aabb/*$')}" for _ in range(300))
    indexed, paths = rules(text), [path("ab/") for _ in range(1000)]
    monkeypatch.setattr("sitemapcrawl.web.robots.FEW_RULES", 1000)
    assert list(map(indexed.forbidding_line, paths)) == list(map(rules(text).forbidding_line, paths))


def test_delay_and_sitemaps():
    found = rules("Sitemap: https://a.test/%3F|User-agent: x|Crawl-delay: 9|User-agent: *|Crawl-delay: 0.5")
    assert (found.crawl_delay, found.sitemaps) == (0.5, ["https://a.test/%3F"])
    assert rules("User-agent: *|Crawl-delay: inf").crawl_delay == 0


def test_the_forbidding_line_is_the_longest_of_our_group():
    found = rules("User-agent: x|Disallow: /a/b/c|User-agent: *|Disallow: /a|Disallow: /a/b # private")
    assert found.forbidding_line("/a/b/c") == "line 5: Disallow: /a/b"


def test_a_long_file_is_cut_between_lines():
    start = b"#" * (MAX_ROBOTS_BYTES - len(b"\nDisallow: /"))
    assert robots_text(start + b"\nDisallow: /private\n") == start.decode()


def test_the_cases_of_googles_matcher(reference):
    cases = json.loads((reference / "robots" / "google_robots_cases.json").read_bytes())
    differing = set()
    for case in cases:
        body = base64.b64decode(case["robots_base64"]) if "robots_base64" in case else case["robots"].encode()
        path = split_origin(absolute(case["url"] or "http://a.test/"))[1]
        if RobotsRules(robots_text(body), case["user_agent"]).allows(path) != case["allowed"]:
            differing.add(case["id"])
    assert differing == set(DIFFERENCES)
