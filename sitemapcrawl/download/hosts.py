"""Resolving host names, so that a site cannot steer the crawler into a private network."""

import asyncio
import socket
import time
from collections.abc import Awaitable, Callable, Collection

from sitemapcrawl.download.reply import DownloadError
from sitemapcrawl.outcomes import Outcome
from sitemapcrawl.web.ip_addresses import PUBLIC, refused_address, zone_of

RESOLVE_AGAIN_AFTER = 600.0
MAX_HOSTS = 1_000

LookUp = Callable[[str], Awaitable[list[str]]]


async def look_up(host: str) -> list[str]:
    found = await asyncio.get_running_loop().getaddrinfo(host, None, type=socket.SOCK_STREAM)
    return list(dict.fromkeys(str(info[4][0]) for info in found))


class HostGuard:
    """The user's own hosts may be anywhere. Any other must be public, or in the same zone as the site."""

    def __init__(self, site_host: str, users_hosts: Collection[str] = (), resolver: LookUp = look_up) -> None:
        self._site_host = site_host
        self._users_hosts = {site_host, *users_hosts}
        self._resolver = resolver
        self._first_zones: dict[str, set[str]] = {}
        self._checked: dict[str, tuple[float, list[str]]] = {}  # by host: expiry and IP addresses

    async def ip_addresses(self, host: str) -> list[str]:
        """Where the host may be connected to. Raises DownloadError, or OSError if it has no IP address."""
        expiry, addresses = self._checked.get(host, (0.0, []))
        if expiry < time.monotonic():
            addresses = await self._check(host)
            if len(self._checked) >= MAX_HOSTS:
                self._checked.clear()
            self._checked[host] = time.monotonic() + RESOLVE_AGAIN_AFTER, addresses
        return addresses

    async def _check(self, host: str) -> list[str]:
        addresses = await self._resolver(host)
        if host in self._users_hosts:
            # The first lookup decides, so that the host's name server cannot turn it inward later.
            zones = self._first_zones.setdefault(host, set(map(zone_of, addresses)))
        else:
            zones = await self._site_zones()
        if refused := refused_address(addresses, zones):
            detail = f"{host} is at {refused}, a {zone_of(refused)} address"
            raise DownloadError(Outcome.PRIVATE_ADDRESS, detail, is_final=True)
        return addresses

    async def _site_zones(self) -> set[str]:
        if self._site_host not in self._first_zones:
            try:
                await self._check(self._site_host)
            except OSError:  # only a proxy knows it
                return {PUBLIC}
        return self._first_zones[self._site_host]
