"""Fetching what is not a page: robots.txt, sitemaps, and what a rendered page loads."""

from typing import Any, Protocol

from sitemapcrawl.download.answer import Answer
from sitemapcrawl.errors import JobError
from sitemapcrawl.outcomes import INCONCLUSIVE, Outcome
from sitemapcrawl.web.declarations import redirect_target
from sitemapcrawl.web.headers import with_new_cookies
from sitemapcrawl.web.robots import MAX_FILE_REDIRECTS, MAX_ROBOTS_BYTES, robots_text
from sitemapcrawl.web.urls import split_origin

_FOR_ANY_ORIGIN = frozenset({"accept", "accept-language", "content-type", "origin"})


class Fetch(Protocol):
    async def __call__(self, url: str, **meta: Any) -> Answer: ...


async def fetch_following(fetch: Fetch, url: str, **meta: Any) -> Answer:
    """Follows five redirects, to any host that the address rule allows."""
    cookies = None
    for _ in range(MAX_FILE_REDIRECTS + 1):
        answer = await fetch(url, cookies=cookies, **meta)
        target = redirect_target(url, answer.fields) if answer.outcome is Outcome.REDIRECT else None
        if target is None:
            break
        same_origin = split_origin(target)[0] == split_origin(url)[0]
        url, cookies = target, with_new_cookies(cookies, answer.fields) if same_origin else None
        meta = _after_redirect(meta, answer.status, same_origin=same_origin)
    return answer


def _after_redirect(meta: dict[str, Any], status: int, *, same_origin: bool) -> dict[str, Any]:
    """As in a browser, a POST may become a GET. Any header that a script set may be a key, so it stays behind."""
    meta, method = dict(meta), meta.get("method", "GET")
    if (status == 303 and method not in ("GET", "HEAD")) or (status in (301, 302) and method == "POST"):
        meta |= {"method": "GET", "body": None}
    if "headers" in meta and not same_origin:
        meta["headers"] = {name: value for name, value in meta["headers"].items() if name.lower() in _FOR_ANY_ORIGIN}
    return meta


async def read_robots(fetch: Fetch, origin: str, **meta: Any) -> str:
    """RFC 9309 §2.3.1: a file that is not there allows all; one that cannot be had forbids all."""
    url = f"{origin}/robots.txt"
    answer = await fetch_following(fetch, url, max_bytes=MAX_ROBOTS_BYTES, **meta)
    if answer.outcome in (Outcome.NETWORK_ERROR, Outcome.TIMEOUT) and not answer.status:
        raise JobError(f"Cannot reach {split_origin(answer.url)[0]} to read {url}: {describe(answer)}.")
    if answer.outcome in INCONCLUSIVE - {Outcome.FORBIDDEN}:
        raise JobError(f"Cannot get {url}: {describe(answer)}. Without robots.txt, nothing may be crawled.")
    return robots_text(answer.body) if 200 <= answer.status < 300 else ""


def describe(answer: Answer) -> str:
    if answer.outcome in (Outcome.CHALLENGED, Outcome.NOT_A_PAGE, Outcome.TOO_LARGE):
        return f"{answer.outcome.meaning} ({answer.detail})"
    if answer.outcome is Outcome.REDIRECT and redirect_target(answer.url, answer.fields) is None:
        return f"{answer.detail} with no http(s) Location"
    return answer.detail or answer.outcome.meaning
