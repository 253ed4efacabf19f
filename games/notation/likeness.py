"""How like one turn is to another, as a pen would confuse them."""

from collections.abc import Iterator
from difflib import SequenceMatcher

from games.notation.tokens import read_turn
from games.rules import CENTRE, Placement, Rotation, Slide, Turn, Variant

SLIP = 1.0


def slips(turn: Turn | None, variant: Variant) -> Iterator[Turn]:
    """The turns one ring, one sector or one sign away, whether or not they fit the board."""
    match turn:
        case Placement(cell):
            yield from map(Placement, _neighbours(cell, variant))
        case Slide(origin, target):
            yield from (Slide(cell, target) for cell in _neighbours(origin, variant))
            yield from (Slide(origin, cell) for cell in _neighbours(target, variant))
        case Rotation(ring, amount):
            yield from (Rotation(ring, other) for other in (-amount, amount - 1, amount + 1))
            yield from (Rotation(chr(ord(ring) + step), amount) for step in (-1, 1))


def distance(written: str, turn: Turn) -> float:
    """For a turn that is not one of the `slips`: from 0, spelt alike, to 4, with nothing in common."""
    typed, spelt = _bare(str(read_turn(written) or written[:12])), _bare(str(turn))
    if typed == spelt:
        return 0
    return SLIP + 3 * (1 - SequenceMatcher(None, typed, spelt).ratio())


def _bare(text: str) -> str:
    """Without the signs, and with the centre as a zero, so that `d10` is spelt like `d1-O`."""
    return "".join(filter(str.isalnum, text.lower())).replace("o", "0")


def _neighbours(cell: str, variant: Variant) -> list[str]:
    if cell == CENTRE:
        return []
    ring, sector = cell[0], int(cell[1:])
    around = [f"{ring}{(sector + step - 1) % variant.sectors + 1}" for step in (-1, 1)]
    return around + [f"{chr(ord(ring) + step)}{sector}" for step in (-1, 1)]
