"""Fetching robots.txt."""

from sitemapcrawl.download.redirects import follow_redirects
from sitemapcrawl.download.reply import AuxiliaryRequest, Fetch
from sitemapcrawl.errors import JobError
from sitemapcrawl.outcomes import INCONCLUSIVE, UNCLEAR, Outcome
from sitemapcrawl.web.robots import MAX_ROBOTS_BYTES, robots_text
from sitemapcrawl.web.urls import split_origin


class Barred(JobError):
    """Something stands in front of robots.txt. `text` is what the standard makes of the response, if anything."""

    def __init__(self, message: str, text: str | None) -> None:
        super().__init__(message)
        self.text = text


async def read_robots(fetch: Fetch, origin: str, *, retry: bool = True) -> str:
    """RFC 9309 §2.3.1: a file that does not exist allows all, and one that cannot be fetched forbids all."""
    try:
        return await read_unbarred_robots(fetch, origin, retry=retry)
    except Barred as barred:
        if barred.text is None:
            raise
        return barred.text


async def read_unbarred_robots(fetch: Fetch, origin: str, *, retry: bool = True) -> str:
    url = f"{origin}/robots.txt"
    reply = await follow_redirects(fetch, AuxiliaryRequest(url, limit=MAX_ROBOTS_BYTES, retry=retry))
    if reply.outcome in (Outcome.NETWORK_ERROR, Outcome.TIMEOUT) and not reply.status:
        raise JobError(f"Cannot reach {split_origin(reply.url)[0]} to read {url}: {reply.problem}.")
    text = robots_text(reply.body) if 200 <= reply.status < 300 else ""
    is_page = text.lstrip().startswith("<") and "user-agent:" not in text.lower()
    if reply.outcome in UNCLEAR or is_page:
        raise Barred(f"{url} returned {'a web page' if is_page else reply.problem}", text)
    if reply.outcome in INCONCLUSIVE:
        message = f"Cannot get {url}: {reply.problem}"
        if reply.outcome is Outcome.CHALLENGED:
            raise Barred(message, None)
        raise JobError(f"{message}. Without robots.txt, nothing may be crawled.")
    return text
