"""A variant's geometry, as tables built once. A set of cells is a bitboard: an integer with one bit for each."""

from collections.abc import Iterator
from enum import Enum
from functools import cache, reduce
from itertools import takewhile
from operator import or_

from games.rules.turns import CENTRE, Placement, Rotation, Slide, cell_name
from games.rules.variant import Variant

PIECES = 3
WINNING_CONNECTIONS = 4


class Colour(Enum):
    BLACK = "B"
    WHITE = "W"


# A direction is (rings inwards, sectors clockwise).
_ALONG = ((0, 1), (0, -1))
_DIAGONAL = ((1, 1), (1, -1), (-1, 1), (-1, -1))
_STRAIGHT = ((1, 0), (-1, 0))


class Grid:
    """The cells of one size of board and the lines between them, whatever their colours."""

    def __init__(self, rings: str, sectors: int) -> None:
        self.sectors = sectors
        self.rings = {ring: tuple(cell_name(ring, sector + 1) for sector in range(sectors)) for ring in rings}
        self.places = {
            cell: (depth, sector) for depth, ring in enumerate(self.rings.values()) for sector, cell in enumerate(ring)
        }
        self.cells = (*self.places, CENTRE)
        self.bits = {cell: 1 << number for number, cell in enumerate(self.cells)}
        self.placements = tuple(Placement(cell) for cell in self.rings["a"])
        self.black_lines = {cell: self._lines(cell, _ALONG + _DIAGONAL) for cell in self.cells}
        self.white_lines = {cell: self._lines(cell, _ALONG + _STRAIGHT) for cell in self.cells}
        self.paths = {cell: self._paths(cell) for cell in self.cells}
        self.touching = {
            cell: frozenset(line[0] for line in self.black_lines[cell] + self.white_lines[cell]) for cell in self.cells
        }
        self.slides = {
            origin: [(self.bits[target], Slide(origin, target)) for target in self.paths[origin]]
            for origin in self.cells
        }
        # Where a rotation takes each cell of a ring, by the sectors turned; a negative amount counts from the end.
        self.carried = {
            ring: [dict(zip(cells, cells[amount:] + cells[:amount], strict=True)) for amount in range(sectors)]
            for ring, cells in self.rings.items()
        }
        self._colourings: dict[str, Colouring] = {}

    def colouring(self, colours: str) -> "Colouring":
        if colours not in self._colourings:
            self._colourings[colours] = Colouring(self, colours)
        return self._colourings[colours]

    def mask(self, cells: tuple[str, ...]) -> int:
        return sum(self.bits[cell] for cell in cells)

    def names(self, mask: int) -> tuple[str, ...]:
        """The cells of a bitboard, by ring, then sector, the centre last."""
        return tuple(cell for cell, bit in self.bits.items() if mask & bit)

    def room(self, pieces: tuple[str, ...]) -> int:
        """How many more pieces fit on the outer ring, with an empty cell between any two."""
        if not pieces:
            return self.sectors // 2
        taken = sorted([self.places[cell][1] for cell in pieces])
        ends = [*taken[1:], taken[0] + self.sectors]
        return sum((end - start) // 2 - 1 for start, end in zip(taken, ends, strict=True))

    def _lines(self, cell: str, directions: tuple[tuple[int, int], ...]) -> list[tuple[str, ...]]:
        rings = list(self.rings.values())
        if cell == CENTRE:
            return [(inner,) for inner in rings[-1]]
        lines = [line for direction in directions if (line := tuple(self._walk(cell, *direction)))]
        return [*lines, (CENTRE,)] if cell in rings[-1] else lines

    def _walk(self, cell: str, inwards: int, clockwise: int) -> Iterator[str]:
        depth, sector = self.places[cell]
        # Colours alternate along a ring, so a line that way is never longer than one cell.
        for step in range(1, len(self.rings) if inwards else 2):
            if 0 <= (ring := depth + step * inwards) < len(self.rings):
                yield self.cells[ring * self.sectors + (sector + step * clockwise) % self.sectors]

    def _paths(self, origin: str) -> dict[str, tuple[int, int]]:
        """For each target, the cells that a slide to it covers, one way and the other.

        The two ways differ only on a deep, narrow board, where opposite diagonals meet on the far side.
        """
        paths: dict[str, tuple[int, int]] = {}
        for line in self.black_lines[origin] + self.white_lines[origin]:
            for length, target in enumerate(line, 1):
                path = self.mask(line[:length])
                paths[target] = (paths[target][0] if target in paths else path, path)
        return paths


class Colouring:
    """Every cell's range while the rings show these colours on sector 1."""

    def __init__(self, grid: Grid, colours: str) -> None:
        self.colours = colours
        self._bits = grid.bits
        self.black = {cell for cell, (depth, sector) in grid.places.items() if (colours[depth] == "B") != sector % 2}
        self.ranges: dict[str, int] = {}
        self.first_cells: dict[str, int] = {}
        for cell in grid.cells:
            lines = grid.black_lines[cell] if cell in self.black else grid.white_lines[cell]
            self.first_cells[cell] = grid.mask(tuple(line[0] for line in lines))
            self.ranges[cell] = self.first_cells[cell]
            for line in lines:
                self.ranges[cell] |= grid.mask(self._same_colour(cell, line))
        self.after_odd_rotation = {
            ring: colours[:depth] + ("W" if colours[depth] == "B" else "B") + colours[depth + 1 :]
            for depth, ring in enumerate(grid.rings)
        }

    def reach(self, pieces: tuple[str, ...]) -> int:
        """The union of these pieces' ranges."""
        return reduce(or_, (self.ranges[cell] for cell in pieces), 0)

    def connects(self, pieces: tuple[str, ...]) -> bool:
        """Whether a side's three pieces have enough connections to win."""
        a, b, c = pieces
        bits, first = self._bits, self.first_cells
        own = bits[a] | bits[b] | bits[c]
        count = (first[a] & own).bit_count() + (first[b] & own).bit_count() + (first[c] & own).bit_count()
        return count >= WINNING_CONNECTIONS

    def _same_colour(self, cell: str, line: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(takewhile(lambda other: (other in self.black) == (cell in self.black), line))


class Board:
    """A grid under a variant's house rules."""

    def __init__(self, variant: Variant) -> None:
        self.variant = variant
        self.grid = _grid(variant.ring_letters, variant.sectors)
        self.may_jump = "jump" in variant.house_rules
        self.may_take_back = "back" in variant.house_rules
        colours = "B" * variant.rings if "striped" in variant.house_rules else ("BW" * variant.rings)[: variant.rings]
        self.starting_colouring = self.grid.colouring(colours)
        half = variant.sectors // 2
        amounts = (1, -1) if "step" in variant.house_rules else (*range(1, half + 1), *range(-1, -half, -1))
        self.rotations = {ring: [Rotation(ring, amount) for amount in amounts] for ring in variant.ring_letters}
        # Each allowed rotation, written either way round, to its canonical form.
        self.shorter_way = {
            (turn.ring, amount): turn
            for turns in self.rotations.values()
            for turn in turns
            for amount in (turn.amount % variant.sectors, turn.amount % -variant.sectors)
        }


@cache
def _grid(rings: str, sectors: int) -> Grid:
    return Grid(rings, sectors)


@cache
def board_of(variant: Variant) -> Board:
    return Board(variant)
