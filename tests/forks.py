"""Processes forked from one that has the site loaded. Each is ready in a moment, where a new Python takes seconds."""

import functools
import multiprocessing
import os
import runpy
import signal
import subprocess
import sys
import threading
from multiprocessing import connection, forkserver
from unittest.mock import patch

# Starting a process asks after all the others, and two threads must not read one's exit status at once.
_asking = threading.Lock()


class Fork:
    """Stands in for a `subprocess.Popen` of `python SCRIPT ...` or `python -c CODE`, with its output piped as text."""

    def __init__(self, args, *, env, cwd, stderr=subprocess.STDOUT):
        self.args = args
        self.stdout, out = _pipe()
        self.stderr, err = (None, out) if stderr == subprocess.STDOUT else _pipe()
        with _asking, out, err:
            self._process = _server().Process(target=_run, args=(args[1:], env, cwd, out, err))
            self._process.start()
        self.pid = self._process.pid

    @property
    def returncode(self):
        with _asking:
            return self._process.exitcode

    def poll(self):
        return self.returncode

    def wait(self, timeout=None):
        if not connection.wait([self._process.sentinel], timeout):
            raise subprocess.TimeoutExpired(self.args, timeout)
        return self.returncode

    def send_signal(self, number):
        if self.returncode is None:
            os.kill(self.pid, number)

    def terminate(self):
        self.send_signal(signal.SIGTERM)

    def kill(self):
        self.send_signal(signal.SIGKILL)


def run(args, *, timeout, **options):
    """As `subprocess.run`, capturing the output."""
    fork, said = Fork(args, stderr=subprocess.PIPE, **options), {}

    def read(pipe):
        with pipe:
            said[pipe] = pipe.read()

    readers = [threading.Thread(target=read, args=[pipe]) for pipe in (fork.stdout, fork.stderr)]
    for reader in readers:
        reader.start()
    try:
        fork.wait(timeout)
    finally:
        fork.kill()
    for reader in readers:
        reader.join()
    return subprocess.CompletedProcess(args, fork.returncode, said[fork.stdout], said[fork.stderr])


def _pipe():
    reading, writing = os.pipe()
    return os.fdopen(reading, encoding="utf-8", errors="replace"), connection.Connection(writing, readable=False)


@functools.cache
def _server():
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["tests.loaded_site"])
    with patch.dict(os.environ, PYTHONUTF8="1"):
        forkserver.ensure_running()
    return context


def _run(arguments, env, cwd, out, err):
    from tests.loaded_site import read_settings

    os.dup2(out.fileno(), 1)
    os.dup2(err.fileno(), 2)
    sys.stdout, sys.stderr = (os.fdopen(fd, "w", 1, "utf-8", "backslashreplace", closefd=False) for fd in (1, 2))
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(env)
    read_settings()
    sys.argv = arguments
    if arguments[0] == "-c":
        exec(arguments[1], {"__name__": "__main__"})
    else:
        runpy.run_path(arguments[0], run_name="__main__")
