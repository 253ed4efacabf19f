"""What a match's games add up to."""

from collections.abc import Sequence
from typing import NamedTuple

from games.models import Game
from games.score import Score, wins_needed


class Decision(NamedTuple):
    score: Score
    last_game: int


def decided_by(games: Sequence[Game], best_of: int) -> Decision | None:
    """The score, if the games leave no doubt of it. One that is missing, flagged or unfinished may be anybody's."""
    wins, draws = [0, 0], 0
    for expected, game in enumerate(games, start=1):
        if game.number != expected or not game.counts:
            return None
        side = _winning_side(game)
        if side is None:
            draws += 1
        else:
            wins[side] += 1
            if wins[side] == wins_needed(best_of):
                return Decision(Score((wins[0], wins[1]), draws), game.number)
    return None


def disagree(games: Sequence[Game], score: Score) -> bool:
    """Whether the records give a player more wins than the result does. Fewer only means that some are missing."""
    sides = [_winning_side(game) for game in games]
    return any(sides.count(side) > score.wins[side] for side in (0, 1))


def _winning_side(game: Game) -> int | None:
    if not game.counts or game.result == "1/2-1/2":
        return None
    return 0 if (game.result == "1-0") == game.first_is_red else 1
