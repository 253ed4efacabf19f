"""Cutting brackets, crosstables and long lists into pieces that each fit one screen or one sheet of paper."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from math import ceil
from typing import NamedTuple, TypeVar

from tournaments.pages.event.stages import Column, CrossRow, Stage, StageRound, columns_of

T = TypeVar("T")


class CrosstablePiece(NamedTuple):
    """Each row comes with its number, which also heads that player's column."""

    name: str
    numbers: Sequence[int]
    rows: list[tuple[int, CrossRow]]


@dataclass
class BracketPiece:
    name: str
    columns: list[Column]
    # Matches apart from the bracket, such as the one for third place.
    asides: list[Column] = field(default_factory=list)

    @property
    def has_players(self) -> bool:
        return any(box.slot.players for column in self.columns + self.asides for box in column.boxes)


def evenly(items: Sequence[T], most: int) -> list[Sequence[T]]:
    """As few pieces as will do, of much the same length: 41 by 20 is 14, 14 and 13, not 20, 20 and 1."""
    parts = ceil(len(items) / most)
    return [items[ceil(part * len(items) / parts) : ceil((part + 1) * len(items) / parts)] for part in range(parts)]


def bracket_pieces(stages: Sequence[Stage], *, tall: int, wide: int, in_play: bool = False) -> list[BracketPiece]:
    """Pieces of up to `tall` matches by `wide` rounds. `in_play` leaves out large rounds that are over."""
    pieces: list[BracketPiece] = []
    asides = []
    for index, stage in enumerate(stages):
        if stage.kind != "bracket":
            continue
        rounds = stage.rounds
        if pieces and stage.phase == stages[index - 1].phase and len(rounds[0].slots) == 1 and len(rounds) <= 2:
            asides += [Column(each, each.boxes) for each in rounds]
            continue
        while in_play and rounds[0].decided and (len(rounds[0].slots) > tall or len(rounds) > wide):
            rounds = rounds[1:]
        pieces += [BracketPiece(stage.name, columns) for columns in _cut(rounds, tall, wide)]
    if asides and len(pieces[-1].columns) > 1 and len(pieces[-1].columns[-1].boxes) == 1 and len(asides) <= 2:
        pieces[-1].asides = asides
    elif asides:
        pieces.append(BracketPiece(asides[-1].round.name, asides))
    return pieces


def crosstable_pieces(stage: Stage, *, tall: int, wide: int) -> Iterator[CrosstablePiece]:
    """Pieces of up to `tall` players by `wide` opponents."""
    numbers = range(1, len(stage.crosstable) + 1)
    for players in evenly(list(zip(numbers, stage.crosstable, strict=True)), tall):
        for across in evenly(numbers, wide):
            rows = [(number, row._replace(cells=row.cells[across[0] - 1 : across[-1]])) for number, row in players]
            yield CrosstablePiece(stage.name, across, rows)


def _cut(rounds: list[StageRound], tall: int, wide: int) -> Iterator[list[Column]]:
    start = 0
    while start < len(rounds):
        # A final alone on a page says little, so the rounds before it are shown again.
        while start and len(rounds) - start < min(wide, 3) and len(rounds[start - 1].slots) <= tall:
            start -= 1
        parts = ceil(len(rounds[start].slots) / tall)
        window = [each for each in rounds[start : start + wide] if len(each.slots) >= parts]
        for part in range(parts):
            columns = columns_of(window, part=part, parts=parts)
            if not all(box.is_empty for column in columns for box in column.boxes):
                yield columns
        start += len(window)
