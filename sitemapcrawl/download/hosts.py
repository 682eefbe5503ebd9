"""Resolving host names, so that a site cannot steer the crawler into a private network."""

import asyncio
import socket
from collections.abc import Awaitable, Callable, Collection

from sitemapcrawl.web.addresses import PUBLIC, refused_address, zone_of

LookUp = Callable[[str], Awaitable[list[str]]]


class RefusedAddress(Exception):
    pass


async def look_up(host: str) -> list[str]:
    found = await asyncio.get_running_loop().getaddrinfo(host, None, type=socket.SOCK_STREAM)
    # IPv4 first: many machines resolve IPv6 and cannot route it.
    return sorted(dict.fromkeys(str(info[4][0]) for info in found), key=lambda address: ":" in address)


class HostGuard:
    """The user's own hosts may be anywhere. Any other must be public, or where the site itself is."""

    def __init__(self, site_host: str, users_hosts: Collection[str] = (), resolver: LookUp = look_up) -> None:
        self._site_host = site_host
        self._users_hosts = {site_host, *users_hosts}
        self._resolver = resolver
        self._first_zones: dict[str, set[str]] = {}

    async def addresses(self, host: str) -> list[str]:
        """Where the host may be connected to. Raises RefusedAddress, or OSError if it has no address."""
        addresses = await self._resolver(host)
        if host in self._users_hosts:
            # Judged by its first answer, so that its name server cannot turn it inward later.
            zones = self._first_zones.setdefault(host, set(map(zone_of, addresses)))
        else:
            zones = await self._site_zones()
        if refused := refused_address(addresses, zones):
            raise RefusedAddress(f"{host} is at {refused}, a {zone_of(refused)} address")
        return addresses

    async def _site_zones(self) -> set[str]:
        if self._site_host not in self._first_zones:
            try:
                await self.addresses(self._site_host)
            except OSError:  # only a proxy knows it
                return {PUBLIC}
        return self._first_zones[self._site_host]
