"""A request and its result as plain values. A failure is a result too, which the caller can show."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field

from sitemapcrawl.outcomes import REDIRECT_STATUSES, Outcome, outcome_of_status
from sitemapcrawl.web.challenges import challenge_in_headers, challenge_in_markup
from sitemapcrawl.web.headers import HeaderMap, redirect_target

_PLAIN = frozenset({200, 404, 410, *REDIRECT_STATUSES})


@dataclass(frozen=True)
class AuxiliaryRequest:
    """A request outside the queue: for robots.txt, a sitemap, an API, or what a rendered page loads."""

    url: str
    method: str = "GET"
    headers: Mapping[str, str] = field(default_factory=dict)
    body: bytes | None = None
    cookies: str | None = None  # set along the redirects that led here
    limit: int | None = None  # of the body's bytes; without one, the body is read as a page's is
    timeout: float | None = None
    retry: bool = True
    render: bool = False  # as a page of the crawl would be
    is_start: bool = False  # the crawl will want this response too


@dataclass(slots=True)
class Reply:
    url: str
    outcome: Outcome
    detail: str | None = None
    status: int = 0
    headers: HeaderMap = field(default_factory=dict)
    body: bytes = b""
    is_final: bool = False  # a second try would end the same way
    rendered: bool = False

    @classmethod
    def of(cls, url: str, status: int, headers: HeaderMap, body: bytes = b"") -> "Reply":
        if challenge := challenge_in_headers(headers) or (status not in _PLAIN and challenge_in_markup(body)):
            return cls(url, Outcome.CHALLENGED, f"status {status}, {challenge}", status, headers, body)
        return cls(url, outcome_of_status(status), None if status == 200 else f"status {status}", status, headers, body)

    @property
    def problem(self) -> str:
        """Why this is not the file that was asked for."""
        if self.outcome in (Outcome.CHALLENGED, Outcome.NOT_A_PAGE, Outcome.TOO_LARGE):
            return f"{self.outcome.meaning} ({self.detail})"
        if self.outcome is Outcome.REDIRECT:
            has_target = redirect_target(self.url, self.headers)
            return "it redirects too many times" if has_target else f"{self.detail} with no http(s) Location"
        return self.detail or self.outcome.meaning


class DownloadError(Exception):
    """No response arrived, or none that may be read."""

    def __init__(self, outcome: Outcome, detail: str, *, is_final: bool = False) -> None:
        super().__init__(detail)
        self.outcome, self.is_final = outcome, is_final

    def as_reply(self, url: str) -> Reply:
        return Reply(url, self.outcome, str(self), is_final=self.is_final)


Fetch = Callable[[AuxiliaryRequest], Awaitable[Reply]]
