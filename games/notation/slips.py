"""The kinds of slip that a scoresheet can have, and how each is put right in its text."""

import re
from enum import StrEnum
from itertools import islice

from games.notation.record import GameRecord, row_of
from games.notation.tokens import TOKEN, read_turn
from games.rules import Placement, Position

_BARE_NUMBER = re.compile(r"([0-9]{1,4})(.*)")

# Where a change starts and ends in a text, and what goes there.
Change = tuple[int, int, str]


class Slip(StrEnum):
    MISWRITTEN = "miswritten"
    LEFT_OUT = "left-out"
    WRITTEN_TWICE = "written-twice"
    SWAPPED = "swapped"
    # With the same side's next turn, in the row below.
    ROWS_SWAPPED = "rows-swapped"
    NO_DASH = "no-dash"
    NO_DOT = "no-dot"


def repaired(game: GameRecord, start: Position, slip: Slip, ply: int, turn: str) -> str:
    """The text with a slip at this ply put right; unchanged if the record has no such ply."""
    spans = _spans(game)
    other = ply + {Slip.SWAPPED: 1, Slip.ROWS_SWAPPED: 2}.get(slip, 0)
    if not 1 <= ply <= other <= len(spans):
        return game.text
    begin, end = spans[ply - 1]
    match slip:
        case Slip.MISWRITTEN:
            changes = [(begin, end, turn)]
        case Slip.LEFT_OUT if ply % 2:
            changes = [(begin, begin, f"{turn} ")]
        case Slip.LEFT_OUT:
            point = _end_of_marks(game, spans[ply - 2][0])
            changes = [(point, point, f" {turn}")]
        case Slip.WRITTEN_TWICE:
            changes = [(len(game.text[:begin].rstrip(" ")), _end_of_marks(game, begin), "")]
        case Slip.SWAPPED | Slip.ROWS_SWAPPED:
            changes = [(begin, end, game.written_turns[other - 1]), (*spans[other - 1], game.written_turns[ply - 1])]
        case Slip.NO_DASH | Slip.NO_DOT:
            changes = [change for *_, change in missing_signs(game, start)]
    text = game.text
    for begin, end, written in reversed(changes):
        text = text[:begin] + written + text[end:]
    return text


def missing_signs(game: GameRecord, start: Position) -> list[tuple[Slip, int, str, Change]]:
    """Each number without its dot and slide without its dash, with its ply and how it should read.

    Whoever leaves one out leaves out many, so they are all repaired together.
    """
    written, spans = game.written_turns, _spans(game)
    placements = 6 - len(start.pieces(start.to_play) + start.pieces(start.to_play.rival))
    found: list[tuple[Slip, int, str, Change]] = []
    index = plies = 0
    while index < len(written):
        word, (begin, end) = written[index], spans[index]
        index += 1
        number = None if read_turn(word) else _BARE_NUMBER.fullmatch(word)
        if number and plies % 2 == 0 and abs(int(number[1]) - row_of(plies + 1)) <= 1:
            point = begin + len(number[1])
            found.append((Slip.NO_DOT, index, f"{number[1]}.", (point, point, ".")))
            if not (word := number[2]):
                continue
        plies += 1
        cells = [read_turn(each) for each in (word, *written[index : index + 1])]
        is_pair = [type(cell) for cell in cells] == [Placement, Placement]
        if plies > placements and is_pair and game.text[end : spans[index][0]].isspace():
            found.append((Slip.NO_DASH, index, "-".join(map(str, cells)), (end, spans[index][0], "-")))
            index += 1
    return found


def _spans(game: GameRecord) -> list[tuple[int, int]]:
    tokens = TOKEN.finditer(game.text, game.turns_offset)
    spans = (token.span(token.lastgroup) for token in tokens if token.lastgroup in ("turn", "unreadable"))
    return list(islice(spans, len(game.written_turns)))


def _end_of_marks(game: GameRecord, begin: int) -> int:
    return next(TOKEN.finditer(game.text, begin)).end()
