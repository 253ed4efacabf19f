"""What every reader takes and gives."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from typing import NamedTuple, Protocol

from games.names import name_key
from games.players.roster_files import Skipped
from games.players.roster_files.encodings import read_as_text
from games.players.roster_files.sheets import Row
from games.score import Score
from games.sentence import Sentence
from tournaments.importing.readers.sheets import is_workbook, read_sheets


class Source:
    """A file, decoded at most once however many readers look at it."""

    def __init__(self, content: bytes) -> None:
        self.content = content

    @cached_property
    def text(self) -> str:
        return "" if is_workbook(self.content) else read_as_text(self.content).rstrip("\x00\x1a")

    @cached_property
    def sheets(self) -> dict[str, list[Row]]:
        return read_sheets(self.content, self.text)


@dataclass(frozen=True)
class Hints:
    """What the organiser says, for what the file does not. `columns` has meanings by place, from 0."""

    name: str = ""
    columns: Mapping[int, str] = field(default_factory=dict)
    day_first: bool = True


@dataclass(slots=True)
class PastResult:
    """A match or, with no `second`, a round without one. Its `points` are None where the file only says "bye"."""

    line: int
    first: str
    second: str = ""
    score: Score | None = None
    day: date | None = None
    event: str = ""
    round: str = ""
    points: float | None = None
    rated: bool = True

    @property
    def text(self) -> str:
        return " · ".join(filter(None, (self.event, self.first, str(self.score or ""), self.second)))


class Place(NamedTuple):
    name: str
    rank: int | None
    points: float | None


def with_the_unranked_last(table: list[Place]) -> list[Place]:
    """Where a table ranks only some, as when it leaves out those who withdrew, the rest follow by their points."""
    if not (last := max((place.rank or 0 for place in table), default=0)):
        return table
    rest = [place.points or 0 for place in table if not place.rank]
    after = max(last, len(table) - len(rest)) + 1
    return [
        place if place.rank else place._replace(rank=after + sum(points > (place.points or 0) for points in rest))
        for place in table
    ]


class Column(NamedTuple):
    heading: str
    example: str
    meaning: str


@dataclass
class Reading:
    """`tables` has each event's own table, in the file's order. `in_doubt`: day and month could be either way round."""

    kind: Sentence
    results: list[PastResult] = field(default_factory=list)
    tables: dict[str, list[Place]] = field(default_factory=dict)
    columns: list[Column] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    notes: list[Sentence] = field(default_factory=list)
    # Its days are only taken from a title, so one that the organiser gives comes first.
    days_guessed: bool = False
    venue: str = ""
    in_doubt: bool = False
    needs_name: bool = False

    def note(self, sentence: Sentence) -> None:
        if sentence not in self.notes:
            self.notes.append(sentence)

    def skip(self, row: Row, reason: Sentence) -> None:
        self.skipped.append(Skipped(row.line, row.text[:200], reason))

    def told_apart(self, names: list[str]) -> list[str]:
        """Two lines of one table are two people, whatever they are called."""
        seen: dict[str, int] = {}
        distinct = []
        for name in names:
            count = seen[name_key(name)] = seen.get(name_key(name), 0) + 1
            distinct.append(name if count == 1 else f"{name} ({count})")
            if count > 1:
                self.note(Sentence("Two players have one name, so the later is read as %(name)s.", name=distinct[-1]))
        return distinct


class Reader(Protocol):
    def __call__(self, source: Source, hints: Hints) -> Reading | None:
        """None if the file is of another kind."""
