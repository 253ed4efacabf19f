"""The rules of Átara. Cells are named by their notation: `a5`, and `O` for the centre."""

from games.rules.board import Colour
from games.rules.errors import BadPosition, BadVariant, IllegalTurn
from games.rules.outcome import Outcome, Side
from games.rules.position import Position
from games.rules.turns import CENTRE, Placement, Rotation, Slide, Turn, parse_turn
from games.rules.variant import DEFAULT_VARIANT, HOUSE_RULES, RING_COUNTS, SECTOR_COUNTS, Variant

__all__ = [
    "CENTRE",
    "DEFAULT_VARIANT",
    "HOUSE_RULES",
    "RING_COUNTS",
    "SECTOR_COUNTS",
    "BadPosition",
    "BadVariant",
    "Colour",
    "IllegalTurn",
    "Outcome",
    "Placement",
    "Position",
    "Rotation",
    "Side",
    "Slide",
    "Turn",
    "Variant",
    "parse_turn",
]
