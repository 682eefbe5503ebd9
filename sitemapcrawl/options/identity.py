"""What the user has us tell the site, and no one else."""

from w3lib.http import basic_auth_header

from sitemapcrawl.options import Options


def users_headers(options: Options, crawled_origin: str) -> dict[str, str]:
    headers = {"User-Agent": options.user_agent} if options.user_agent else {}
    # A site that moves from https to its http twin would have the secrets sent in the clear.
    if crawled_origin.startswith("https:") or options.url.startswith("http:"):
        headers |= options.headers or {}
        if options.auth:
            user, _, password = options.auth.partition(":")
            headers["Authorization"] = basic_auth_header(user, password, "utf-8").decode()
    return headers
