"""Forced wins of up to three turns, found by trying every defence."""

from games.analysis.review.win_in_one import winning_turn
from games.rules import Position, Turn

HORIZON = 3
# Work is counted in positions searched, not in time, so that a game always gets the same review.
WORK_LIMIT = 60_000


class OutOfWork(Exception):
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
            raise OutOfWork
        if turns == 1:
            return winning_turn(position)
        if (position, turns) not in self._known:
            forcing = (turn for turn, after in position.successors() if self.lost(after, turns - 1))
            self._known[position, turns] = self._win(position, turns - 1) or next(forcing, None)
        return self._known[position, turns]
