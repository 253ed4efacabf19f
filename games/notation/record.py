"""A game as it was written down, before anyone has checked it against the rules."""

import datetime
from dataclasses import dataclass, field
from itertools import islice

from games.names import tidy
from games.notation.tokens import TOKEN, advance
from games.rules import Side
from games.sentence import Sentence


def row_of(ply: int) -> int:
    """The row of a scoresheet that holds a turn, which is also the turn's number in a record."""
    return (ply + 1) // 2


def place_on_sheet(ply: int, side: Side) -> Sentence:
    return Sentence("Row %(row)s, %(side)s", row=row_of(ply), side=side.label)


@dataclass(frozen=True, slots=True)
class Fault:
    """What is wrong with a record, and where. Ply 0 is before the first turn; lines and columns count from 1."""

    code: str
    ply: int
    line: int
    column: int
    sentence: Sentence
    cells: tuple[str, ...] = ()
    # Whose turn it is in, if it is in one.
    side: Side | None = None

    @property
    def place(self) -> Sentence | None:
        return place_on_sheet(self.ply, self.side) if self.side else None


@dataclass(slots=True)
class GameRecord:
    """`text` is this game's slice of the source, and starts at `line` and `column`. Offsets count within it."""

    line: int
    column: int
    text: str = ""
    tags: dict[str, str] = field(default_factory=dict)
    # Of a date that gives only a year or a month, its first day.
    date: datetime.date | None = None
    # Each turn as typed, readable or not.
    written_turns: list[str] = field(default_factory=list)
    # Each comment, with the number of plies before it.
    comments: list[tuple[int, str]] = field(default_factory=list)
    # By ply. Kept only beside the tag Annotator, since on a scoresheet a `?` may mean that a turn is hard to read.
    marks: dict[int, str] = field(default_factory=dict)
    # What stood in brackets, each with the ply that it replaces.
    variations: list[tuple[int, str]] = field(default_factory=list)
    closing_result: str | None = None
    # Header lines that are broken or contradict an earlier one; kept so that a flagged game keeps its fault.
    refused_tags: list[str] = field(default_factory=list)
    warnings: list[Sentence] = field(default_factory=list)
    reading_fault: Fault | None = None
    tag_offsets: dict[str, int] = field(default_factory=dict)
    turns_offset: int = 0
    result_offset: int = 0
    # Where an opening `1...` stands, if there is one.
    green_opens_offset: int | None = None

    def tag(self, name: str) -> str:
        """A tag's value on one line; empty if it is absent, or only the `?` or `-` of an unfilled form."""
        value = tidy(self.tags.get(name, ""))
        return "" if value in ("?", "-") else value

    def fault(self, code: str, ply: int, offset: int, sentence: Sentence, cells: tuple[str, ...] = ()) -> Fault:
        return Fault(code, ply, *advance(self.text, 0, offset, self.line, self.column), sentence, cells)

    def turn_offset(self, ply: int) -> int:
        """Where a turn starts. Only a faulty record needs this, so it is found by reading the turns again."""
        tokens = TOKEN.finditer(self.text, self.turns_offset)
        starts = (token.start(token.lastgroup) for token in tokens if token.lastgroup in ("turn", "unreadable"))
        return next(islice(starts, ply - 1, None))
