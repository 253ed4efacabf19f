"""A made-up Windows laptop: Wine in Spanish, not on UTC, with a user whose name has a space and accents."""

import os
import subprocess
import time
from contextlib import contextmanager

from tests.programs import Program, eventually, need

USER = "José Peña"


def _through_pipes(command, **options):
    """Under Wine 8, Python does not start if one of its streams is a file."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    return subprocess.Popen(command, encoding="ascii", errors="replace", **pipes, **options)


class Wine:
    def __init__(self, folder):
        self.folder = folder
        self.drive = folder / "prefix/drive_c"
        self.home = self.drive / "users" / USER
        self.tabs = folder / "tabs"
        self.env = {
            "PATH": f"{folder}:{os.defpath}",
            "HOME": str(folder),
            "USER": USER,
            "LANG": "es_ES.UTF-8",
            "LOCPATH": str(folder),
            # One of the few names that both systems understand.
            "TZ": "EST5EDT",
            "WINEPREFIX": str(folder / "prefix"),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe,winedbg.exe=",
        }

    @contextmanager
    def switched_on(self):
        subprocess.run([need("localedef"), "-i", "es_ES", "-f", "UTF-8", self.folder / "es_ES.UTF-8"], check=True)
        # Wine's default browser is whatever this opens.
        (self.folder / "xdg-open").write_text(f'#!/bin/sh\necho "$1" >> "{self.tabs}"\n')
        (self.folder / "xdg-open").chmod(0o700)
        self.tabs.touch()
        screen = Program([need("Xvfb"), "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1024x768x24"])
        try:
            self.env["DISPLAY"] = ":" + eventually(lambda: [*filter(str.isdecimal, screen.output.split())])[0]
            self.boot()
            self.run("winecfg", "-v", "win10")
            self._add_missing_library()
            yield self
        finally:
            self.cut_power()
            screen.stop()

    def boot(self):
        (self.folder / "prefix").mkdir(exist_ok=True)
        subprocess.run(self._unprivileged(need("wineserver"), "--persistent"), env=self.env, check=True)
        self.run("wineboot")

    def cut_power(self):
        """Kills the processes of this prefix, and no others."""
        for option in ("--kill", "--wait"):
            subprocess.run([need("wineserver"), option], env=self.env)

    def run(self, *command, status=0, seconds=600, cwd=None, **settings):
        """What it printed, with anything but ASCII replaced."""
        options = {"env": self.env | settings, "cwd": cwd or self.folder}
        program = Program(self._unprivileged(need("wine"), *command), start=_through_pipes, **options)
        ended = program.process.wait(seconds)
        # What it leaves running holds the pipe open, so there is no end of the output to wait for.
        time.sleep(0.2)
        assert status in (None, ended), f"{command} ended with {ended}:\n{program.output}"
        return program.output

    def shortcuts(self):
        return sorted([*self.home.glob("Desktop/*.lnk"), *self.home.glob("AppData/Roaming/**/*.lnk")])

    def open(self, name):
        self.run("start", "/unix", next(path for path in self.shortcuts() if path.stem == name))

    def click(self, name):
        """Opens a shortcut, and returns the link that reaches the browser."""
        self.tabs.write_text("")
        self.open(name)
        return eventually(self.tabs.read_text, 300).strip()

    def press_enter_in(self, title):
        """Waits for a message box, and takes its first button."""

        def xdotool(*arguments):
            return subprocess.run([need("xdotool"), *arguments], env=self.env, capture_output=True, text=True).stdout

        window = eventually(lambda: xdotool("search", "--onlyvisible", "--name", title), 120).split()[0]

        def closes():
            xdotool("windowfocus", window, "key", "Return", "sleep", "1")
            return window not in xdotool("search", "--onlyvisible", "--name", title)

        eventually(closes)

    def _add_missing_library(self):
        """Windows 10 has it and Wine 8 does not. Modules written in Rust take their random numbers from it."""
        exports, library = self.folder / "exports.def", self.drive / "windows/system32/bcryptprimitives.dll"
        exports.write_text("LIBRARY bcryptprimitives\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n")
        if not library.exists():
            subprocess.run([need("ld"), "-m", "i386pep", "--shared", "-e", "0", "-o", library, exports], check=True)

    @staticmethod
    def _unprivileged(*command):
        """Or root could write in any folder."""
        return ["setpriv", "--bounding-set", "-all", *map(str, command)]
