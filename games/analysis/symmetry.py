"""The board is round, so a position is the same one with the whole board turned or mirrored.

Of all its images, the one that sorts first stands for it: its standard form.
"""

from functools import cache, lru_cache
from hashlib import blake2b

from games.rules import CENTRE, Placement, Position, Rotation, Side, Slide, Turn, Variant, parse_turn
from games.rules.board import board_of

_OTHER_COLOUR = str.maketrans("BW", "WB")


class Symmetry:
    """Takes the sector `origin`, counted from 0, to the first; `sense` is -1 for a mirror."""

    def __init__(self, variant: Variant, origin: int, sense: int) -> None:
        self._board, self._origin, self._sense = board_of(variant), origin, sense
        self._cells = {CENTRE: CENTRE} | {
            cell: ring[sense * (sector - origin) % variant.sectors]
            for ring in self._board.grid.rings.values()
            for sector, cell in enumerate(ring)
        }

    @property
    def inverse(self) -> "Symmetry":
        variant = self._board.variant
        return _symmetry(variant, -self._sense * self._origin % variant.sectors, self._sense)

    def turn(self, turn: Turn) -> Turn:
        if isinstance(turn, Rotation):
            return self._board.shorter_way[turn.ring, self._sense * turn.amount]
        if isinstance(turn, Slide):
            return Slide(self._cells[turn.origin], self._cells[turn.target])
        return Placement(self._cells[turn.cell])

    def text(self, position: Position) -> str:
        """The image of a position, as `Position.parse` reads it."""
        colours = position.colours.translate(_OTHER_COLOUR) if self._origin % 2 else position.colours
        pieces = [",".join(sorted([self._cells[cell] for cell in position.pieces(side)])) or "-" for side in Side]
        turns = [str(self.turn(turn)) if (turn := position.previous_turn(side)) else "-" for side in Side]
        return " ".join((str(position.variant), colours, *pieces, position.to_play.value, *turns))


class StandardForm:
    """`key` is the same for a position and all its images. It has 64 bits, and is stored, so it must never change."""

    def __init__(self, position: Position) -> None:
        images = {symmetry: symmetry.text(position) for symmetry in _candidates(position)}
        text = min(images.values())
        self.key = int.from_bytes(blake2b(text.encode(), digest_size=8).digest(), signed=True)
        self._ways = [symmetry for symmetry, image in images.items() if image == text]
        self._cells = position.cells

    def write(self, turn: Turn) -> str:
        """A turn as it is played in the standard form. Equivalent turns are written alike."""
        return min(str(way.turn(turn)) for way in self._ways)

    def read(self, written: str) -> Turn:
        """Back again, as seen from the position itself: the equivalent on the lowest sectors, or clockwise."""
        return min((way.inverse.turn(parse_turn(written)) for way in self._ways), key=self._order)

    def _order(self, turn: Turn) -> tuple[int, ...]:
        if isinstance(turn, Rotation):
            return (-turn.amount,)
        return tuple(map(self._cells.index, (turn.origin, turn.target) if isinstance(turn, Slide) else (turn.cell,)))


@lru_cache(maxsize=1024)
def standard_form(position: Position) -> StandardForm:
    return StandardForm(position)


def _candidates(position: Position) -> list[Symmetry]:
    """Only those that take one of a side's outermost pieces to the first sector need comparing."""
    variant = position.variant
    places = board_of(variant).grid.places
    pieces = position.pieces(Side.RED) or position.pieces(Side.GREEN)
    origins = [places[cell][1] for cell in pieces if cell[0] == pieces[0][0]] or range(variant.sectors)
    return [_symmetry(variant, origin, sense) for origin in origins for sense in (1, -1)]


@cache
def _symmetry(variant: Variant, origin: int, sense: int) -> Symmetry:
    return Symmetry(variant, origin, sense)
