"""What only Windows does. `make wine` runs these."""

import os
import socket
import subprocess
import sys

import pytest
from django.core.management import CommandError

from atara_site.hosting import ports
from games.base.terminal import terminal_language
from tests.installation import ROOT
from tests.programs import free_port

pytestmark = pytest.mark.skipif(sys.platform != "win32", reason="needs Windows")

# Windows tells a program that its console is closing by running CtrlRoutine in a new thread, and then ends it.
CLOSE_THE_WINDOW = """
import ctypes, os, sys, threading, time
from atara_site import cli, environment

def close():
    while not (environment.data_dir() / "serving.link").exists():
        time.sleep(0.1)
    time.sleep(3)
    from games.models import Player
    Player.objects.create(name="Nuria Soler")
    print(sys.getswitchinterval(), flush=True)
    ctypes.windll.kernelbase.CtrlRoutine(2)
    os._exit(1)

threading.Thread(target=close, daemon=True).start()
sys.argv = ["atara", "serve", "--port", "0"]
cli.main()
"""


def test_closing_the_window_leaves_everything_in_the_main_file(installation):
    command = [sys.executable, "-c", CLOSE_THE_WINDOW]
    done = subprocess.run(command, env=installation.env, cwd=ROOT, capture_output=True, timeout=120)
    assert b"Nuria Soler" in (installation.folder / "club.sqlite3").read_bytes(), done.stderr
    assert float(done.stdout.split()[-1]) >= 0.001


@pytest.mark.parametrize(("first", "second"), [("127.0.0.1", "0.0.0.0"), ("0.0.0.0", "127.0.0.1")])
def test_two_sites_never_share_a_port(first, second):
    with ports.claim(first, port := free_port()), pytest.raises(CommandError, match="in use"):
        ports.claim(second, port)


def test_another_program_s_port_on_every_address_is_passed_over():
    with socket.socket() as other:
        other.bind(("0.0.0.0", 0))
        with ports.claim_nearest(other.getsockname()[1]) as ours:
            assert ours.getsockname()[1] != other.getsockname()[1]


@pytest.mark.skipif("WINEPREFIX" not in os.environ, reason="needs the trial's Spanish Windows")
def test_the_language_is_that_of_windows(monkeypatch):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(name, raising=False)
    assert terminal_language() == "es"
