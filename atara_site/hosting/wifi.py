"""This computer's address on the hall's network, read from its adapters: the hall may have no internet."""

from collections.abc import Iterable
from ipaddress import IPv4Address

import ifaddr

_WIRELESS = ("wl", "wi-fi", "wifi", "wireless", "en0")
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "virtual", "tun", "tap", "wg", "tailscale", "vpn")


def addresses() -> list[str]:
    adapters = ifaddr.get_adapters()
    return likeliest_first((each.nice_name, ip.ip) for each in adapters for ip in each.ips if isinstance(ip.ip, str))


def likeliest_first(found: Iterable[tuple[str, str]]) -> list[str]:
    """Takes (adapter, address) pairs, and leaves out those that no phone could reach."""

    def doubt(pair: tuple[str, str]) -> tuple[bool, ...]:
        adapter, address = pair[0].lower(), IPv4Address(pair[1])
        virtual = any(word in adapter for word in _VIRTUAL)
        return address.is_link_local, virtual, not address.is_private, not any(word in adapter for word in _WIRELESS)

    return [address for _adapter, address in sorted(found, key=doubt) if not IPv4Address(address).is_loopback]
