"""What the laptop does by itself: backups to a folder, and staying awake."""

import json
import shutil
from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.utils import timezone

from atara_site.backups import portable
from atara_site.laptop import preferences
from atara_site.laptop.computer import Laptop
from atara_site.laptop.phones import Phones
from atara_site.laptop.sleep import SleepGuard, event_is_on
from games.models import HistoryLine
from tests import club

pytestmark = pytest.mark.django_db
PAGE = "/admin/laptop/"


@pytest.fixture
def laptop(settings, tmp_path, monkeypatch):
    settings.DATA_DIR = tmp_path
    monkeypatch.setattr(Laptop, "current", Laptop(Phones(SimpleNamespace(effective_port=8000)), was_opened=True))
    return Laptop.current


@pytest.fixture
def stick(tmp_path):
    (tmp_path / "memoria USB").mkdir()
    return tmp_path / "memoria USB"


@pytest.fixture
def wait(monkeypatch):
    def wait(**span):
        later = timezone.now() + timedelta(**span)
        monkeypatch.setattr(timezone, "now", lambda: later)

    return wait


def holds(backup, name):
    return name in json.dumps(list(portable.read(backup)))


@pytest.mark.slow
def test_backups_follow_changes_and_the_admin_says_when(laptop, stick, organiser_client, wait):
    assert "No backups leave this laptop" in organiser_client.get("/admin/").text
    organiser_client.post(PAGE, {"folder": f'"{stick}"'})
    [first] = stick.iterdir()
    assert "Last backup: " in organiser_client.get("/admin/").text

    club.player("Nuria")
    laptop.backups.make_if_due()
    assert list(stick.iterdir()) == [first]
    wait(minutes=10)
    laptop.backups.make_if_due()
    assert holds(latest := max(stick.iterdir()), "Nuria")
    wait(days=3)
    laptop.backups.make_if_due()
    assert max(stick.iterdir()) == latest

    organiser_client.post(PAGE, {"off": ""})
    club.player("Olga")
    laptop.backups.make_if_due()
    assert max(stick.iterdir()) == latest


@pytest.mark.slow
def test_the_last_of_each_of_14_days_is_kept_and_nobody_else_s_file_is_touched(laptop, stick, wait):
    (older := stick / "club-2020-01-01-120000.atara").write_bytes(b"another laptop's")
    laptop.backups.choose(str(stick))
    for number in range(32):
        wait(hours=12)
        club.player(f"Socio {number}")
        laptop.backups.make_if_due()
    first, *own = sorted(stick.iterdir())
    assert (first, len(own), len({path.name[:15] for path in own})) == (older, 14, 14)
    assert holds(own[-1], "Socio 31")


def test_a_stick_that_is_pulled_out_is_reported_and_caught_up(laptop, stick, organiser_client, wait):
    laptop.backups.choose(str(stick))
    shutil.rmtree(stick)
    club.player("Nuria")
    wait(minutes=10)
    laptop.backups.make_if_due()
    assert "Plug its drive in" in organiser_client.get("/admin/").text
    stick.mkdir()
    laptop.backups.make_if_due()
    assert holds(*stick.iterdir(), "Nuria")
    assert "Plug its drive in" not in organiser_client.get("/admin/").text


@pytest.mark.parametrize(
    ("typed", "refusal"), [("copias", "whole address"), ("{stick}/none", "(there is no such file or folder)")]
)
def test_a_folder_that_will_not_do_is_refused_and_the_last_one_stays(laptop, stick, organiser_client, typed, refusal):
    laptop.backups.choose(str(stick))
    page = organiser_client.post(PAGE, {"folder": typed.format(stick=stick)}).text
    assert (refusal in page, f'value="{typed.format(stick=stick)}"' in page) == (True, True)
    assert laptop.backups.folder == str(stick)


def test_a_scorer_has_no_say_over_the_laptop(laptop, scorer_client):
    for path in ("", "phones/", "log/", "stop/"):
        assert {scorer_client.get(PAGE + path).status_code, scorer_client.post(PAGE + path).status_code} == {403}
    assert PAGE not in scorer_client.get("/admin/").text


@pytest.mark.parametrize("stored", [b"", b"[1]", b"\xff", b'{"port": "x", "other": 1}'])
def test_damaged_preferences_take_their_defaults(laptop, tmp_path, stored):
    (tmp_path / "laptop.json").write_bytes(stored)
    assert preferences.read() == preferences.Preferences()


def test_an_event_is_on_shortly_before_it_starts_and_until_it_goes_quiet():
    field = club.players(4)
    club.tournament(field, started=False, starts_at=timezone.now() + timedelta(days=1))
    assert not event_is_on()
    soon = club.tournament(field, started=False, starts_at=timezone.now() + timedelta(minutes=30))
    assert event_is_on()
    soon.delete()
    club.tournament(field)
    assert event_is_on()
    HistoryLine.objects.update(created_at=timezone.now() - timedelta(hours=4))
    assert not event_is_on()


def test_the_system_is_asked_only_while_an_event_is_on(monkeypatch):
    monkeypatch.setenv("WAKEPY_FAKE_SUCCESS", "yes")
    guard, event = SleepGuard(), club.tournament(2)
    guard.follow_events()
    assert guard.granted is True
    club.play_through(event)
    guard.follow_events()
    assert guard.granted is None
