"""Real programs, each on loopback with its own port and folder, for tests and benchmarks."""

import os
import shutil
import socket
import subprocess
import threading
import time

import pytest


def need(program, search=None):
    """The program's path. Without it a test skips, except in CI, which must run them all."""
    if path := shutil.which(program) or (search and shutil.which(program, path=search)):
        return path
    if os.environ.get("ATARA_NEED_PROGRAMS"):
        pytest.fail(f"{program} is not installed")
    pytest.skip(f"{program} is not installed")


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def self_signed(folder):
    """The files of a certificate for localhost, and of its key."""
    certificate, key = folder / "certificate.pem", folder / "key.pem"
    request = "req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -subj /CN=localhost"
    files = ["-addext", "subjectAltName=DNS:localhost", "-out", certificate, "-keyout", key]
    subprocess.run([need("openssl"), *request.split(), *files], check=True, capture_output=True)
    return certificate, key


def eventually(condition, seconds=60):
    """Waits for the condition to give something true, and returns that."""
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, f"still not so after {seconds} seconds"
        time.sleep(0.05)
    return found


def _start(command, **options):
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    return subprocess.Popen(command, encoding="utf-8", errors="replace", **pipes, **options)


class Program:
    """A running process. `output` is all that it has printed so far."""

    def __init__(self, command, start=_start, **options):
        self.output = ""
        self.process = start(command, **options)
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def _read(self):
        with self.process.stdout as lines:
            for line in lines:
                self.output += line

    def wait_for(self, text, seconds=120):
        eventually(lambda: text in self.output or not self._reader.is_alive(), seconds)
        assert text in self.output, self.output
        return self

    def stop(self):
        """As a service manager would. Returns the exit status."""
        self.process.terminate()
        try:
            self.process.wait(20)
        finally:
            self.kill()
        return self.process.returncode

    def kill(self):
        self.process.kill()
        self.process.wait()
        self._reader.join(5)
