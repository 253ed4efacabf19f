"""What a tap on the interactive board may do next, for `turn-picker.js`."""

from typing import Any

from django.utils.translation import gettext

from games.refusals import say
from games.rules import IllegalTurn, Placement, Position, Rotation, Slide, Turn
from games.scoresheet import Scoresheet


def choices(sheet: Scoresheet) -> dict[str, Any]:
    """The legal turns, the reason against each other turn within reach, and where the next one is written."""
    position = sheet.verdict.position
    before, after = sheet.round_next_turn()
    return {
        "before": before,
        "after": after,
        "placing": position.placing,
        "pieces": position.pieces(position.to_play),
        "legal": [str(turn) for turn in position.legal_turns()],
        "refused": {str(turn): reason for turn in _within_reach(position) if (reason := _refusal(position, turn))},
        "closed": {
            cell: gettext("%(target)s is in range of the rival piece on %(rival)s.") % {"target": cell, "rival": rival}
            for rival in position.pieces(position.to_play.rival)
            for cell in position.range_of(rival)
        },
    }


def _within_reach(position: Position) -> list[Turn]:
    if position.placing:
        return [Placement(cell) for cell in position.cells]
    variant, half = position.variant, position.variant.sectors // 2
    pieces = position.pieces(position.to_play)
    return [
        *(Slide(piece, cell) for piece in pieces for cell in position.range_of(piece)),
        *(Rotation(ring, amount) for ring in variant.ring_letters for amount in range(1 - half, half + 1) if amount),
    ]


def _refusal(position: Position, turn: Turn) -> str | None:
    try:
        position.play(turn)
    except IllegalTurn as error:
        return say(error.sentence)
    return None
