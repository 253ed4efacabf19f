"""Tries the installer under Wine, from installing to uninstalling, on a network of its own: make wine"""

import re
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from datetime import UTC, datetime, timedelta
from pathlib import Path

from installer import build
from tests import networks
from tests.installation import PASSWORD, ROOT
from tests.networks import WIFI, phone, status
from tests.programs import eventually
from tests.services import events
from tests.volunteer import Volunteer
from tests.windows.wine import Wine

FOLDER = r"C:\Mis programas\Átara Club"
PYTHON = rf"{FOLDER}\runtime\python.exe"
SHORTCUT, STOP, FORGOTTEN = "Átara Club", "Cerrar Átara Club", "Contraseña olvidada"
RECORD = (ROOT / "tests/cases/records/connection.agn").read_text("utf-8").partition("\n\n")[2]
# Wine 8 lacks CopyFile2, with which the fixtures would copy their folders.
PYTEST = "import _winapi, pytest, sys; del _winapi.CopyFile2; sys.exit(pytest.main())"
TEST_TOOLS = ("pytest", "pytest-django", "requests", "hypothesis")
# Those that touch files, processes, time zones and the console, but for slow ones that a step below repeats.
TESTS = """
    tests/windows/test_windows.py
    tests/atara_site/test_backups.py::test_a_restored_club_is_the_same_club_and_reuses_no_id
    tests/atara_site/test_backups.py::test_the_backup_of_every_release_still_opens
    tests/atara_site/test_backups.py::test_backup_never_overwrites_another_kind_of_file
    tests/atara_site/test_backups.py::test_pruning_keeps_the_latest_one_a_day_and_what_is_not_ours
    tests/atara_site/test_requests.py
    tests/atara_site/laptop/test_chores.py
    tests/games/test_validate.py
"""


class Trial:
    def __init__(self, wine):
        self.wine = wine
        self.program = wine.drive / "Mis programas/Átara Club"
        self.data = wine.home / "AppData/Local/atara-club"
        self.stick = wine.drive / "Memoria USB"

    def atara(self, *arguments, **options):
        return self.wine.run(PYTHON, "-I", "-m", "atara_site", *arguments, **options)

    def reopen(self):
        cookies = self.club.browser.cookies
        self.club = Volunteer(self.wine.click(SHORTCUT))
        self.club.browser.cookies.set("sessionid", cookies["sessionid"], domain="127.0.0.1")

    def install_silently(self):
        # NSIS wants its folder without quotes, which Wine would put round an argument with a space.
        self.wine.run(build.INSTALLER, "/S", *f"/D={FOLDER}".split())
        assert sorted(path.stem for path in self.wine.shortcuts()) == [STOP, FORGOTTEN, SHORTCUT, SHORTCUT]
        assert any(self.program.glob("licences/python-3*/*"))
        assert build.VERSION in self.wine.run("cmd", "/c", "atara", "--version", cwd=self.program)

    def start_beside_another_program_and_set_up(self):
        with socket.create_server(("127.0.0.1", 8000)):
            self.club = Volunteer(link := self.wine.click(SHORTCUT)).set_up()
        assert self.club.url == "http://127.0.0.1:8001"
        assert self.wine.click(SHORTCUT) == link
        logged = datetime.fromisoformat((self.data / "atara.log").read_text("utf-8")[:19]).replace(tzinfo=UTC)
        assert abs(datetime.now(UTC) - logged) < timedelta(minutes=20)

    def let_in_more_connections_than_select_can_watch(self):
        assert status(phone(WIFI, 8001)) is None
        assert f"http://{WIFI}:8001/" in self.club.submit("/admin/laptop/phones/", address="any")
        connections = [phone(WIFI, 8001) for _ in range(700)]
        assert {status(each, "/static/atara/base/icon.svg") for each in connections} == {200}
        assert "1 phone has got through" in self.club.visit("/admin/laptop/")

    def run_an_event_with_a_record_and_ratings(self):
        route = events.start(self.club, 4, rounds=2)
        match = eventually(lambda: events.ready(self.club, route))[0]
        self.club.api("POST", f"matches/{match}/games/", {"record": RECORD})
        eventually(lambda: "being kept awake" in self.club.visit("/admin/laptop/"))
        events.play_through(self.club, route)
        eventually(lambda: [row["matches"] for row in self.club.api("GET", "ratings/")["results"]] == [2] * 4)
        self.game = f"/matches/{match}/games/1.agn"
        self.ratings = self.club.visit("/ratings.csv")

    def assert_same_club(self):
        assert self.club.visit("/ratings.csv") == self.ratings
        assert "a14-b14" in self.club.visit(self.game)

    def kill_and_start_again(self):
        self.wine.cut_power()
        self.wine.boot()
        self.reopen()
        assert self.club.url == "http://127.0.0.1:8001"
        self.assert_same_club()
        eventually(lambda: status(phone(WIFI, 8001)) == 200)

    def back_up(self):
        self.stick.mkdir(0o500)
        assert "cannot be written there" in self.club.submit("/admin/laptop/", folder=r"C:\Memoria USB")
        self.stick.chmod(0o700)
        assert "Last backup" in self.club.submit("/admin/laptop/", folder=r"C:\Memoria USB")

    def upgrade_while_it_runs(self):
        (stale := self.program / "runtime/Lib/site-packages/games/migrations/0002_dropped.py").touch()
        self.install_silently()
        assert not stale.exists()
        self.reopen()
        self.assert_same_club()

    def set_a_forgotten_password(self):
        forgetful = Volunteer(self.wine.click(FORGOTTEN))
        assert "signed in" in forgetful.submit(username="marta", password=PASSWORD[::-1], password_again=PASSWORD[::-1])

    def stop_and_recover_from_damage_through_message_boxes(self):
        eventually(lambda: any(self.data.glob("backups/*.sqlite3")), 90)
        self.wine.open(STOP)
        self.wine.press_enter_in("tara Club")
        assert not (self.data / "serving.link").exists()
        (self.data / "club.sqlite3").write_bytes(b"not a database" * 1000)
        self.wine.open(SHORTCUT)
        self.wine.press_enter_in("tara Club")
        assert Volunteer(self.wine.click(SHORTCUT)).api("GET", "players/")["count"] == 4
        self.atara("open", "--stop")

    def restore_a_snapshot_from_a_network_share(self):
        (share := self.wine.folder / "prefix/dosdevices/unc/nas/share").mkdir(parents=True)
        shutil.copy(max(self.data.glob("backups/*.sqlite3")), share / "club.sqlite3")
        assert "Jugadores: 4" in self.atara("restore", r"\\nas\share\club.sqlite3", ATARA_DATA_DIR=r"C:\Otro")

    def restore_from_the_set_up_page(self):
        assert "Traceback" not in (log := (self.data / "atara.log").read_text("utf-8")), log
        shutil.rmtree(self.data)
        self.club = Volunteer(self.wine.click(SHORTCUT))
        assert "Players: 4" in self.club.restore("club.atara", max(self.stick.iterdir()).read_bytes())
        self.assert_same_club()

    def run_the_tests(self):
        tools = "Z:" + str(self.wine.folder / "tools")
        options = ["-q", "--tb=short", "-p", "no:cacheprovider", *TESTS.split()]
        output = self.wine.run(PYTHON, "-c", PYTEST, *options, cwd=ROOT, seconds=3000, PYTHONPATH=tools)
        print(*re.findall(r"\d+ passed.*", output))

    def uninstall_while_it_runs(self):
        self.wine.run(self.program / "uninstall.exe", "/S")
        eventually(lambda: not self.program.exists(), 120)
        assert not any(self.wine.shortcuts())
        assert "Peña Átara".encode() in (self.data / "club.sqlite3").read_bytes()

    STEPS = (
        install_silently,
        start_beside_another_program_and_set_up,
        let_in_more_connections_than_select_can_watch,
        run_an_event_with_a_record_and_ratings,
        kill_and_start_again,
        back_up,
        upgrade_while_it_runs,
        set_a_forgotten_password,
        stop_and_recover_from_damage_through_message_boxes,
        restore_a_snapshot_from_a_network_share,
        restore_from_the_set_up_page,
        run_the_tests,
        uninstall_while_it_runs,
    )


def try_it(folder):
    networks.lay_out()
    began = time.monotonic()
    with Wine(folder).switched_on() as wine:
        trial = Trial(wine)
        for step in Trial.STEPS:
            print(f"{time.monotonic() - began:4.0f} s  {step.__name__.replace('_', ' ')}", flush=True)
            try:
                step(trial)
            except Exception:
                print(*(log.read_text("utf-8") for log in trial.data.glob("atara.log")))
                raise
    print(f"{time.monotonic() - began:4.0f} s  All passed.")


if __name__ == "__main__":
    if sys.argv[1:]:
        try_it(Path(sys.argv[1]))
    else:
        with tempfile.TemporaryDirectory() as scratch:
            build.install_for_windows(Path(scratch, "tools"), *TEST_TOOLS)
            sys.exit(subprocess.call([*networks.OWN_NETWORK, sys.executable, "-m", __spec__.name, scratch]))
