"""A position, and the turns that lead from it."""

from collections.abc import Iterator

from games.rules.board import PIECES, Board, Colour, Colouring, board_of
from games.rules.faults import why_illegal
from games.rules.outcome import Outcome, Side
from games.rules.position_text import read_position
from games.rules.turns import CENTRE, Placement, Rotation, Slide, Turn, parse_turn
from games.rules.variant import DEFAULT_VARIANT, Variant


class Position:
    """Immutable and hashable; made by `start`, `parse` or a turn.

    It is held from the mover's point of view ("own" and "rival"), so that a turn only swaps the two.
    """

    __slots__ = ("_board", "_colouring", "_connected", "_own", "_own_last", "_red_moves", "_rival", "_rival_last")

    def __init__(
        self,
        board: Board,
        colouring: Colouring,
        red_moves: bool,
        own: tuple[str, ...],
        rival: tuple[str, ...],
        own_last: Turn | None,
        rival_last: Turn | None,
        connected: bool,
    ) -> None:
        self._board = board
        self._colouring = colouring
        self._red_moves = red_moves
        self._own = own
        self._rival = rival
        self._own_last = own_last
        self._rival_last = rival_last
        self._connected = connected

    @staticmethod
    def start(variant: Variant = DEFAULT_VARIANT, first: Side = Side.RED) -> "Position":
        board = board_of(variant)
        return Position(board, board.starting_colouring, first is Side.RED, (), (), None, None, False)

    @staticmethod
    def parse(text: str) -> "Position":
        """Read what `str` writes. Raises BadPosition."""
        board, colouring, side, pieces, last = read_position(text)
        won = any(colouring.connects(cells) for cells in pieces.values() if len(cells) == PIECES)
        rival = side.rival
        return Position(board, colouring, side is Side.RED, pieces[side], pieces[rival], last[side], last[rival], won)

    @property
    def variant(self) -> Variant:
        return self._board.variant

    @property
    def to_play(self) -> Side:
        return Side.RED if self._red_moves else Side.GREEN

    @property
    def placing(self) -> bool:
        return len(self._own) < PIECES

    @property
    def cells(self) -> tuple[str, ...]:
        """Every cell of the board, by ring, then sector, the centre last; other lists of cells follow this order."""
        return self._board.grid.cells

    @property
    def colours(self) -> str:
        """The colour of sector 1 on each ring, from the outside in: `BWBW`."""
        return self._colouring.colours

    def colour(self, cell: str) -> Colour | None:
        if cell == CENTRE:
            return None
        return Colour.BLACK if cell in self._colouring.black else Colour.WHITE

    def pieces(self, side: Side) -> tuple[str, ...]:
        return tuple(sorted(self._own if side is self.to_play else self._rival, key=self._board.grid.bits.__getitem__))

    def piece_at(self, cell: str) -> Side | None:
        return self.to_play if cell in self._own else self.to_play.rival if cell in self._rival else None

    def previous_turn(self, side: Side) -> Turn | None:
        """That side's last slide or rotation; a placement counts as none."""
        return self._own_last if side is self.to_play else self._rival_last

    def range_of(self, cell: str) -> tuple[str, ...]:
        """The range that a piece has, or would have, on this cell."""
        return self._board.grid.names(self._colouring.ranges[cell])

    def side_range(self, side: Side) -> tuple[str, ...]:
        """The cells in range of any of a side's pieces, which are closed to its rival."""
        return self._board.grid.names(self._colouring.reach(self.pieces(side)))

    def connections(self, side: Side) -> tuple[tuple[str, str], ...]:
        """Each connection as (from, to); the two ways between a pair count separately."""
        pieces, first_cells, bits = self.pieces(side), self._colouring.first_cells, self._board.grid.bits
        return tuple((one, other) for one in pieces for other in pieces if first_cells[one] & bits[other])

    @property
    def connected(self) -> bool:
        """Whether the game has been won by connection. Free to ask, where `outcome` has to look for a legal turn."""
        return self._connected

    @property
    def outcome(self) -> Outcome | None:
        waiting = self.to_play.rival
        if self._connected:
            won = self._colouring.connects(self._rival)
            return Outcome(waiting if won else self.to_play, "connection")
        return None if any(self.successors()) else Outcome(waiting, "blockade")

    def legal_turns(self) -> list[Turn]:
        return [turn for turn, _ in self.successors()]

    def successors(self) -> Iterator[tuple[Turn, "Position"]]:
        """Each legal turn with the position it leads to, lazily."""
        for turn in self._candidates():
            if position := self.after(turn):
                yield turn, position

    def play(self, turn: Turn | str) -> "Position":
        """The position after a turn, or IllegalTurn with the reason."""
        if isinstance(turn, str):
            turn = parse_turn(turn)
        if position := self.after(turn):
            return position
        raise why_illegal(self, turn)

    def after(self, turn: Turn) -> "Position | None":
        """As `play`, but None for an illegal turn, with no time spent on why."""
        if self._connected:
            return None
        if len(self._own) < PIECES:
            return self._place(turn.cell) if type(turn) is Placement else None
        if type(turn) is Slide:
            return self._slide(turn)
        return self._rotate(turn) if type(turn) is Rotation else None

    def canonical(self, turn: Turn) -> Turn:
        """The turn as it is written on this board: a rotation goes the shorter way."""
        return self._board.shorter_way.get((turn.ring, turn.amount), turn) if type(turn) is Rotation else turn

    def _candidates(self) -> Iterator[Turn]:
        board = self._board
        if self.placing:
            yield from board.grid.placements
            return
        for origin in sorted(self._own):
            reach = self._colouring.ranges[origin]
            yield from [slide for target, slide in board.grid.slides[origin] if target & reach]
        for ring in sorted({cell[0] for cell in self._own} - {cell[0] for cell in self._rival} - {CENTRE}):
            yield from board.rotations[ring]

    def _place(self, cell: str) -> "Position | None":
        board, colouring = self._board, self._colouring
        grid, placed = board.grid, self._own + self._rival
        if cell[0] != "a" or cell not in grid.bits or cell in placed:
            return None
        if not grid.touching[cell].isdisjoint(placed):
            return None
        # A piece closes three cells at most, so from 16 sectors up there is always room for the sixth.
        if grid.sectors < 16 and grid.room((*placed, cell)) < 2 * PIECES - 1 - len(placed):
            return None
        return Position(board, colouring, not self._red_moves, self._rival, (*self._own, cell), None, None, False)

    def _slide(self, turn: Slide) -> "Position | None":
        origin, target = turn.origin, turn.target
        mover, second, third = self._own
        if origin == second:
            second = mover
        elif origin == third:
            third = mover
        elif origin != mover:
            return None
        board, colouring = self._board, self._colouring
        grid = board.grid
        bits, ranges = grid.bits, colouring.ranges
        if not ranges[origin] & bits.get(target, 0) or target in (second, third):
            return None
        # No rival can be on the path: it would already stand in this piece's range.
        x, y, z = self._rival
        closed = ranges[x] | ranges[y] | ranges[z]
        if not board.may_jump:
            closed |= bits[second] | bits[third]
        one_way, other_way = grid.paths[origin][target]
        if (one_way & closed and other_way & closed) or ranges[target] & (bits[x] | bits[y] | bits[z]):
            return None
        last, reply = self._own_last, self._rival_last
        takes_back = type(last) is Slide and last.origin == target and last.target == origin
        if takes_back and not board.may_take_back and not (type(reply) is Rotation and reply.ring == target[0]):
            return None
        own = (target, second, third)
        # A pair makes two connections at most, so two pairs must touch.
        near = grid.touching[target]
        won = (second in near) + (third in near) + (third in grid.touching[second]) > 1 and colouring.connects(own)
        return Position(board, colouring, not self._red_moves, self._rival, own, reply, turn, won)

    def _rotate(self, written: Rotation) -> "Position | None":
        board, ring, last = self._board, written.ring, self._own_last
        turn = board.shorter_way.get((ring, written.amount))
        x, y, z = self._rival
        if turn is None or ring in (x[0], y[0], z[0]) or (type(last) is Rotation and last.ring == ring):
            return None
        grid, colouring = board.grid, self._colouring
        carried = grid.carried[ring][turn.amount].get
        a, b, c = self._own
        if ring not in (a[0], b[0], c[0]):
            return None
        own = a, b, c = carried(a, a), carried(b, b), carried(c, c)
        if turn.amount % 2:
            colouring = grid.colouring(colouring.after_odd_rotation[ring])
        bits, ranges = grid.bits, colouring.ranges
        if (ranges[a] | ranges[b] | ranges[c]) & (bits[x] | bits[y] | bits[z]):
            return None
        if (ranges[x] | ranges[y] | ranges[z]) & (bits[a] | bits[b] | bits[c]):
            return None
        won = colouring.connects(own)
        return Position(board, colouring, not self._red_moves, self._rival, own, self._rival_last, turn, won)

    def _key(self) -> tuple[object, ...]:
        pieces = frozenset(self._own), frozenset(self._rival)
        return self._board.variant, self.colours, self._red_moves, pieces, self._own_last, self._rival_last

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Position) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def __reduce__(self) -> tuple[object, ...]:
        return Position.parse, (str(self),)

    def __str__(self) -> str:
        pieces = (",".join(self.pieces(side)) or "-" for side in Side)
        turns = (str(self.previous_turn(side) or "-") for side in Side)
        return " ".join((str(self.variant), self.colours, *pieces, self.to_play.value, *turns))

    def __repr__(self) -> str:
        return f"Position.parse({str(self)!r})"
