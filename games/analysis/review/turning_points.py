"""The turns of a game that missed a forced win, or handed one to the rival."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Literal

from games.analysis.review.search import HORIZON, WORK_LIMIT, OutOfWork, Search
from games.rules import Position, Turn


@dataclass(frozen=True, slots=True)
class TurningPoint:
    """What the turn at `ply` did, with the winning `line` against the longest defence.

    missed: the mover could force a win and this turn does not; the line starts in its place.
    handed: the rival can now force a win, and after `instead` could not; the line follows this turn.
    """

    ply: int
    kind: Literal["missed", "handed"]
    line: list[str]
    instead: str

    @property
    def turns_to_win(self) -> int:
        return (len(self.line) + 1) // 2


@dataclass(frozen=True, slots=True)
class Review:
    """Plies before `first_ply` were not searched, and nothing is claimed of them."""

    points: list[TurningPoint]
    first_ply: int


def review(start: Position, turns: Sequence[Turn], work: int = WORK_LIMIT) -> Review:
    """Search from the last turn backwards, for as long as the work lasts."""
    search, positions = Search(work), list(accumulate(turns, Position.play, initial=start))
    points: list[TurningPoint] = []
    for ply in range(len(turns), 0, -1):
        try:
            points[:0] = list(_turning_points(search, ply, positions[ply - 1], positions[ply]))
        except OutOfWork:
            return Review(points, ply + 1)
    return Review(points, 1)


def _turning_points(search: Search, ply: int, before: Position, after: Position) -> Iterator[TurningPoint]:
    if after.outcome:
        return
    if (win := search.line(before)) and not search.lost(after, HORIZON - 1):
        yield TurningPoint(ply, "missed", win, win[0])
    if line := search.line(after):
        safe = (str(turn) for turn, other in before.successors() if not search.turns_to_win(other))
        if instead := (win[0] if win else next(safe, None)):
            yield TurningPoint(ply, "handed", line, instead)
