"""Why a turn is illegal. Each generator yields faults in the order in which the rules report them."""

from collections.abc import Iterator
from typing import Protocol

from games.rules.board import Board, Colouring, board_of
from games.rules.errors import IllegalTurn
from games.rules.outcome import Outcome, Side
from games.rules.turns import Placement, Rotation, Slide, Turn
from games.rules.variant import Variant
from games.sentence import Sentence


class Situation(Protocol):
    """What the reasons read of a position."""

    @property
    def variant(self) -> Variant: ...
    @property
    def to_play(self) -> Side: ...
    @property
    def placing(self) -> bool: ...
    @property
    def colours(self) -> str: ...
    @property
    def outcome(self) -> Outcome | None: ...
    def pieces(self, side: Side) -> tuple[str, ...]: ...
    def piece_at(self, cell: str) -> Side | None: ...
    def previous_turn(self, side: Side) -> Turn | None: ...
    def range_of(self, cell: str) -> tuple[str, ...]: ...


def why_illegal(position: Situation, turn: Turn) -> IllegalTurn:
    """The first fault of a turn that the position has refused."""
    return next(faults(position, turn))


def faults(position: Situation, turn: Turn) -> Iterator[IllegalTurn]:
    """Only the first is meaningful: each check takes those before it as passed."""
    board = board_of(position.variant)
    yield from _off_the_board(board, turn)
    if outcome := position.outcome:
        yield IllegalTurn("game-over", Sentence("The game is over: %(side)s has won.", side=outcome.winner.label))
    if position.placing and not isinstance(turn, Placement):
        yield IllegalTurn("wrong-phase", Sentence("Nothing may slide or turn until all six pieces are placed."))
    match turn:
        case Placement(cell) if not position.placing:
            text = Sentence("%(cell)s is a placement, but all six pieces are already on the board.", cell=cell)
            yield IllegalTurn("wrong-phase", text, cell)
        case Placement(cell):
            yield from _placement(position, board, cell)
        case Slide():
            yield from _slide(position, board, turn)
        case Rotation():
            yield from _rotation(position, board, turn)


def _off_the_board(board: Board, turn: Turn) -> Iterator[IllegalTurn]:
    variant = board.variant
    if isinstance(turn, Rotation):
        if turn.ring not in board.grid.rings:
            text = Sentence(
                "There is no ring %(ring)s: this board's rings are a to %(last)s.",
                ring=turn.ring,
                last=variant.ring_letters[-1],
            )
            yield IllegalTurn("no-such-cell", text)
        return
    for cell in (turn.cell,) if isinstance(turn, Placement) else (turn.origin, turn.target):
        if cell not in board.grid.bits:
            text = Sentence(
                "There is no cell %(cell)s: this board has rings a to %(last)s and sectors 1 to %(sectors)s.",
                cell=cell,
                last=variant.ring_letters[-1],
                sectors=variant.sectors,
            )
            yield IllegalTurn("no-such-cell", text)


def _occupied(position: Situation, cell: str) -> Iterator[IllegalTurn]:
    if position.piece_at(cell):
        yield IllegalTurn("occupied", Sentence("There is already a piece on %(cell)s.", cell=cell), cell)


def _placement(position: Situation, board: Board, cell: str) -> Iterator[IllegalTurn]:
    if cell not in board.grid.rings["a"]:
        text = Sentence("Pieces are placed on the outer ring, a, and %(cell)s is not on it.", cell=cell)
        yield IllegalTurn("not-outer-ring", text, cell)
    yield from _occupied(position, cell)
    placed = position.pieces(position.to_play) + position.pieces(position.to_play.rival)
    for other in placed:
        if other in position.range_of(cell):
            text = Sentence(
                "%(cell)s is next to the piece on %(other)s: an empty cell must lie between any two pieces.",
                cell=cell,
                other=other,
            )
            yield IllegalTurn("too-close", text, cell, other)
    if board.grid.room((*placed, cell)) < 5 - len(placed):
        text = Sentence("A piece on %(cell)s would leave no room for the pieces still to be placed.", cell=cell)
        yield IllegalTurn("no-room", text, cell)


def _slide(position: Situation, board: Board, turn: Slide) -> Iterator[IllegalTurn]:
    side, origin, target = position.to_play, turn.origin, turn.target
    if position.piece_at(origin) is not side:
        text = Sentence(
            "%(side)s has no piece on %(cell)s, only on %(pieces)s.",
            side=side.label,
            cell=origin,
            pieces=", ".join(position.pieces(side)),
        )
        yield IllegalTurn("not-your-piece", text, origin)
    if target not in position.range_of(origin):
        text = Sentence("%(target)s is out of range of the piece on %(origin)s.", origin=origin, target=target)
        yield IllegalTurn("out-of-range", text, origin, target)
    yield from _occupied(position, target)
    yield from _path(position, board, turn)
    for rival in position.pieces(side.rival):
        if rival in position.range_of(target):
            text = Sentence(
                "From %(target)s the piece would have the rival piece on %(rival)s in its range.",
                target=target,
                rival=rival,
            )
            yield IllegalTurn("conflict", text, target, rival)
    reply = position.previous_turn(side.rival)
    ring_turned = isinstance(reply, Rotation) and reply.ring == target[0]
    if position.previous_turn(side) == Slide(target, origin) and not (board.may_take_back or ring_turned):
        text = Sentence(
            "%(side)s has just slid from %(target)s to %(origin)s and may not take that back.",
            side=side.label,
            origin=origin,
            target=target,
        )
        yield IllegalTurn("take-back", text, origin, target)


def _path(position: Situation, board: Board, turn: Slide) -> Iterator[IllegalTurn]:
    """Where two ways lead to the target, one open way is enough."""
    grid, origin, target = board.grid, turn.origin, turn.target
    friends = 0 if board.may_jump else grid.mask(position.pieces(position.to_play))
    ways = [way for way in grid.paths[origin][target] if not way & friends]
    if not ways:
        cell = grid.names(grid.paths[origin][target][0] & friends)[0]
        text = Sentence("The slide %(turn)s would pass over the piece on %(cell)s.", turn=str(turn), cell=cell)
        yield IllegalTurn("path-blocked", text, origin, cell, target)
    rivals, colouring = position.pieces(position.to_play.rival), grid.colouring(position.colours)
    for rival, _ in _threats(board, colouring, rivals, (target,)):
        text = Sentence("%(target)s is in range of the rival piece on %(rival)s.", target=target, rival=rival)
        yield IllegalTurn("in-rival-range", text, target, rival)
    if all(way & colouring.reach(rivals) for way in ways):
        for rival, cell in _threats(board, colouring, rivals, grid.names(ways[0])):
            text = Sentence(
                "The slide %(turn)s would pass over %(cell)s, which is in range of the rival piece on %(rival)s.",
                turn=str(turn),
                cell=cell,
                rival=rival,
            )
            yield IllegalTurn("crosses-rival-range", text, origin, cell, rival)


def _rotation(position: Situation, board: Board, turn: Rotation) -> Iterator[IllegalTurn]:
    side, ring, grid = position.to_play, turn.ring, board.grid
    if (ring, turn.amount) not in board.shorter_way:
        if "step" in board.variant.house_rules:
            text = Sentence("Under these house rules a ring turns one sector at a time.")
        else:
            text = Sentence("A ring turns by 1 to %(most)s sectors.", most=grid.sectors - 1)
        yield IllegalTurn("bad-amount", text)
    own, rivals = position.pieces(side), position.pieces(side.rival)
    if not any(cell[0] == ring for cell in own):
        text = Sentence("%(side)s has no piece on ring %(ring)s, so may not turn it.", side=side.label, ring=ring)
        yield IllegalTurn("ring-not-held", text, *grid.rings[ring])
    if sharing := [cell for cell in rivals if cell[0] == ring]:
        text = Sentence("Ring %(ring)s may not turn while a rival piece is on %(cell)s.", ring=ring, cell=sharing[0])
        yield IllegalTurn("ring-shared", text, *sharing)
    last = position.previous_turn(side)
    if isinstance(last, Rotation) and last.ring == ring:
        text = Sentence("%(side)s may not turn ring %(ring)s on two turns running.", side=side.label, ring=ring)
        yield IllegalTurn("ring-again", text, *grid.rings[ring])
    colouring = grid.colouring(position.colours)
    if turn.amount % 2:
        colouring = grid.colouring(colouring.after_odd_rotation[ring])
    moved = tuple(grid.carried[ring][turn.amount].get(cell, cell) for cell in own)
    for piece, cell in (*_threats(board, colouring, moved, rivals), *_threats(board, colouring, rivals, moved)):
        text = Sentence(
            "After %(turn)s the piece on %(cell)s would be in range of its rival on %(piece)s.",
            turn=str(turn),
            cell=cell,
            piece=piece,
        )
        yield IllegalTurn("conflict", text, cell, piece)


def _threats(
    board: Board, colouring: Colouring, pieces: tuple[str, ...], cells: tuple[str, ...]
) -> list[tuple[str, str]]:
    """Each (piece, cell) where the cell is in the piece's range."""
    return [(piece, cell) for cell in cells for piece in pieces if colouring.ranges[piece] & board.grid.bits[cell]]
