"""The resolver is a table, and nothing is sent."""

import asyncio

import pytest

from sitemapcrawl.download.hosts import HostGuard
from sitemapcrawl.download.reply import DownloadError

PUBLIC = "93.184.216.34"


def guard_over(table, *users_hosts):
    async def resolver(host):
        if host not in table:
            raise OSError("no such host")
        return table[host]

    guard = HostGuard("site.test", users_hosts, resolver)
    return lambda host: asyncio.run(guard.ip_addresses(host))


@pytest.mark.parametrize("inward", ["127.0.0.1", "0.0.0.0", "10.0.0.1", "169.254.0.9", "::1", "::ffff:10.0.0.1"])
def test_a_public_site_cannot_steer_inward(inward):
    addresses = guard_over({"site.test": [PUBLIC], "cdn.test": [PUBLIC], "inner.test": [PUBLIC, inward]})
    assert addresses("cdn.test") == [PUBLIC]
    with pytest.raises(DownloadError, match=inward):
        addresses("inner.test")


def test_a_private_site_reaches_only_its_own_zone():
    addresses = guard_over({"site.test": ["10.0.0.1"], "files.test": ["10.0.0.2"], "local.test": ["127.0.0.1"]})
    assert addresses("files.test") == ["10.0.0.2"]
    with pytest.raises(DownloadError, match="loopback"):
        addresses("local.test")


def test_a_site_cannot_turn_its_own_name_inward(monkeypatch):
    monkeypatch.setattr("sitemapcrawl.download.hosts.RESOLVE_AGAIN_AFTER", -1)
    table = {"site.test": [PUBLIC]}
    addresses = guard_over(table)
    addresses("site.test")
    table["site.test"] = ["127.0.0.1"]
    with pytest.raises(DownloadError):
        addresses("site.test")


def test_a_site_that_only_a_proxy_knows_counts_as_public():
    addresses = guard_over({"inner.test": ["10.0.0.1"], "named.test": ["10.0.0.2"]}, "named.test")
    assert addresses("named.test") == ["10.0.0.2"]
    with pytest.raises(DownloadError):
        addresses("inner.test")
