"""Builds the wheel, installs it outside the checkout, and looks round its demo: python -m tests.wheel"""

import re
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

from tests.installation import ROOT, Installation
from tests.programs import Program

PAGES = ("/", "/tournaments/1/", "/ratings/", "/rules/", "/admin/login/", "/api/v1/docs/")


def install(folder):
    # By way of the source archive, which a git URL resembles: it holds nothing that git ignores.
    subprocess.run([sys.executable, "-m", "build", "--quiet", "--outdir", folder, ROOT], check=True)
    [wheel] = folder.glob("*.whl")
    venv.create(folder / "venv", with_pip=True)
    pip = [folder / "venv/bin/pip", "install", "--quiet", "--disable-pip-version-check"]
    subprocess.run([*pip, "--constraint", ROOT / "constraints.txt", wheel], check=True)
    return folder / "venv/bin/atara"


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
    with tempfile.TemporaryDirectory() as folder, Installation(Path(folder) / "data") as site:
        command = [install(Path(folder)), "serve", "--demo", "--port", str(site.port)]
        site.programs.append(server := Program(command, env=site.env, cwd=folder))
        server.wait_for("Ctrl-C")
        look_round(site)
        assert server.stop() == 0
    print("The wheel serves the demo, with its templates, static files and translations.")
