"""PostgreSQL and Redis of the tests' own. To run a command beside a new PostgreSQL, named in DATABASE_URL:

python -m tests.services.servers make test
"""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
import uuid
from contextlib import closing
from pathlib import Path

import psycopg

from tests.programs import Program, free_port, need


class Postgres:
    def __init__(self):
        # Debian keeps these off the PATH.
        search = os.pathsep.join(map(str, sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)))
        initdb, postgres = need("initdb", search), need("postgres", search)
        self.folder = tempfile.mkdtemp(prefix="atara-postgres-")
        who = {"cwd": self.folder, "env": {**os.environ, "LC_ALL": "C"}}
        if os.geteuid() == 0:  # PostgreSQL will not run as root.
            shutil.chown(self.folder, "nobody")
            who["user"] = "nobody"
        options = ["--auth=trust", "--username=atara", "--encoding=UTF8", "--no-sync"]
        subprocess.run([initdb, *options, self.folder], check=True, capture_output=True, **who)
        self.port = free_port()
        options = ["-h", "127.0.0.1", "-p", str(self.port), "-k", "", "-F"]
        self.program = Program([postgres, "-D", self.folder, *options], **who).wait_for("ready to accept connections")

    def url(self, database="postgres"):
        return f"postgres://atara@127.0.0.1:{self.port}/{database}"

    def execute(self, sql):
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(sql)

    def new_database(self, template="template1"):
        name = f"club_{uuid.uuid4().hex[:8]}"
        self.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        return name

    def close(self):
        self.program.process.send_signal(signal.SIGINT)
        self.program.stop()
        shutil.rmtree(self.folder)


class Redis:
    def __init__(self, folder):
        port = free_port()
        self.url = f"redis://127.0.0.1:{port}/0"
        options = ["--bind", "127.0.0.1", "--port", str(port), "--save", "", "--dir", str(folder)]
        self._command = [need("redis-server"), *options]
        self.start()

    def start(self):
        self.program = Program(self._command).wait_for("Ready to accept connections")

    def kill(self):
        self.program.kill()

    def hang(self):
        self.program.process.send_signal(signal.SIGSTOP)

    def wake(self):
        self.program.process.send_signal(signal.SIGCONT)


if __name__ == "__main__":
    with closing(Postgres()) as server:
        sys.exit(subprocess.call(sys.argv[1:], env={**os.environ, "DATABASE_URL": server.url()}))
