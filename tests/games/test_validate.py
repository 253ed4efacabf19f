"""`atara validate`, called in this process and as a program."""

import io
import json
import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest
from django.core.management import call_command

from tests.games.notation.samples import CLEAN, RECORDS

FAULTY = CLEAN.replace("a8-b8", "a8-b9")
PROGRAM = [sys.executable, str(Path(__file__).parents[2] / "manage.py"), "validate"]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LANGUAGE", "en")
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("ATARA_DATA_DIR", str(tmp_path / "data"))


def validate(text, *options):
    Path("games.agn").write_text(text, encoding="utf-8")
    out, status = io.StringIO(), 0
    try:
        call_command("validate", "games.agn", *options, stdout=out, stderr=out)
    except SystemExit as stop:
        status = stop.code
    return status, out.getvalue()


def test_valid_games():
    status, out = validate("\n".join(RECORDS.values()))
    assert status == 0
    assert "Lucía Núñez 1-0 Iker Peña is valid, up to turn 25. Lucía Núñez wins by connection." in out
    assert out.endswith("Valid: 4. Faulty: 0.\n")


def test_a_fault_shows_its_place_the_board_and_a_repair():
    status, out = validate(FAULTY)
    lines = out.splitlines()
    assert status == 1
    assert lines[0] == "games.agn:9:34: out-of-range: Row 4, Red: b9 is out of range of the piece on a8."
    assert lines[1][lines[2].index("^") :].startswith("a8-b9")
    assert "  a  #  G  #  .  #  G  # [R] #  .  R  .  #  R  #  G " in lines
    assert "  In row 4, Red may have played a8-b8; the rest then replays, and Lucía Núñez wins." in lines


def test_names_are_neither_markup_nor_terminal_codes():
    _, out = validate(CLEAN.replace("Lucía Núñez", "[/bold] :smile: \x1b[2J"), "--force-color")
    assert "[/bold] :smile: [2J 1-0" in out


def test_json_is_one_line_a_game():
    status, out = validate(CLEAN + FAULTY, "--json")
    good, bad = map(json.loads, out.splitlines())
    assert (status, good["plies"], bad["line"], bad["suggestions"]) == (1, 25, 20, [{"ply": 7, "turn": "a8-b8"}])


def test_the_variant_option():
    assert (validate("a20")[0], validate("a20", "--variant", "4X20")[0]) == (1, 0)


def test_no_game():
    assert validate("\n") == (1, "games.agn: no game was found.\n")


@pytest.mark.parametrize(
    ("arguments", "cause"), [([], "FILE"), (["absent.agn"], "absent.agn"), (["-", "--variant", "9x16"], "3 to 8")]
)
def test_a_wrong_call(arguments, cause):
    run = subprocess.run([*PROGRAM, *arguments], input="", capture_output=True, text=True)
    assert (run.returncode, run.stdout, cause in run.stderr) == (2, "", True)


def test_standard_input_with_no_data_folder_and_no_progress_in_a_pipe():
    run = subprocess.run([*PROGRAM, "-", "--json"], input=(CLEAN * 700).encode("utf-16"), capture_output=True)
    assert (run.returncode, run.stdout.count(b'"valid": true'), run.stderr) == (0, 700, b"")
    assert not Path("data").exists()


def test_a_large_file_shows_progress_on_a_terminal():
    pty = pytest.importorskip("pty")
    Path("large.agn").write_text(CLEAN * 700, encoding="utf-8")
    screen, terminal = pty.openpty()
    with Path("out.jsonl").open("w") as out:
        run = subprocess.Popen([*PROGRAM, "large.agn", "--json"], stdout=out, stderr=terminal)
    os.close(terminal)
    shown = b""
    with suppress(OSError):
        while chunk := os.read(screen, 4096):
            shown += chunk
    os.close(screen)
    assert (run.wait(), b"large.agn" in shown) == (0, True)
    assert len([json.loads(line) for line in Path("out.jsonl").read_text().splitlines()]) == 700


def test_a_reader_that_stops_early_causes_no_traceback():
    Path("large.agn").write_text(CLEAN * 2000, encoding="utf-8")
    with subprocess.Popen([*PROGRAM, "large.agn"], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as run:
        assert b"is valid" in run.stdout.readline()
        run.stdout.close()
        assert run.stderr.read() == b""
