"""Adds the user's headers and a redirect chain's cookies, for the crawled origin alone."""

from functools import cached_property

from scrapy import Request
from w3lib.http import basic_auth_header

from sitemapcrawl.component import Component


class OriginHeadersMiddleware(Component):
    @cached_property
    def _secrets(self) -> dict[str, str]:
        options = self.run.options
        secrets = dict(options.headers or {})
        if options.auth:
            user, _, password = options.auth.partition(":")
            secrets["Authorization"] = basic_auth_header(user, password, "utf-8").decode()
        return secrets

    def process_request(self, request: Request) -> None:
        options, origin = self.run.options, self.run.origin
        cookies = request.meta.get("cookies")
        if not (cookies or self._secrets or options.user_agent) or not request.url.startswith(origin + "/"):
            return
        headers = {"User-Agent": options.user_agent} if options.user_agent else {}
        # A site that moves from https to its http twin would have the secrets sent in the clear.
        if origin.startswith("https:") or options.url.startswith("http:"):
            headers |= self._secrets
        if cookies:
            headers["Cookie"] = "; ".join(filter(None, (headers.get("Cookie"), cookies)))
        for name, value in headers.items():
            request.headers[name] = value
