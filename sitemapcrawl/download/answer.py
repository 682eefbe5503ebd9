"""The response to every request. A failure is one too, so no request is ever dropped."""

from scrapy.http import Headers, HtmlResponse, Response

from sitemapcrawl.items import Page
from sitemapcrawl.outcomes import Outcome, outcome_of_status
from sitemapcrawl.web.document import Document
from sitemapcrawl.web.headers import Fields


class Answer(HtmlResponse):
    fields: Fields  # the headers as text: reading Scrapy's Headers a dozen times a page would show in the profile
    outcome: Outcome
    detail: str | None = None
    is_final = False  # a second try would end the same way
    requested = True
    unchanged = False  # what the ledger holds of the page is still good
    rendered = False
    document: Document | None = None  # once it has been read
    page: Page | None = None  # if it has been read ahead
    header_date: str | None = None  # its Last-Modified, where that can be believed

    @classmethod
    def of(cls, url: str, status: int, fields: Fields, body: bytes = b"") -> "Answer":
        answer = cls(url, status=status, body=body)
        answer.fields = fields
        answer.outcome = outcome_of_status(status)
        if "cf-mitigated" in fields:
            answer.outcome, answer.detail = (
                Outcome.CHALLENGED,
                f"status {status}, cf-mitigated: {fields['cf-mitigated'][0]}",
            )
        elif status != 200:
            answer.detail = f"status {status}"
        return answer

    @classmethod
    def failure(cls, url: str, outcome: Outcome, detail: str | None, *, final: bool = False) -> "Answer":
        answer = cls.of(url, 0, {})
        answer.outcome, answer.detail, answer.is_final = outcome, detail, final
        return answer

    @classmethod
    def unasked(cls, url: str, outcome: Outcome, detail: str | None = None) -> "Answer":
        """For a URL that a rule keeps us from requesting."""
        answer = cls.failure(url, outcome, detail, final=True)
        answer.requested = False
        return answer

    @classmethod
    def from_response(cls, response: Response) -> "Answer":
        """For a response from a handler or a middleware that a user has put in."""
        if isinstance(response, cls) and hasattr(response, "fields"):
            return response
        fields = {
            name.decode("latin-1").lower(): [value.decode(errors="replace") for value in values]
            for name, values in response.headers.items()
        }
        return cls.of(response.url, response.status, fields, response.body)

    @property  # type: ignore[misc]
    def headers(self) -> Headers:
        if self._headers is None:
            self._headers = Headers(getattr(self, "fields", None))
        return self._headers
