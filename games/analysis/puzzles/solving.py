"""Wins in one or two turns: finding them in a game, every way to solve them, and the best defence."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import accumulate
from typing import NamedTuple

from games.analysis.review.search import OutOfWork, Search
from games.analysis.review.win_in_one import winning_turn
from games.rules import Position, Turn


class Win(NamedTuple):
    """`ply` turns had been played. It was `missed` if the game went on with a turn that is no solution."""

    ply: int
    position: Position
    wins_in: int
    solutions: list[Turn]
    missed: bool


def wins_in_game(start: Position, turns: Sequence[Turn]) -> Iterator[Win]:
    """From the end backwards, for as long as the work lasts. Where any turn wins, there is nothing to solve."""
    search, positions = Search(), list(accumulate(turns, Position.play, initial=start))
    with suppress(OutOfWork):
        for ply, position in reversed(list(enumerate(positions))):
            options = list(position.successors())
            wins_in = 1 if winning_turn(position) else 2
            solutions = [turn for turn, after in options if search.lost(after, wins_in - 1)]
            if 0 < len(solutions) < len(options):
                yield Win(ply, position, wins_in, solutions, ply < len(turns) and turns[ply] not in solutions)


def winning_turns(position: Position) -> list[Turn]:
    return [turn for turn, after in position.successors() if after.outcome]


def best_defence(position: Position) -> Turn | None:
    """A turn that wins, else one that allows no win at once, else the one that leaves fewest ways to win."""
    options = dict(position.successors())
    safe = (turn for turn, after in options.items() if not winning_turn(after))
    return (
        winning_turn(position)
        or next(safe, None)
        or min(options, key=lambda turn: len(winning_turns(options[turn])), default=None)
    )


def solved_line(position: Position, solution: str) -> list[str]:
    """A solution played out against the best defence."""
    after = position.play(solution)
    reply = best_defence(after)
    return [solution, str(reply), str(winning_turn(after.play(reply)))] if reply else [solution]
