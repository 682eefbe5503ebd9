"""Which network addresses a site may steer the crawler to."""

from collections.abc import Collection
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

PUBLIC = "public"
_NAT64 = ip_network("64:ff9b::/96")


def zone_of(text: str) -> str:
    address = ip_address(text.partition("%")[0])
    if isinstance(address, IPv6Address):
        translated = IPv4Address(address.packed[-4:]) if address in _NAT64 else None
        address = address.ipv4_mapped or address.sixtofour or translated or address
    if address.is_loopback or address.is_unspecified:
        return "loopback"
    if address.is_link_local:
        return "link-local"
    return PUBLIC if address.is_global and not address.is_multicast else "private"


def refused_address(addresses: Collection[str], site_zones: Collection[str]) -> str | None:
    """The first address that is neither public nor of the kind that the site itself has."""
    return next((address for address in addresses if zone_of(address) not in (PUBLIC, *site_zones)), None)
