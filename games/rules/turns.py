"""The three kinds of turn, and how each is spelt."""

import re
import sys
from dataclasses import dataclass

from games.rules.errors import IllegalTurn, excerpt
from games.sentence import Sentence

CENTRE = "O"


@dataclass(frozen=True, slots=True)
class Placement:
    cell: str

    def __str__(self) -> str:
        return self.cell


@dataclass(frozen=True, slots=True)
class Slide:
    origin: str
    target: str

    def __str__(self) -> str:
        return f"{self.origin}-{self.target}"


@dataclass(frozen=True, slots=True)
class Rotation:
    """A ring's letter, and the sectors it turns: clockwise if positive."""

    ring: str
    amount: int

    def __str__(self) -> str:
        return f"{self.ring}{self.amount:+d}"


Turn = Placement | Slide | Rotation

# Pieces of regular expressions, shared with the record reader so that a turn has one grammar.
INVISIBLE = r"\u200b-\u200f\u2060\ufeff\xad"
SPACE = rf"[\s{INVISIBLE}]"
DASH = r"[-‐‑‒–—−]"
SLIDE_SIGN = rf"(?:{DASH}{{1,2}}+>?|[>→])"
_RING = "[a-np-zA-NP-Z]"
_CELL = rf"(?:{_RING}[{INVISIBLE}]*+[0-9]{{1,9}}+|[oO])"
# A zero is the centre only beside a slide's sign.
TURN = (
    rf"(?:{_CELL}|0){SPACE}*+{SLIDE_SIGN}{SPACE}*+(?:{_CELL}|0)"
    rf"|{_RING}{SPACE}*+(?:\+|{DASH}){SPACE}*+[0-9]{{1,9}}+"
    rf"|{_CELL}{_CELL}"
    rf"|{_CELL}(?!{SPACE}*+{SLIDE_SIGN})"
)

_WHOLE_TURN = re.compile(rf"{SPACE}*+({TURN})[!?#]*+{SPACE}*+")
_CELLS = re.compile(r"[a-np-z][0-9]+|[o0]")
_SPACES = re.compile(SPACE)


def cell_name(ring: str, sector: int) -> str:
    """Interned, since cells are the keys of every table and are compared on every turn."""
    return sys.intern(f"{ring}{sector}")


def parse_turn(text: str) -> Turn:
    """Read one turn in any accepted spelling. Whether it fits a board is for a position to say."""
    match = _WHOLE_TURN.fullmatch(text)
    if not match:
        raise unreadable(text)
    plain = _SPACES.sub("", match[1]).lower()
    if plain[0] not in "o0" and not plain[1].isdigit():
        return Rotation(plain[0], int(plain[2:]) * (1 if plain[1] == "+" else -1))
    cells = [CENTRE if cell in "o0" else cell_name(cell[0], int(cell[1:])) for cell in _CELLS.findall(plain)]
    return Slide(*cells) if len(cells) == 2 else Placement(cells[0])


def unreadable(text: str) -> IllegalTurn:
    return IllegalTurn(
        "unreadable",
        Sentence(
            "“%(text)s” cannot be read as a turn. Write a placement as a5, a slide as a5-b6 and a rotation as b+3.",
            text=excerpt(text),
        ),
    )
