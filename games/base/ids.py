"""Numbers that arrive as text, in an address or from a button."""

import re

LARGEST_ID = 2**63 - 1
# In an address. Longer ids overflow a database's integers, and cannot exist.
ID = r"[0-9]{1,18}"


def read_number(text: str | None) -> int | None:
    """None unless it is a whole number that a database can hold."""
    return int(text) if text and re.fullmatch(ID, text) else None


def row_id(text: str | None) -> int:
    """The id that somebody sent, or 0, which no row has."""
    return read_number(text) or 0
