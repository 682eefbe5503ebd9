"""Fetching robots.txt."""

from sitemapcrawl.download.redirects import follow_redirects
from sitemapcrawl.download.reply import AuxiliaryRequest, Fetch
from sitemapcrawl.errors import JobError
from sitemapcrawl.outcomes import INCONCLUSIVE, Outcome
from sitemapcrawl.web.robots import MAX_ROBOTS_BYTES, robots_text
from sitemapcrawl.web.urls import split_origin


async def read_robots(fetch: Fetch, origin: str, *, retry: bool = True) -> str:
    """RFC 9309 §2.3.1: a file that does not exist allows all, and one that cannot be fetched forbids all."""
    url = f"{origin}/robots.txt"
    reply = await follow_redirects(fetch, AuxiliaryRequest(url, limit=MAX_ROBOTS_BYTES, retry=retry))
    if reply.outcome in (Outcome.NETWORK_ERROR, Outcome.TIMEOUT) and not reply.status:
        raise JobError(f"Cannot reach {split_origin(reply.url)[0]} to read {url}: {reply.problem}.")
    if reply.outcome in INCONCLUSIVE - {Outcome.FORBIDDEN}:
        raise JobError(f"Cannot get {url}: {reply.problem}. Without robots.txt, nothing may be crawled.")
    return robots_text(reply.body) if 200 <= reply.status < 300 else ""
