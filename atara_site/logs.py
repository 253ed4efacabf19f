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
        return _SECRET.sub("[secret]", super().format(record))
