"""What goes into the log."""

import logging
import re

# Tokens and the secrets of links are 40 hex digits; half of one is already too much.
_SECRET = re.compile(r"[0-9a-f]{20,}")


class DiscreetFormatter(logging.Formatter):
    """Leaves out anything that could sign a reader of the log in."""

    def __init__(self) -> None:
        super().__init__("%(asctime)s UTC %(levelname)s %(name)s: %(message)s", "%Y-%m-%d %H:%M:%S")

    def format(self, record: logging.LogRecord) -> str:
        if record.name.startswith("django.security"):
            record.exc_info = None  # The fault is the request's, so our stack says nothing of it.
        if record.name == "django.security.DisallowedHost":
            record.msg = f"{record.getMessage().partition(' You may')[0]} If it is this site's, set ATARA_PUBLIC_URL."
            record.args = None
        return _SECRET.sub("[secret]", super().format(record))
