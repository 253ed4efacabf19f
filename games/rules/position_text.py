"""Reading a position's seven fields: `4x16 BBBW a1,a5,b3 a9,c12,O g b+3 d7-O`."""

from typing import NamedTuple

from games.rules.board import PIECES, Board, Colouring, board_of
from games.rules.errors import BadPosition, BadVariant, IllegalTurn, excerpt
from games.rules.outcome import Side
from games.rules.turns import CENTRE, Rotation, Slide, Turn, parse_turn
from games.rules.variant import Variant
from games.sentence import Sentence


class Fields(NamedTuple):
    board: Board
    colouring: Colouring
    to_play: Side
    pieces: dict[Side, tuple[str, ...]]
    previous_turns: dict[Side, Turn | None]


def read_position(text: str) -> Fields:
    words = text.lower().split()
    if len(words) != 7:
        raise BadPosition(Sentence("A position has seven fields, as in “4x16 BWBW - - r - -”."))
    variant, colours, red, green, to_play, red_turn, green_turn = words
    try:
        board = board_of(Variant.parse(variant))
    except BadVariant as error:
        raise BadPosition(error.sentence) from error
    if len(colours) != board.variant.rings or set(colours) - {"b", "w"}:
        raise BadPosition(
            Sentence("A position gives B or W for each of its %(rings)s rings.", rings=board.variant.rings)
        )
    if to_play not in ("r", "g"):
        raise BadPosition(Sentence("A position says who is to play with r or g."))
    fields = Fields(
        board,
        board.grid.colouring(colours.upper()),
        Side(to_play),
        {Side.RED: _read_cells(board, red), Side.GREEN: _read_cells(board, green)},
        {Side.RED: _read_turn(board, red_turn), Side.GREEN: _read_turn(board, green_turn)},
    )
    _check_pieces(fields)
    return fields


def _read_cells(board: Board, text: str) -> tuple[str, ...]:
    cells = () if text == "-" else tuple(CENTRE if cell == "o" else cell for cell in text.split(","))
    for cell in cells:
        if cell not in board.grid.bits:
            raise BadPosition(Sentence("There is no cell %(cell)s on this board.", cell=excerpt(cell)))
    return cells


def _read_turn(board: Board, text: str) -> Turn | None:
    if text == "-":
        return None
    try:
        turn = parse_turn(text)
    except IllegalTurn as error:
        raise BadPosition(error.sentence) from error
    if isinstance(turn, Slide) and turn.origin in board.grid.bits and turn.target in board.grid.bits:
        return turn
    if isinstance(turn, Rotation) and (turn.ring, turn.amount) in board.shorter_way:
        return board.shorter_way[turn.ring, turn.amount]
    raise BadPosition(Sentence("%(turn)s is not a slide or a rotation on this board.", turn=str(turn)))


def _check_pieces(fields: Fields) -> None:
    grid, colouring = fields.board.grid, fields.colouring
    own, rival = fields.pieces[fields.to_play], fields.pieces[fields.to_play.rival]
    if len({*own, *rival}) < len(own + rival):
        raise BadPosition(Sentence("Two pieces stand on the same cell."))
    if len(rival) > PIECES or len(rival) - len(own) not in (0, 1):
        raise BadPosition(Sentence("Each side has three pieces, and they are placed in turn."))
    if len(own) < PIECES:
        _check_placed(fields, own + rival)
    elif clash := colouring.reach(own) & grid.mask(rival) | colouring.reach(rival) & grid.mask(own):
        raise BadPosition(Sentence("The piece on %(cell)s stands in a rival's range.", cell=grid.names(clash)[0]))
    elif colouring.connects(own) and colouring.connects(rival):
        raise BadPosition(Sentence("Both sides cannot have won."))


def _check_placed(fields: Fields, placed: tuple[str, ...]) -> None:
    grid = fields.board.grid
    if any(fields.previous_turns.values()) or any(cell not in grid.rings["a"] for cell in placed):
        raise BadPosition(Sentence("No piece moves or leaves ring a until all six are placed."))
    if fields.colouring.reach(placed) & grid.mask(placed) or grid.room(placed) < 2 * PIECES - len(placed):
        raise BadPosition(Sentence("Placed pieces need an empty cell between them, and room for those to come."))
