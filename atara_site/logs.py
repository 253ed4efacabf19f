"""What goes into the log, and the file in which `atara open` keeps it."""

import logging
import platform
import re
import secrets
import sys
import tempfile
import time
from contextlib import suppress
from importlib.metadata import version
from logging.handlers import RotatingFileHandler
from pathlib import Path
from typing import Any

from atara_site import environment

FILE = "atara.log"
# Tokens and the secrets of links are 40 hex digits; half of one is already too much.
_SECRET = re.compile(r"[0-9a-f]{20,}")


class DiscreetFormatter(logging.Formatter):
    """Leaves out anything that could sign a reader of the log in."""

    def __init__(self) -> None:
        super().__init__("%(asctime)s UTC %(levelname)s %(name)s: %(message)s", "%Y-%m-%d %H:%M:%S")
        # Django moves the process to UTC only where there is tzset(), which Windows lacks.
        self.converter = time.gmtime

    def format(self, record: logging.LogRecord) -> str:
        if record.name.startswith("django.security"):
            record.exc_info = None  # The fault is the request's, so our stack says nothing of it.
        if record.name == "django.security.DisallowedHost" and record.args is not None:
            record.msg = f"{record.getMessage().partition(' You may')[0]} If it is this site's, set ATARA_PUBLIC_URL."
            record.args = None
        return _SECRET.sub("[secret]", super().format(record))


def keep_in_file() -> None:
    """Only for the one process that serves: Windows cannot rotate a file that another has open."""
    with suppress(OSError):
        handler = RotatingFileHandler(environment.data_dir() / FILE, "a", 1_000_000, 1, "utf-8")
        handler.setFormatter(DiscreetFormatter())
        logging.getLogger().addHandler(handler)
        handler.emit(_record(logging.INFO, f"Starting {_release()}"))


def record_failure(message: str) -> Path | None:
    """Writes down the exception in hand, among the temporary files if the data folder is what failed."""
    text = DiscreetFormatter().format(_record(logging.CRITICAL, f"{_release()}: {message}", sys.exc_info()))
    for path in (environment.data_dir() / FILE, Path(tempfile.gettempdir(), f"{secrets.token_hex(4)}-{FILE}")):
        with suppress(OSError), path.open("a", encoding="utf-8") as file:
            file.write(f"{text}\n")
            return path
    return None


def read() -> bytes:
    paths = (environment.data_dir() / name for name in (f"{FILE}.1", FILE))
    return b"".join(path.read_bytes() for path in paths if path.exists())


def _release() -> str:
    return f"Átara Club {version('atara-club')} on {sys.platform}, Python {platform.python_version()}"


def _record(level: int, message: str, exception: Any = None) -> logging.LogRecord:
    return logging.LogRecord("atara", level, "", 0, message, None, exception)
