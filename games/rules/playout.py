"""Made-up games that look like a beginner's."""

from itertools import combinations
from random import Random

from games.rules.board import board_of
from games.rules.outcome import Side
from games.rules.position import Position
from games.rules.turns import Rotation, Turn

_TURNS_WEIGHED = 4
_ROTATIONS_WEIGHED = 3


def play_out(start: Position, rng: Random) -> list[Turn]:
    """Play to the end on the board: win if possible, else draw the pieces together with the best of a few turns."""
    position, turns = start, []
    while options := list(position.successors()):
        turn, position = _choose(position, options, rng)
        turns.append(turn)
    return turns


def _choose(position: Position, options: list[tuple[Turn, Position]], rng: Random) -> tuple[Turn, Position]:
    if position.placing:
        return rng.choice(options)
    if wins := [option for option in options if option[1].connected]:
        return rng.choice(wins)
    # Rotations far outnumber slides, and would otherwise fill the game.
    rotations = [option for option in options if isinstance(option[0], Rotation)]
    slides = [option for option in options if not isinstance(option[0], Rotation)]
    pool = slides + rng.sample(rotations, min(len(rotations), _ROTATIONS_WEIGHED))
    weighed = rng.choices(pool, k=_TURNS_WEIGHED)
    return min(weighed, key=lambda option: _spread(option[1], position.to_play))


def _spread(position: Position, side: Side) -> int:
    """Roughly the steps between a side's pieces, pair by pair."""
    variant = position.variant
    places = board_of(variant).grid.places
    total = 0
    for one, other in combinations(position.pieces(side), 2):
        ring, sector = places[one]
        # The centre sorts last, so only `other` can be it; it lies just inside every sector.
        other_ring, other_sector = places.get(other, (variant.rings, sector))
        around = abs(sector - other_sector)
        total += max(abs(ring - other_ring), min(around, variant.sectors - around))
    return total
