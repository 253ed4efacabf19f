"""This computer's addresses on the hall's networks, read from its adapters: the hall may have no internet."""

import sys
from collections.abc import Iterable
from ipaddress import IPv4Address
from typing import NamedTuple

import ifaddr

from atara_site.hosting import ports

_WIRELESS = ("wl", "wi-fi", "wifi", "wireless", "802.11", "en0")
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "virtual", "tun", "tap", "wg", "tailscale", "vpn")
# Where Windows and NetworkManager put a hotspot of the laptop's own.
_HOTSPOTS = ("192.168.137.1", "10.42.0.1")


class Network(NamedTuple):
    # As the system's settings show it: "Wi-Fi", "wlan0".
    name: str
    address: str
    # On Windows, the driver's description of the adapter.
    driver: str = ""

    @property
    def is_hotspot(self) -> bool:
        return self.address in _HOTSPOTS


def networks() -> list[Network]:
    return likeliest_first(
        Network(ip.nice_name, ip.ip, adapter.nice_name)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and _is_connected(ip.ip)
    )


def likeliest_first(found: Iterable[Network]) -> list[Network]:
    """Leaves out those that no phone could reach. Nobody turns a hotspot on but for phones to join it."""

    def doubt(network: Network) -> tuple[bool, ...]:
        words, address = f"{network.name} {network.driver}".lower(), IPv4Address(network.address)
        virtual, wireless = (any(word in words for word in kind) for kind in (_VIRTUAL, _WIRELESS))
        return not network.is_hotspot, address.is_link_local, virtual, not address.is_private, not wireless

    return [network for network in sorted(found, key=doubt) if not IPv4Address(network.address).is_loopback]


def _is_connected(address: str) -> bool:
    """Windows goes on listing the address of an adapter that is not connected, but lets nothing bind it."""
    try:
        if sys.platform == "win32":
            ports.bind(address, 0).close()
    except OSError:
        return False
    return True
