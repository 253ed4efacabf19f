"""From the click to a usable page, beside a bare Django project's start.

python -m benchmarks.start

Both run where the club is installed as a volunteer has it. Beside the tools for tests, libraries load more.
"""

import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median
from time import perf_counter, sleep

import requests

from tests.installation import ROOT, Installation
from tests.programs import Program
from tests.volunteer import Volunteer, click

RUNS, TARGET = 9, 2


def install(folder):
    uv, python = [sys.executable, "-m", "uv", "--quiet"], folder / "bin" / "python"
    subprocess.run([*uv, "venv", "--python", sys.executable, folder], check=True)
    options = ["--python", python, "--compile-bytecode", "--constraints", ROOT / "constraints.txt"]
    subprocess.run([*uv, "pip", "install", *options, ROOT], check=True)
    return python


def until_page(command, address, site):
    """Seconds from starting the command until the page at the address has arrived. Then the command is stopped."""
    began = perf_counter()
    program = Program(command, env=site.env, cwd=site.folder)
    while True:
        try:
            Volunteer(address()).page.raise_for_status()
            break
        except (FileNotFoundError, requests.ConnectionError):
            sleep(0.01)
    seconds = perf_counter() - began
    program.stop()
    return seconds


def ours(python, site):
    command = [python, "-m", "atara_site", "open", "--no-browser", "--port", str(site.port)]
    return until_page(command, lambda: (site.folder / "serving.link").read_text().strip() or site.url, site)


def bare(python, site):
    command = [python, "manage.py", "runserver", "--noreload", f"127.0.0.1:{site.port}"]
    return until_page(command, lambda: f"{site.url}/admin/", site)


def main():
    with tempfile.TemporaryDirectory() as scratch, Installation(Path(scratch, "club")) as club:
        python, project = install(Path(scratch, "venv")), Installation(Path(scratch, "project"))
        project.folder.mkdir()
        for step in (["-m", "django", "startproject", "bare", "."], ["manage.py", "migrate", "-v0"]):
            subprocess.run([python, *step], env=project.env, cwd=project.folder, check=True)
        club.folder.mkdir()
        first = ours(python, club)
        click(club).set_up()
        club.programs[-1].stop()
        times = [(bare(python, project), ours(python, club)) for _ in range(RUNS + 1)][1:]
    theirs, later = map(median, zip(*times, strict=True))
    print(f"Bare Django {theirs:.2f} s, Átara Club {later:.2f} s: {later / theirs:.2f} times (target: {TARGET})")
    print(f"The very first start, which makes the database: {first:.2f} s")
    return later / theirs <= TARGET


if __name__ == "__main__":
    sys.exit(not main())
