"""Bot challenges: what a firewall sends in place of a page."""

import re

from sitemapcrawl.web.headers import HeaderMap

_BY_HEADER = {
    "cf-mitigated": "Cloudflare",
    "x-amzn-waf-action": "AWS WAF",
    "sg-captcha": "SiteGround",
    "x-vercel-mitigated": "Vercel",
    "x-sucuri-block": "Sucuri",
}
_BY_MARKUP = {
    b"_cf_chl_opt": "Cloudflare",
    b"awsWafCookieDomainList": "AWS WAF",
    b"/.well-known/sgcaptcha/": "SiteGround",
    b"sucuri_cloudproxy_js": "Sucuri",
    b"/_Incapsula_Resource?": "Imperva",
    b"captcha-delivery.com": "DataDome",
    b"px-captcha": "HUMAN",
    b"anubis_challenge": "Anubis",
    b"/.well-known/ddos-guard/": "DDoS-Guard",
    b"bm-verify": "Akamai",
    b"wsidchk": "Imunify360",
}
_MARKUP = re.compile(b"|".join(map(re.escape, _BY_MARKUP)))
MAX_CHALLENGE_BYTES = 200_000


def challenge_in_headers(headers: HeaderMap) -> str | None:
    if _BY_HEADER.keys().isdisjoint(headers):
        return None
    return next(f"{vendor}, {name}: {headers[name][0]}" for name, vendor in _BY_HEADER.items() if name in headers)


def challenge_in_markup(body: bytes) -> str | None:
    """Ask only of an error page, or of one with next to no content: vendors add their scripts to real pages too."""
    found = _MARKUP.search(body, 0, MAX_CHALLENGE_BYTES)
    return _BY_MARKUP[found[0]] if found else None
