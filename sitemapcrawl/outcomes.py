"""What can become of a URL."""

from enum import IntEnum


class Outcome(IntEnum):
    """The numbers are stored in ledgers: add new ones, never change one."""

    meaning: str

    def __new__(cls, number: int, meaning: str = "") -> "Outcome":
        member = int.__new__(cls, number)
        member._value_, member.meaning = number, meaning
        return member

    UNKNOWN = 0, "nothing leads to it any more"
    OK = 1, "it returns 200, may be crawled and indexed, and is canonical"
    REDIRECT = 2, "it redirects"
    GONE = 3, "it returns 404 or 410"
    BAD_STATUS = 4, "its status is not that of a page"
    FORBIDDEN = 5, "it returns 401 or 403"
    RATE_LIMITED = 6, "it kept returning 429"
    SERVER_ERROR = 7, "it returns 5xx"
    NETWORK_ERROR = 8, "the connection failed"
    TIMEOUT = 9, "the response took longer than `timeout`"
    CHALLENGED = 10, "a bot challenge stands in its place"
    UNREADABLE = 11, "reading it raised an error"
    NOT_A_PAGE = 12, "it is not HTML, XHTML or PDF"
    TOO_LARGE = 13, "its body is over the size limit"
    TOO_MANY_LINKS = 14, "it has more links than the limit"
    URL_TOO_LONG = 15, "its URL has 2,048 characters or more"
    ENDLESS_REDIRECT = 16, "it ends a chain of more than 10 redirects"
    BLOCKED = 17, "robots.txt forbids it"
    EXCLUDED = 18, "it matches `exclude`"
    NOT_INCLUDED = 19, "it does not match `include`"
    NOINDEX = 20, "it asks not to be indexed"
    NOT_CANONICAL = 21, "it names another URL as canonical"
    DUPLICATE = 22, "another URL has the same content"
    SOFT_404 = 23, "it is the site's page for a URL that does not exist"
    TRAP = 24, "it belongs to an endless URL space"
    ORPHAN = 25, "no link path reaches it, and `orphans` is `drop`"
    TOO_DEEP = 26, "it lies beyond `max_depth`"
    NOT_REACHED = 27, "the run ended before it was fetched"
    PRIVATE_ADDRESS = 28, "its host has an IP address that the site may not steer the crawler to"
    DROPPED = 29, "a pipeline or a middleware dropped it"
    VIEW = 30, "it only filters, reorders or repeats another page"
    LOGIN = 31, "it is a form for logging in"
    STUB = 32, "it is one of many forms or stubs with no content of their own"
    PLACEHOLDER = 33, "it shows nothing, or a notice in place of its content"

    @property
    def label(self) -> str:
        return self.name.lower().replace("_", "-")


# Failures that a site under strain gives, and that a second try may fix.
RETRIED = frozenset({Outcome.RATE_LIMITED, Outcome.SERVER_ERROR, Outcome.NETWORK_ERROR, Outcome.TIMEOUT})
# These are how many sites treat URLs that are no pages, so they count against a run only for a listed URL.
UNCLEAR = frozenset({Outcome.FORBIDDEN, Outcome.BAD_STATUS, Outcome.PLACEHOLDER})
# Failures that say nothing about the page itself, so what was known of it stands.
INCONCLUSIVE = RETRIED | UNCLEAR | {Outcome.CHALLENGED, Outcome.UNREADABLE, Outcome.PRIVATE_ADDRESS}

TEMPORARY_REDIRECTS = frozenset({302, 303, 307})
REDIRECT_STATUSES = TEMPORARY_REDIRECTS | {301, 308}
_BY_STATUS = {
    200: Outcome.OK,
    203: Outcome.OK,
    401: Outcome.FORBIDDEN,
    403: Outcome.FORBIDDEN,
    404: Outcome.GONE,
    408: Outcome.TIMEOUT,
    410: Outcome.GONE,
    429: Outcome.RATE_LIMITED,
    **dict.fromkeys(REDIRECT_STATUSES, Outcome.REDIRECT),
}


def outcome_of_status(status: int) -> Outcome:
    return _BY_STATUS.get(status, Outcome.SERVER_ERROR if status >= 500 else Outcome.BAD_STATUS)
