"""A database that is damaged or gone is noticed, kept, and replaced by the latest good snapshot."""

import os
import re
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from tests.installation import ROOT, Installation

PAGE = 4096
NAMES = "return list(Player.objects.values_list('name', flat=True))"


@pytest.fixture(scope="module")
def folder_with_snapshots(migrated_folder, tmp_path_factory):
    """The clock was set back between the first two snapshots, and the third is damaged."""
    club = Installation(shutil.copytree(migrated_folder, tmp_path_factory.mktemp("snapshots") / "club"))
    club.python("""
        from django.db import connection
        from atara_site.backups import snapshots
        for name, hour in (("Ana", 19), ("Bea", 18), ("Cris", 20)):
            club.player(name)
            path = snapshots.take(snapshots.EVENT)
            path = path.rename(path.with_name(f"2026-03-14-{hour}0000Z-event.sqlite3"))
        connection.close()
    """)
    zero_the_players(club.folder / "backups" / "2026-03-14-200000Z-event.sqlite3")
    return club.folder


@pytest.fixture
def club(folder_with_snapshots, tmp_path):
    with Installation(shutil.copytree(folder_with_snapshots, tmp_path / "club"), TZ="UTC") as installation:
        installation.file = installation.folder / "club.sqlite3"
        yield installation


def overwrite(path, start, content):
    with path.open("rb+") as file:
        file.seek(start)
        file.write(content)


def zero_the_players(path):
    with closing(sqlite3.connect(path)) as database:
        [page] = database.execute("SELECT rootpage FROM sqlite_master WHERE name = 'games_player'").fetchone()
    overwrite(path, (page - 1) * PAGE, bytes(PAGE))


DAMAGE = {
    "empty": lambda path: path.write_bytes(b""),
    "header": lambda path: overwrite(path, 0, b"x" * 100),
    "one page": zero_the_players,
    "cut short": lambda path: os.truncate(path, 10 * PAGE),
}


@pytest.mark.parametrize("kind", DAMAGE)
def test_the_site_does_not_start_and_the_command_that_it_gives_brings_the_club_back(club, kind):
    DAMAGE[kind](club.file)
    damaged = club.file.read_bytes()
    done = club.atara("serve", "--port", "0")
    assert done.returncode == 1
    assert str(club.file) in done.stderr
    assert "snapshot is from 2026-03-14 18:00 UTC" in done.stderr

    restored = club.atara("restore", re.search(r'atara restore "(.+)"', done.stderr)[1])
    [kept] = club.folder.glob("damaged-*/club.sqlite3")
    assert str(kept.parent) in restored.stdout
    assert kept.read_bytes() == damaged
    assert club.python(NAMES) == ["Ana", "Bea"]


def test_a_bad_backup_leaves_the_damaged_file_where_it_is(club):
    shutil.rmtree(club.folder / "backups")
    DAMAGE["header"](club.file)
    assert "no good snapshot" in club.atara("token", "marta").stderr
    assert "is not a backup" in club.atara("restore", __file__).stderr
    assert (club.file.exists(), list(club.folder.glob("damaged-*"))) == (True, [])


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
@pytest.mark.parametrize(("answer", "restores"), [("sí", True), ("", False)])
def test_somebody_at_a_terminal_is_asked(club, answer, restores):
    club.file.unlink()
    keyboard, terminal = os.openpty()
    os.write(keyboard, f"{answer}\n".encode())
    command = [sys.executable, "manage.py", "migrate", "-v0"]
    done = subprocess.run(command, env=club.env, cwd=ROOT, stdin=terminal, stdout=terminal, timeout=120)
    os.close(keyboard)
    os.close(terminal)
    assert (done.returncode == 0, club.file.exists()) == (restores, restores)


def test_damage_met_while_serving_is_named(club):
    zero_the_players(club.file)
    page, health = club.python("""
        from django.test import Client
        client = Client(raise_request_exception=False, SERVER_NAME="localhost")
        return [(answer.status_code, answer.text) for answer in map(client.get, ["/players/", "/healthz"])]
    """)
    assert (page[0], "The database is damaged" in page[1]) == (503, True)
    assert health == [503, "database-damaged\n"]
