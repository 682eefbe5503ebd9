import pytest

from sitemapcrawl.web.ip_addresses import refused_address, zone_of


@pytest.mark.parametrize(
    ("zone", "addresses"),
    [
        ("loopback", "127.9.9.9 0.0.0.0 ::1 :: ::ffff:127.0.0.1 2002:7f00:1::"),
        ("link-local", "169.254.1.1 fe80::1%eth0 64:ff9b::a9fe:101"),
        ("private", "10.0.0.1 172.31.0.1 192.168.0.1 100.64.0.1 224.0.0.1 fd00::1 ::ffff:10.0.0.1"),
        ("public", "172.32.0.1 2600::1 64:ff9b::ac20:1"),
    ],
)
def test_zones(zone, addresses):
    assert {zone_of(address) for address in addresses.split()} == {zone}


def test_a_site_may_lead_only_to_public_addresses_and_its_own_kind():
    assert refused_address(["172.32.0.1", "10.0.0.1"], {"public"}) == "10.0.0.1"
    assert refused_address(["172.32.0.1", "10.0.0.1"], {"private"}) is None
    assert refused_address(["169.254.1.1"], {"private", "loopback"}) == "169.254.1.1"
