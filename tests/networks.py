"""A hall's networks, made up inside a network namespace that reaches nothing else."""

import http.client
import subprocess

OWN_NETWORK = ["unshare", "--net", "--map-root-user"]
WIFI, CABLE, PHONE = "192.168.1.9", "10.0.0.7", "192.168.1.50"


def ip(command):
    subprocess.run(["ip", *command.split()], check=True)


def lay_out():
    links = subprocess.run(["ip", "-brief", "link", "show", "up"], capture_output=True, check=True).stdout
    assert not links, f"Run this under: {' '.join(OWN_NETWORK)}"
    ip("link add wlan0 type veth peer name eth0")
    for name in ("lo", "wlan0", "eth0"):
        ip(f"link set {name} up")
    ip(f"address add {WIFI}/24 dev wlan0")
    ip(f"address add {CABLE}/24 dev eth0")
    # Requests can come from it, though it is no adapter's.
    ip(f"route add local {PHONE} dev lo")


def phone(address, port):
    return http.client.HTTPConnection(address, port, timeout=30, source_address=(PHONE, 0))


def status(connection, path="/", **headers):
    """None if nothing answers."""
    try:
        connection.request("GET", path, headers=headers)
        with connection.getresponse() as response:
            response.read()
            return response.status
    except OSError:
        return None
