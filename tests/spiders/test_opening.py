"""Opening a run, over a `fetch` that answers from a table, since twin hosts cannot be served on loopback."""

import asyncio
from itertools import pairwise

import pytest

from sitemapcrawl.crawl.config import RunConfig
from sitemapcrawl.crawl.opening import Opener
from sitemapcrawl.crawl.run import LiveState
from sitemapcrawl.download.reply import Reply
from sitemapcrawl.errors import JobError
from sitemapcrawl.options.loading import convert
from tests.website import file, html, moved, status

BARE, WWW, PLAIN = "https://shop.test", "https://www.shop.test", "http://shop.test"
RULES = "User-agent: *\nDisallow: /cart"


def canonical(href):
    return html(head=f'<link rel="canonical" href="{href}">')


def opened(pages, url=BARE):
    async def fetch(request):
        page = pages.get(request.url, status(404))
        headers = {name.lower(): [value] for name, value in {"Content-Type": page.type, **page.headers}.items()}
        return Reply.of(request.url, page.status, headers, page.content(request.url))

    config = RunConfig("sitemap", convert({"url": url}, "sitemap"))
    return asyncio.run(Opener(config, LiveState(config), fetch, None, []).open()).site


@pytest.mark.parametrize(
    ("pages", "origin", "start"),
    [
        ({f"{PLAIN}/": moved(BARE), f"{BARE}/": moved(f"{WWW}/en/"), f"{WWW}/en/": html()}, WWW, "/en/"),
        ({f"{PLAIN}/": canonical(WWW), f"{WWW}/": canonical(WWW)}, WWW, "/"),
        ({f"{PLAIN}/": canonical(WWW), f"{WWW}/": moved(PLAIN)}, PLAIN, "/"),
        ({f"{PLAIN}/": canonical("https://other.test/")}, PLAIN, "/"),
    ],
)
def test_the_site_moves_to_a_twin_and_takes_its_robots_txt(pages, origin, start):
    site = opened(pages | {f"{origin}/robots.txt": file(RULES)}, PLAIN)
    assert (site.origin, site.start, site.robots_text.strip()) == (origin, start, RULES)


@pytest.mark.parametrize(
    ("pages", "message"),
    [
        ({f"{BARE}/": status(404)}, "start page.*status 404"),
        ({f"{BARE}/": status(302)}, "start page.*302 with no http"),
        ({f"{BARE}/": moved("https://other.test/x")}, "another site: https://other.test/x"),
        ({f"{BARE}/": moved("/")}, "redirects more than 10 times"),
        ({f"{BARE}/": file("{}", "application/json")}, "start page.*application/json"),
        ({f"{BARE}/robots.txt": file("User-agent: *\nDisallow: /")}, "Disallow: /"),
        ({f"{BARE}/robots.txt": status(500)}, "robots.txt: status 500"),
        ({f"{BARE}/robots.txt": status(429)}, "robots.txt: status 429"),
        ({f"{BARE}/robots.txt": status(403, cf_mitigated="challenge")}, "bot challenge"),
        ({f"{BARE}/": canonical(WWW), f"{WWW}/robots.txt": status(500)}, f"{BARE}/ leads to {WWW}.*status 500"),
    ],
)
def test_a_start_that_fails_names_the_cause(pages, message):
    with pytest.raises(JobError, match=message):
        opened(pages)


@pytest.mark.parametrize("robots", [file(RULES, status=404), status(401), status(403), moved("/robots.txt")])
def test_a_robots_txt_that_is_not_there_allows_all(robots):
    assert opened({f"{BARE}/": html(), f"{BARE}/robots.txt": robots}).robots_text == ""


def test_robots_txt_is_followed_through_five_redirects_across_hosts():
    hops = [f"{BARE}/robots.txt", *(f"https://cdn.test/{number}" for number in range(5))]
    pages = {url: moved(target) for url, target in pairwise(hops)}
    assert opened(pages | {hops[-1]: file(RULES), f"{BARE}/": html()}).robots_text.strip() == RULES
