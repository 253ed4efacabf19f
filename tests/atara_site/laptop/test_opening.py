"""`atara open`, as the shortcut runs it."""

import os
import re
import shlex
import shutil
import socket
import sys
from pathlib import Path

import pytest

from tests.installation import PASSWORD, ROOT, Installation
from tests.programs import Program, eventually, free_port
from tests.volunteer import Volunteer, click

BACKUP = ROOT / "tests/cases/backups/1.0.0.atara"
NEW_PASSWORD = {"username": "marta", "password": "turning rings", "password_again": "turning rings"}


def test_two_clicks_at_once_start_one_club_and_open_two_tabs(installation, tmp_path):
    tabs, browser = tmp_path / "tabs", tmp_path / "browser.py"
    browser.write_text(f"import sys; print(sys.argv[1], file=open({str(tabs)!r}, 'a'))")
    env = installation.env | {"BROWSER": f"{shlex.join([sys.executable, str(browser)])} %s"}
    command = [sys.executable, "-m", "atara_site", "open", "--port", str(installation.port)]
    installation.programs += (clicks := [Program(command, env=env, cwd=ROOT) for _ in range(2)])
    eventually(lambda: tabs.exists() and len(tabs.read_text().split()) == 2)
    first, second = map(Volunteer, tabs.read_text().split())
    assert "/setup/" in first.page.url
    assert first.page.url == second.page.url
    eventually(lambda: sorted(str(each.process.poll()) for each in clicks) == ["0", "None"])

    assert "Let phones in" in first.set_up().text
    assert "has stopped" in first.submit("/admin/laptop/stop/")
    assert [each.process.wait(20) for each in clicks] == [0, 0]
    assert "Peña Átara".encode() in (installation.folder / "club.sqlite3").read_bytes()


def test_it_opens_a_club_that_serve_started_and_stops_it(site):
    assert click(site).page.url == site.setup_link
    assert site.atara("open", "--stop").returncode == 0
    assert site.server.process.wait(20) == 0


def test_the_port_stays_and_a_taken_one_is_no_obstacle(installation):
    usual = click(installation, "--port", installation.port).set_up()
    installation.programs[-1].kill()
    with socket.create_server(("127.0.0.1", installation.port)):
        displaced = click(installation)
        displaced.browser.cookies.update(usual.browser.cookies)
        assert f"Another program has the usual port, {installation.port}," in displaced.visit("/admin/laptop/")
        installation.programs[-1].kill()
    assert click(installation).url == usual.url == installation.url


def test_only_the_launcher_s_browser_sets_a_forgotten_password(installation):
    organiser = click(installation, "--port", installation.port).set_up()
    stranger = Volunteer(f"{installation.url}/admin/login/")
    assert "Set a forgotten password" not in stranger.text
    stranger.submit("/admin/forgotten-password/", **NEW_PASSWORD)
    assert stranger.page.status_code == 403
    assert Volunteer(f"{installation.url}/admin/launcher/{'0' * 40}/").page.status_code == 404

    assert "Set a forgotten password" in click(installation).text
    forgetful = click(installation, "--password")
    assert "too short" in forgetful.submit(username="marta", password="abc", password_again="abc")
    assert "you are signed in" in forgetful.submit(**NEW_PASSWORD)
    assert "Changed the account of marta" in forgetful.visit("/admin/games/historyline/")
    assert "Signed in as" not in organiser.visit("/admin/")
    assert "Signed in as" not in stranger.submit("/admin/login/", username="marta", password=PASSWORD)
    assert "Signed in as" in stranger.submit(username="marta", password="turning rings", next="/admin/")


def test_the_set_up_page_restores_a_backup(installation):
    volunteer = click(installation, "--port", installation.port)
    # Larger than any other page takes.
    assert "fotos.zip is not a backup" in volunteer.restore("fotos.zip", bytes(33_000_000))
    assert "corta.atara is damaged" in volunteer.restore("corta.atara", BACKUP.read_bytes()[:-20])
    setup = volunteer.page.url
    assert re.search("Restored the club. Players: [1-9]", volunteer.restore("club.atara", BACKUP.read_bytes()))
    assert volunteer.api("GET", "tournaments/")["count"] > 0
    assert Volunteer(setup).page.status_code == 404
    assert "Traceback" not in installation.programs[0].output


def test_the_set_up_page_leads_to_the_demo_which_stops_with_the_club(installation):
    # Making up a whole club is slow, and tested elsewhere.
    Installation(shutil.copytree(installation.folder, installation.folder / "demo")).python("club.player('Ana')")
    (installation.folder / "demo/laptop.json").write_text(f'{{"port": {free_port()}}}')
    volunteer = click(installation, "--port", installation.port)
    try:
        volunteer.submit("/admin/demo/")
        eventually(lambda: volunteer.visit("/admin/demo/") and volunteer.page.headers.get("Refresh") != "1", 300)
        demo = Volunteer(volunteer.page.headers["Refresh"].partition("url=")[2])
        assert "Signed in as demo" in demo.text
        assert (demo.api("GET", "players/")["count"], volunteer.api("GET", "players/")["count"]) == (1, 0)
        assert installation.programs[0].stop() == 0
        assert not (installation.folder / "demo/serving.link").exists()
    finally:
        installation.atara("open", "--stop")


@pytest.mark.parametrize(
    ("obstacle", "advice"),
    [("club", "no puede escribir en su carpeta de datos"), ("club/club.sqlite3", "está dañada")],
)
def test_a_failure_to_start_says_what_to_do_and_names_the_log(tmp_path, obstacle, advice):
    (tmp_path / obstacle).parent.mkdir(parents=True, exist_ok=True)
    (tmp_path / obstacle).write_text("in the way" * 100)
    done = Installation(tmp_path / "club", LANGUAGE="es", TMPDIR=os.fspath(tmp_path)).atara("open", "--no-browser")
    assert (done.returncode, advice in done.stderr, "Traceback" in done.stderr) == (1, True, False)
    assert "Traceback" in Path(re.search("envía este archivo: (.+)", done.stderr)[1]).read_text("utf-8")
