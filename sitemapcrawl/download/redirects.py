"""Following the redirects of an auxiliary request. A page's redirect is a row of the queue instead."""

from collections.abc import Callable
from dataclasses import replace

from sitemapcrawl.download.reply import AuxiliaryRequest, Fetch, Reply
from sitemapcrawl.outcomes import Outcome
from sitemapcrawl.web.headers import redirect_target, with_new_cookies
from sitemapcrawl.web.urls import split_origin

MAX_FILE_REDIRECTS = 5  # RFC 9309 §2.3.1.2, and as many for sitemaps
_SAFE_FOR_ANY_ORIGIN = frozenset({"accept", "accept-language", "content-type", "origin"})


def location_of(reply: Reply) -> str | None:
    return redirect_target(reply.url, reply.headers) if reply.outcome is Outcome.REDIRECT else None


async def follow_redirects(
    fetch: Fetch,
    request: AuxiliaryRequest,
    next_url: Callable[[Reply], str | None] = location_of,
    limit: int = MAX_FILE_REDIRECTS,
) -> Reply:
    """Returns the last reply, which is itself a redirect if the limit was reached."""
    reply = await fetch(request)
    for _ in range(limit):
        if (target := next_url(reply)) is None:
            break
        request = _redirected(request, reply, target)
        reply = await fetch(request)
    return reply


def _redirected(request: AuxiliaryRequest, reply: Reply, target: str) -> AuxiliaryRequest:
    """As in a browser, a POST may become a GET. Any header may hold a key, so most stay with their origin."""
    method, status = request.method, reply.status
    if (status == 303 and method not in ("GET", "HEAD")) or (status in (301, 302) and method == "POST"):
        request = replace(request, method="GET", body=None)
    if split_origin(target)[0] == split_origin(request.url)[0]:
        return replace(request, url=target, cookies=with_new_cookies(request.cookies, reply.headers))
    headers = {name: value for name, value in request.headers.items() if name.lower() in _SAFE_FOR_ANY_ORIGIN}
    return replace(request, url=target, cookies=None, headers=headers)
