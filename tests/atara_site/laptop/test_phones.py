"""The switch that lets phones in. The test starts this file again, on a network of its own."""

import subprocess
import sys
from pathlib import Path

import pytest

from atara_site.hosting.wifi import Network, likeliest_first
from tests import networks
from tests.installation import ROOT, Installation
from tests.networks import CABLE, WIFI, ip, phone, status
from tests.programs import eventually, need
from tests.volunteer import click

SWITCH, PAGE = "/admin/laptop/phones/", "/admin/laptop/"


def an_evening(club):
    port = 8000
    organiser = click(club).set_up()
    assert [status(phone(address, port)) for address in (WIFI, CABLE)] == [None, None]

    page = organiser.submit(SWITCH, address="any")
    assert f"http://{WIFI}:{port}/ No phone has got through yet" in page
    assert [status(phone(address, port)) for address in (WIFI, CABLE)] == [200, None]
    assert "1 phone has got through" in organiser.visit(PAGE)
    assert organiser.api("POST", "players/", {"name": "Ana"})["url"].startswith(f"http://{WIFI}:{port}/")

    secret = organiser.browser.cookies["launcher"]
    assert status(phone(WIFI, port), f"/admin/launcher/{secret}/") == 404
    assert status(phone(WIFI, port), "/admin/forgotten-password/", Cookie=f"launcher={secret}") == 403

    ip(f"address del {WIFI}/24 dev wlan0")
    ip("address add 192.168.7.7/24 dev wlan0")
    eventually(lambda: "has left the network" in organiser.visit("/admin/"))
    assert status(phone("192.168.7.7", port)) is None
    assert "not on that network" in organiser.submit(SWITCH, address=WIFI)
    ip(f"address add {WIFI}/24 dev wlan0")
    eventually(lambda: status(phone(WIFI, port)) == 200)

    assert f"http://{CABLE}:{port}/ No phone" in organiser.submit(SWITCH, address=CABLE)
    club.programs[-1].kill()
    click(club)
    eventually(lambda: status(phone(CABLE, port)) == 200)
    assert status(phone(WIFI, port)) is None

    assert status(connected := phone(CABLE, port)) == 200
    organiser.submit(SWITCH, address="off")
    assert (status(connected), status(phone(CABLE, port))) == (None, None)

    organiser.submit(SWITCH, address=CABLE)
    club.programs[-1].kill()
    club.port = port
    club.serve()
    assert "Only this computer can open the site" in organiser.visit(PAGE)
    assert status(phone(CABLE, port)) is None
    club.server.kill()
    club.serve("--hall")
    assert [status(phone(address, port)) for address in (WIFI, CABLE)] == [200, 200]
    assert f"http://{CABLE}:{port}/" in organiser.submit(SWITCH, address=CABLE)


def test_an_evening_with_the_switch(installation):
    need("ip")
    if subprocess.run([need("unshare"), *networks.OWN_NETWORK[1:], "true"]).returncode:
        pytest.skip("this user may not make a network namespace")
    command = [*networks.OWN_NETWORK, sys.executable, "-m", "tests.atara_site.laptop.test_phones", installation.folder]
    assert subprocess.run(command, cwd=ROOT).returncode == 0


def test_the_wifi_comes_before_other_adapters():
    found = [("lo", "127.0.0.1"), ("docker0", "172.17.0.1"), ("eth1", "169.254.3.3"), ("eth0", "10.0.0.7")]
    ranked = likeliest_first(Network(*each) for each in [*found, ("wlp3s0", "192.168.1.9")])
    assert [network.name for network in ranked] == ["wlp3s0", "eth0", "docker0", "eth1"]


def test_on_windows_the_hotspot_comes_first_and_the_wifi_is_known_by_its_name():
    ranked = [
        Network("Conexión de área local* 10", "192.168.137.1", "Microsoft Wi-Fi Direct Virtual Adapter #2"),
        Network("Wi-Fi", "192.168.1.9", "Intel(R) Centrino(R) Advanced-N 6235"),
        Network("Ethernet", "10.0.0.7", "Realtek PCIe GbE Family Controller"),
        Network("Ethernet 2", "192.168.56.1", "VirtualBox Host-Only Ethernet Adapter"),
    ]
    assert likeliest_first(reversed(ranked)) == ranked


if __name__ == "__main__":
    networks.lay_out()
    with Installation(Path(sys.argv[1])) as installation:
        an_evening(installation)
        assert not any("Traceback" in program.output for program in installation.programs)
