"""Submitting a sitemap to Google Search Console as a service account, and reading what Google made of it."""

import json
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from types import SimpleNamespace
from typing import Any
from urllib.parse import quote

from sitemapcrawl.download.blocking import send
from sitemapcrawl.download.client import ConnectionOptions
from sitemapcrawl.download.reply import AuxiliaryRequest
from sitemapcrawl.errors import JobError
from sitemapcrawl.options.files import read_text
from sitemapcrawl.web.urls import host_of

OAUTH_SCOPE = "https://www.googleapis.com/auth/webmasters"
DOMAIN_PROPERTY = "sc-domain:"
MAY_SUBMIT = ("siteOwner", "siteFullUser")


def holds(site_property: str, url: str) -> bool:
    if site_property.startswith(DOMAIN_PROPERTY):
        return f".{host_of(url)}".endswith(f".{site_property.removeprefix(DOMAIN_PROPERTY)}")
    return url.startswith(site_property)


def narrowest_property(properties: Iterable[str], *urls: str) -> str | None:
    holding = (each for each in properties if all(holds(each, url) for url in urls))
    return max(holding, key=lambda each: (not each.startswith(DOMAIN_PROPERTY), len(each)), default=None)


def report_lines(sitemap: Mapping[str, Any]) -> Iterator[str]:
    """Google sends its counts as text. They are of its last reading, which may be of an earlier publication."""
    if sitemap.get("isPending"):
        yield "  Google has yet to process this submission."
    if read := sitemap.get("lastDownloaded"):
        yield f"  Last read: {read}"
    if contents := sitemap.get("contents"):
        yield "  Found: " + ", ".join(f"{int(each.get('submitted', 0)):,} {each.get('type')}" for each in contents)
    errors, warnings = int(sitemap.get("errors", 0)), int(sitemap.get("warnings", 0))
    if read or errors or warnings:
        advice = " (the Sitemaps report in Search Console names them)" if errors or warnings else ""
        yield f"  Errors: {errors:,}, warnings: {warnings:,}{advice}"


class SearchConsole:
    def __init__(self, key_file: Path, endpoint: str, timeout: float) -> None:
        """Reads the key, and sends nothing yet."""
        self._credentials = _service_account(key_file)
        self._sites = f"{endpoint.rstrip('/')}/webmasters/v3/sites"
        self._connection = ConnectionOptions(timeout)  # TLS is always verified, since the requests carry a token

    def property_for(self, site: str, sitemap: str) -> str:
        known = self._call("GET", self._sites).get("siteEntry", [])
        usable = [each["siteUrl"] for each in known if each.get("permissionLevel") in MAY_SUBMIT]
        if found := narrowest_property(usable, site, sitemap):
            return found
        has = f" It has {', '.join(usable)}: name one with --property." if usable else ""
        raise JobError(f"The account has no property that holds {site} and {sitemap}. {self._access_advice}{has}")

    def submit(self, site_property: str, sitemap: str) -> None:
        self._call("PUT", self._sitemap_url(site_property, sitemap), b"")

    def report(self, site_property: str, sitemap: str) -> list[str]:
        return list(report_lines(self._call("GET", self._sitemap_url(site_property, sitemap))))

    def _sitemap_url(self, site_property: str, sitemap: str) -> str:
        return f"{self._sites}/{quote(site_property, safe='')}/sitemaps/{quote(sitemap, safe='')}"

    @property
    def _access_advice(self) -> str:
        return f"In Search Console, add {self._credentials.service_account_email} to the property as a full user."

    def _call(self, method: str, url: str, body: bytes | None = None) -> dict[str, Any]:
        reply = send(
            AuxiliaryRequest(url, method, {"Authorization": f"Bearer {self._token()}"}, body), self._connection
        )
        try:
            parsed = json.loads(reply.body or b"{}")
        except ValueError:
            parsed = None
        if 200 <= reply.status < 300 and isinstance(parsed, dict):
            return parsed
        error = parsed.get("error") if isinstance(parsed, dict) else None
        message = str(error.get("message")) if isinstance(error, dict) else "not a response of the Search Console API"
        advice = f" {self._access_advice}" if reply.status == 403 and "permission" in message else ""
        raise JobError(f"Google returned {reply.status}: {message[:500].rstrip('.')}.{advice}")

    def _token(self) -> str:
        from google.auth.exceptions import GoogleAuthError

        def transport(url: str, method: str, headers: Mapping[str, str], body: bytes, **_: Any) -> SimpleNamespace:
            reply = send(AuxiliaryRequest(url, method, headers, body), self._connection)
            return SimpleNamespace(status=reply.status, data=reply.body)

        if not self._credentials.token:
            try:
                self._credentials.refresh(transport)
            except (GoogleAuthError, TypeError, ValueError) as error:  # the last two for a page in place of JSON
                raise JobError(f"Google gave no token for the key: {str(error.args[0])[:500]}") from None
        return str(self._credentials.token)


def _service_account(key_file: Path) -> Any:
    """From this file alone: default credentials would be looked for in other places, and on the network."""
    try:
        from google.oauth2.service_account import Credentials
    except ImportError:
        raise JobError("Search Console needs google-auth. In the checkout: pip install '.[google]'") from None
    if "PRIVATE KEY" in str(key_file):  # else the error about a missing file would print it
        raise JobError("Bad value for `credentials`: it is the key itself. Give the name of a file that holds it.")
    text = read_text(key_file, "credentials")
    try:
        key = json.loads(text)
        if key["type"] == "service_account":
            return Credentials.from_service_account_info(key, scopes=[OAUTH_SCOPE])  # type: ignore[no-untyped-call]
    except (ValueError, TypeError, KeyError):
        pass  # its message may quote the key
    raise JobError(f"The `credentials` file {key_file} is not a service account's JSON key.")
