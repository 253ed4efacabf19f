"""Cutting brackets and long lists into pieces that each fit one screen or one sheet of paper."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from math import ceil
from typing import Any, NamedTuple, TypeVar

from tournaments.views.public.event.boxes import Box
from tournaments.views.public.event.stages import Stage, StageRound
from tournaments.views.public.event.standings import Table

T = TypeVar("T")


class Column(NamedTuple):
    """`lines` says how it leads to the next: in pairs, straight across, or not at all."""

    name: str
    boxes: Sequence[Box]
    lines: str = ""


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


def named_tables(event: dict[str, Any]) -> list[tuple[str, Table]]:
    """The groups' tables, headed by the whole event's standings once it is over. With no groups, just the standings."""
    groups = [(stage.name, stage.table) for stage in event["stages"] if stage.table]
    if not event["standings"]:
        return []
    if len(event["stages"]) == 1 or not groups:
        return [("", event["standings"])]
    finished = all(stage.current.decided for stage in event["stages"])
    return [("", event["standings"]), *groups] if finished else groups


def bracket_pieces(stages: Sequence[Stage], *, tall: int, wide: int, in_play: bool = False) -> list[BracketPiece]:
    """Pieces of up to `tall` matches by `wide` rounds. `in_play` leaves out large rounds that are over."""
    pieces: list[BracketPiece] = []
    asides = []
    for stage in stages:
        if stage.kind != "bracket":
            continue
        rounds = stage.rounds
        if pieces and len(rounds[0].slots) == 1 and len(rounds) <= 2:
            asides += [Column(each.name, each.boxes) for each in rounds]
            continue
        while in_play and rounds[0].decided and (len(rounds[0].slots) > tall or len(rounds) > wide):
            rounds = rounds[1:]
        pieces += [BracketPiece(stage.name, columns) for columns in _cut(rounds, tall, wide)]
    if asides and len(pieces[-1].columns) > 1 and len(pieces[-1].columns[-1].boxes) == 1 and len(asides) <= 2:
        pieces[-1].asides = asides
    elif asides:
        pieces.append(BracketPiece(asides[-1].name, asides))
    return pieces


def _cut(rounds: list[StageRound], tall: int, wide: int) -> Iterator[list[Column]]:
    start = 0
    while start < len(rounds):
        # A final alone on a page says little, so the rounds before it are shown again.
        while start and len(rounds) - start < min(wide, 3) and len(rounds[start - 1].slots) <= tall:
            start -= 1
        parts = ceil(len(rounds[start].slots) / tall)
        window = [each for each in rounds[start : start + wide] if len(each.slots) >= parts]
        for part in range(parts):
            boxes = [evenly(each.boxes, len(each.slots) // parts)[part] for each in window]
            if not all(box.is_empty for column in boxes for box in column):
                yield [Column(each.name, boxes[place], _lines(boxes, place)) for place, each in enumerate(window)]
        start += len(window)


def _lines(boxes: list[Sequence[Box]], place: int) -> str:
    if place + 1 == len(boxes):
        return ""
    return "straight" if len(boxes[place]) == len(boxes[place + 1]) else "paired"
