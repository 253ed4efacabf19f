"""A game's turning points, by exact search: forced wins of up to three turns that were missed or handed over."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Literal

from games.finishing import winning_turn
from games.rules import Position, Turn

HORIZON = 3
# Work is counted in positions searched, not in time, so that a game always gets the same review.
WORK_LIMIT = 60_000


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


class _OutOfWork(Exception):
    pass


class Search:
    def __init__(self, work: int = WORK_LIMIT) -> None:
        self._work = work
        self._known: dict[tuple[Position, int], Turn | None] = {}

    def turns_to_win(self, position: Position) -> int | None:
        """The fewest of their own turns in which the player to move can force a win, within the horizon."""
        return next((turns for turns in range(1, HORIZON + 1) if self._win(position, turns)), None)

    def lost(self, position: Position, turns: int) -> bool:
        """Whether the player to move has lost, or loses within so many of the rival's turns whatever they play."""
        if not turns:
            return position.outcome is not None
        return all(not after.connected and self._win(after, turns) for _, after in position.successors())

    def line(self, position: Position) -> list[str]:
        """The quickest forced win against the longest defence; empty if there is none."""
        if not (turns := self.turns_to_win(position)):
            return []
        turn = self._win(position, turns)
        assert turn
        replies = list(position.play(turn).successors())
        if not replies:
            return [str(turn)]
        reply, after = max(replies, key=lambda option: self.turns_to_win(option[1]) or 0)
        return [str(turn), str(reply), *self.line(after)]

    def _win(self, position: Position, turns: int) -> Turn | None:
        self._work -= 1
        if self._work < 0:
            raise _OutOfWork
        if turns == 1:
            return winning_turn(position)
        if (position, turns) not in self._known:
            forcing = (turn for turn, after in position.successors() if self.lost(after, turns - 1))
            self._known[position, turns] = self._win(position, turns - 1) or next(forcing, None)
        return self._known[position, turns]


def review(start: Position, turns: Sequence[Turn], work: int = WORK_LIMIT) -> Review:
    """Search from the last turn backwards, for as long as the work lasts."""
    search, positions = Search(work), list(accumulate(turns, Position.play, initial=start))
    points: list[TurningPoint] = []
    for ply in range(len(turns), 0, -1):
        try:
            points[:0] = list(_turning_points(search, ply, positions[ply - 1], positions[ply]))
        except _OutOfWork:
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
