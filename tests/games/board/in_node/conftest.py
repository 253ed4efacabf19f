import json
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.installation import ROOT
from tests.programs import need


@pytest.fixture(scope="session")
def ask(tmp_path_factory):
    """Puts a question of `answer.mjs` to the browser's modules, which Node loads from a copy marked as modules."""
    folder = shutil.copytree(ROOT / "atara_site/static/atara/board", tmp_path_factory.mktemp("node") / "board")
    (folder / "package.json").write_text('{"type": "module"}')
    command = [need("node"), Path(__file__).with_name("answer.mjs"), folder.as_uri()]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8") as node:

        def ask(*question):
            print(json.dumps(question), file=node.stdin, flush=True)
            return json.loads(node.stdout.readline())

        yield ask
