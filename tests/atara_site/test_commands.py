"""The `atara` command, as a user runs it."""

import os
import re
import signal
import socket
import subprocess
import sys
from argparse import SUPPRESS
from functools import partial
from http.client import HTTPConnection

import pytest
from django.core.management import load_command_class

from atara_site.cli import OUR_COMMANDS
from tests.club import RECORDS
from tests.installation import ROOT, Installation
from tests.networks import status
from tests.programs import Program, eventually, free_port
from tests.services import events


def assert_one_line(done, *words):
    assert done.returncode != 0
    [line] = done.stderr.splitlines()
    assert all(word in line for word in words), line


@pytest.mark.parametrize("arguments", [["--help"], ["serve", "--help"], ["validate", RECORDS / "connection.agn"]])
def test_help_and_validate_leave_the_data_folder_alone(tmp_path, arguments):
    assert Installation(tmp_path / "club").atara(*arguments).returncode == 0
    assert not (tmp_path / "club").exists()


def test_help_lists_our_commands_first(tmp_path):
    listed = re.findall(r"^  (\w+)", Installation(tmp_path).atara("--help").stdout, re.MULTILINE)
    assert listed == ["open", "serve", "worker", "validate", "token", "backup", "restore", "publish"]


@pytest.mark.parametrize(("name", "app"), OUR_COMMANDS.items())
def test_every_line_of_a_command_s_help_has_its_spanish(monkeypatch, name, app):
    def lines(language):
        monkeypatch.setenv("LANGUAGE", language)
        parser = load_command_class(app, name).create_parser("atara", name)
        return {parser.description, *(action.help for action in parser._actions[1:])} - {None, SUPPRESS}

    assert not lines("es") & lines("en")


def test_help_is_in_spanish_down_to_its_headings(tmp_path):
    club = Installation(tmp_path, LANGUAGE="ca_ES")
    assert "Abre el club en el navegador" in club.atara().stdout
    assert re.match(r"uso: .*opciones:.*muestra esta ayuda", club.atara("backup", "-h").stdout, re.DOTALL)


def test_a_first_start_speaks_the_language_of_the_terminal(tmp_path):
    with Installation(tmp_path, LANGUAGE="es_ES") as site:
        assert "Pon en marcha tu club con este enlace" in site.serve().output


def test_a_first_start_makes_private_files_and_a_key_that_lasts(new_site):
    assert new_site.get(new_site.setup_link.removeprefix(new_site.url)).status_code == 200
    assert not any(path.stat().st_mode & 0o077 for path in (new_site.folder, *new_site.folder.iterdir()))
    cookies = {"sessionid": new_site.organiser["session"]}

    new_site.server.process.send_signal(signal.SIGINT)
    assert new_site.server.process.wait(20) == 0
    assert cookies["sessionid"].encode() in (new_site.folder / "club.sqlite3").read_bytes()
    new_site.serve()
    assert "Set up your club" not in new_site.output
    assert new_site.get("/admin/", cookies=cookies, allow_redirects=False).status_code == 200
    assert new_site.server.stop() == 0


def test_the_embedded_worker_starts_an_event_whose_time_passed_while_the_site_was_off(installation):
    installation.python("""
        from django.utils import timezone
        club.tournament(4, started=False, starts_at=timezone.now())
    """)
    site = installation.serve()
    eventually(lambda: events.ready(site, "tournaments/1/"))
    assert "WARNING" not in installation.output


def test_healthz_notices_a_dead_worker(installation):
    assert installation.python("""
        from django.test import Client
        from celery.worker import state
        from atara_site.hosting import workers
        from tests.programs import Program, eventually
        workers.start()
        alive = Client().get("/healthz", SERVER_NAME="localhost").status_code
        state.should_stop = 0
        eventually(workers.stopped)
        return alive, Client().get("/healthz", SERVER_NAME="localhost").status_code
    """) == [200, 503]


def test_the_last_line_of_token_is_a_token_stored_only_as_a_hash(site):
    site.python("club.staff('marta', ORGANISERS)")
    token = site.atara("token", "marta").stdout.splitlines()[-1]
    assert site.call("POST", "players/", {"name": "Ana"}, token).status_code == 201
    assert not any(token.encode() in path.read_bytes() for path in site.folder.glob("club.sqlite3*"))
    assert_one_line(site.atara("token", "nobody"), "no active user")


def test_the_demo_touches_nothing_of_the_real_club(installation):
    installation.python("club.player('Real Person')")
    before = (installation.folder / "club.sqlite3").read_bytes()
    closed = f"127.0.0.1:{free_port()}"
    installation.env |= {"DATABASE_URL": f"postgres://{closed}/club", "REDIS_URL": f"redis://{closed}"}
    installation.serve("--demo")
    assert "password" in installation.output
    assert installation.get("/api/v1/players/").json()["count"] > 8
    assert installation.get("/api/v1/players/?search=real+person").json()["count"] == 0
    assert (installation.folder / "club.sqlite3").read_bytes() == before
    assert installation.atara("serve", "--dem").returncode == 2


def test_in_a_hall_links_carry_the_hall_address_however_the_organiser_browses(installation):
    site = installation.serve("--hall", "--host", "127.0.0.1")
    assert f"Phones on the same wifi open {site.url}/" in site.output
    assert "█" in site.output
    hall, site.url = site.url, site.url.replace("127.0.0.1", "localhost")
    player = site.api("POST", "players/", {"name": "Ana"})["id"]
    assert site.api("POST", f"players/{player}/link/")["url"].startswith(hall)


def test_idle_connections_make_way_for_new_ones(installation):
    """With as few as Windows allows, of which each phone may hold six."""
    resource = pytest.importorskip("resource")
    command = [sys.executable, "manage.py", "serve", "--port", str(installation.port)]
    few_files = partial(resource.setrlimit, resource.RLIMIT_NOFILE, (200, 200))
    installation.programs.append(Program(command, env=installation.env, cwd=ROOT, preexec_fn=few_files))
    installation.programs[-1].wait_for("Ctrl-C")
    connections = [HTTPConnection("127.0.0.1", installation.port, timeout=20) for _ in range(150)]
    assert {status(each, "/static/atara/base/icon.svg") for each in connections} == {200}
    assert status(connections[-50], "/healthz") == 200


def test_closing_the_terminal_stops_it_cleanly(site):
    site.server.process.send_signal(signal.SIGHUP)
    assert site.server.process.wait(20) == 0


def test_the_log_is_in_utc_whatever_the_computer_s_zone():
    record = "logging.makeLogRecord({'name': 'atara', 'created': 0})"
    script = f"from atara_site.logs import *; print(DiscreetFormatter().format({record}))"
    done = subprocess.run([sys.executable, "-c", script], env=os.environ | {"TZ": "CET-1"}, capture_output=True)
    assert done.stdout.startswith(b"1970-01-01 00:00:00 UTC")


def test_behind_an_https_proxy(installation):
    installation.env["ATARA_PUBLIC_URL"] = "https://club.example.org/"
    assert installation.atara("check", "--deploy", "--fail-level", "WARNING").stderr == ""
    site = installation.serve()
    assert site.setup_link.startswith("https://club.example.org/setup/")
    page = site.get("/admin/login/", headers={"Host": "club.example.org"}, allow_redirects=False)
    assert page.status_code == 200
    assert "Secure" in page.headers["Set-Cookie"]
    assert "Strict-Transport-Security" in page.headers
    assert site.get("/", headers={"Host": "elsewhere.example.org"}).status_code == 400
    assert "Traceback" not in site.output


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DATABASE_URL", "mysql://ana:hunter2@127.0.0.1/club"),
        ("DATABASE_URL", "postgres://ana:hunter2@127.0.0.1:port/club"),
        ("DATABASE_URL", "postgres://ana:hunter2@127.0.0.1:{closed}/club"),
        ("REDIS_URL", "127.0.0.1:6379"),
        ("REDIS_URL", "redis://127.0.0.1/first"),
        ("ATARA_PUBLIC_URL", "club.example.org"),
        ("ATARA_PUBLIC_URL", "https://example.org/club"),
        ("EMAIL_URL", "ana@example.org"),
        ("EMAIL_URL", "smtp://ana:25#hunter2@127.0.0.1"),
        ("ATARA_DATA_DIR", __file__),
    ],
)
def test_a_bad_setting_gets_one_line_that_names_it_and_no_password(tmp_path, name, value):
    done = Installation(tmp_path, **{name: value.format(closed=free_port())}).atara("serve", "--port", "0")
    assert_one_line(done, name)
    assert "hunter2" not in done.stderr


def test_a_taken_port_gets_one_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert_one_line(Installation(tmp_path).atara("serve", "--port", port), f"Port {port} is in use")


def test_a_worker_without_redis_gets_one_line(tmp_path):
    assert_one_line(Installation(tmp_path).atara("worker"), "REDIS_URL")


def test_a_later_release_s_database_is_left_alone(installation):
    installation.python("""
        from django.db.migrations.recorder import MigrationRecorder
        MigrationRecorder.Migration.objects.create(app="games", name="9999_future")
    """)
    assert_one_line(installation.atara("serve", "--port", "0"), "later release")
