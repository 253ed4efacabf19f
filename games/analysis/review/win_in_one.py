"""Whether the player to move can win at once, found without playing every legal turn.

A shortlist is drawn up from the bitboards. It may hold illegal or useless turns, since the rules then judge each
one, but it never leaves out a winning turn.
"""

from collections.abc import Iterator
from functools import cache, lru_cache

from games.rules import CENTRE, Position, Slide, Turn
from games.rules.board import Board, Colouring, Grid, board_of

Pieces = tuple[str, ...]


def winning_turn(position: Position) -> Turn | None:
    for turn in position.legal_turns() if position.placing else _shortlist(position):
        if (after := position.after(turn)) and after.outcome:
            return turn
    return None


def _shortlist(position: Position) -> Iterator[Turn]:
    """To win by blockade, a turn must at least close every step that the rival could take: its exits."""
    board, side = board_of(position.variant), position.to_play
    grid, own, rival = board.grid, position.pieces(side), position.pieces(side.rival)
    colouring, last = grid.colouring(position.colours), position.previous_turn(side.rival)
    # Turning a ring that the rival is not on leaves the colours under its pieces, and so its steps, as they are.
    first, bits = colouring.first_cells, grid.bits
    exits = (first[rival[0]] | first[rival[1]] | first[rival[2]]) & ~(bits[rival[0]] | bits[rival[1]] | bits[rival[2]])
    if isinstance(last, Slide):
        exits &= ~bits.get(last.origin, 0)

    a, b, c = own
    for piece, staying in (a, (b, c)), (b, (a, c)), (c, (a, b)):
        reach = colouring.ranges[piece]
        targets = reach & _connecting(grid, colouring, staying) | _closing(grid, colouring, staying, exits, reach)
        if targets:
            yield from (slide for bit, slide in grid.slides[piece] if bit & targets)
    for ring in sorted({a[0], b[0], c[0]} - {rival[0][0], rival[1][0], rival[2][0], CENTRE}):
        yield from _rotations(board, colouring, own, ring, exits)


def _rotations(board: Board, colouring: Colouring, own: Pieces, ring: str, exits: int) -> Iterator[Turn]:
    grid = board.grid
    yield from _connecting_rotations(board, colouring, own, ring)
    staying = tuple(cell for cell in own if cell[0] != ring)
    for odd, colours in enumerate((colouring, grid.colouring(colouring.after_odd_rotation[ring]))):
        if len(staying) == 2 and not _closing(grid, colours, staying, exits, _ring_mask(grid, ring)):
            continue
        guards, (a, b, c) = _guards(grid, colours), own
        for turn in board.rotations[ring]:
            if turn.amount % 2 == odd:
                carried = grid.carried[ring][turn.amount].get
                if not exits & ~(guards[carried(a, a)] | guards[carried(b, b)] | guards[carried(c, c)]):
                    yield turn


def _closing(grid: Grid, colouring: Colouring, staying: Pieces, exits: int, places: int) -> int:
    """Those of the places from which a third piece would close the exits that the two staying leave open."""
    guards = _guards(grid, colouring)
    exits &= ~(guards[staying[0]] | guards[staying[1]])
    while exits and places:
        highest = exits.bit_length() - 1
        places &= guards[grid.cells[highest]]
        exits ^= 1 << highest
    return places


@lru_cache(maxsize=256)
def _guards(grid: Grid, colouring: Colouring) -> dict[str, int]:
    """For each cell, those where a rival would be in conflict with a piece on it, one way or the other."""
    ranges = colouring.ranges
    return {
        cell: ranges[cell] | grid.mask(tuple(other for other in grid.paths[cell] if ranges[other] & bit))
        for cell, bit in grid.bits.items()
    }


@lru_cache(maxsize=20_000)
def _connecting(grid: Grid, colouring: Colouring, pair: Pieces) -> int:
    """The cells on which a third piece would win with these two."""
    near = (grid.touching[pair[0]] | grid.touching[pair[1]]) - {*pair}
    return grid.mask(tuple(cell for cell in near if colouring.connects((cell, *pair))))


def _connecting_rotations(board: Board, colouring: Colouring, own: Pieces, ring: str) -> Iterator[Turn]:
    """A rotation gains a connection only by carrying a piece next to one that stays."""
    grid = board.grid
    for staying in own:
        if staying != CENTRE and abs(ord(staying[0]) - ord(ring)) == 1:
            for carried in own:
                if carried[0] == ring:
                    gap = grid.places[staying][1] - grid.places[carried][1]
                    for amount in gap - 1, gap, gap + 1:
                        if turn := board.shorter_way.get((ring, amount % grid.sectors)):
                            moved = grid.carried[ring][turn.amount].get
                            colours = grid.colouring(colouring.after_odd_rotation[ring]) if amount % 2 else colouring
                            if colours.connects(tuple(map(moved, own, own))):
                                yield turn


@cache
def _ring_mask(grid: Grid, ring: str) -> int:
    return grid.mask(grid.rings[ring])
