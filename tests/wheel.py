"""Installs the project outside the checkout as the README says, and opens it: python -m tests.wheel [PYTHON]

uv takes the wheel, on that Python, and looks round the demo. pipx takes a git URL, and so the last commit.
"""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.installation import ROOT, Installation
from tests.programs import Program
from tests.volunteer import LINK, Volunteer

PAGES = ("/", "/tournaments/1/", "/ratings/", "/rules/", "/admin/login/", "/api/v1/docs/")


def run(*command, **settings):
    subprocess.run([sys.executable, "-m", *command], env=os.environ | settings, check=True)


def install_wheel(folder, python):
    # By way of the source archive, which holds nothing that git ignores.
    run("uv", "build", "--quiet", "--out-dir", folder, ROOT)
    options = ["--quiet", "--python", python, "--constraints", ROOT / "constraints.txt"]
    places = {"UV_TOOL_DIR": folder / "tools", "UV_TOOL_BIN_DIR": folder}
    run("uv", "tool", "install", *options, *folder.glob("*.whl"), **places)


def install_from_git(folder):
    places = {"PIPX_HOME": folder / "tools", "PIPX_BIN_DIR": folder, "PIPX_MAN_DIR": folder}
    run("pipx", "install", "--quiet", f"git+{ROOT.as_uri()}", PIP_CONSTRAINT=ROOT / "constraints.txt", **places)


def open_it(folder, site, *options):
    command = [folder / "atara", "open", "--no-browser", "--port", str(site.port), *options]
    site.programs.append(server := Program(command, env=site.env, cwd=folder))
    return Volunteer(LINK.search(server.wait_for("/launcher/").output)[0])


def look_round(site):
    for path in PAGES:
        page = site.get(path)
        assert page.status_code == 200, path
        files = re.findall(r'"(/static/[^"]+)"', page.text)
        assert files, path
        for file in files:
            assert site.get(file).status_code == 200, file
    for language, word in (("en", "Tournaments"), ("es", "Torneos")):
        assert word in site.get("/", headers={"Accept-Language": language}).text, language


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, Installation(Path(scratch, "data")) as site:
        install_wheel(folder := Path(scratch, "uv"), sys.argv[1] if sys.argv[1:] else sys.executable)
        assert "Signed in as demo" in open_it(folder, site, "--demo").text
        look_round(site)
        assert site.programs[-1].stop() == 0

        install_from_git(folder := Path(scratch, "pipx"))
        open_it(folder, site).set_up()
        assert site.programs[-1].stop() == 0
    print("Both installations open, with their templates, static files and translations.")
