"""What the pairing needs to know about each player, and who should start as Red."""

from collections.abc import Iterable
from dataclasses import dataclass

from tournaments.formats.event import Event
from tournaments.formats.scorecards import Card, Kind, points
from tournaments.formats.swiss.history import swiss_cards

RED, GREEN = 1, -1
# How much a player minds starting with the wrong colour.
WOULD_REPEAT, WOULD_UNBALANCE, MUST_CHANGE = 1, 3, 9


@dataclass(frozen=True, slots=True)
class Entrant:
    player: int
    half_points: int
    # Everybody they were paired with, forfeits included, and None for each bye.
    opponents: tuple[int | None, ...]
    # RED or GREEN for each match that they sat down to.
    colours: tuple[int, ...]
    # How much they want to start as Red; negative if they want Green.
    wish: int


def entrants(event: Event, players: Iterable[int]) -> list[Entrant]:
    """The players in pairing order: by points, then by seed."""
    chosen = set(players)
    field = [_entrant(player, card) for player, card in swiss_cards(event).items() if player in chosen]
    return sorted(field, key=lambda entrant: -entrant.half_points)


def colour_clash(a: Entrant, b: Entrant) -> int:
    """How much it matters that both want the same colour."""
    return min(abs(a.wish), abs(b.wish)) if a.wish * b.wish > 0 else 0


def higher_starts_red(higher: Entrant, lower: Entrant, table: int) -> bool:
    """The keener player has their way, then whoever had Green when they last differed, then the higher one."""
    if higher.wish != lower.wish:
        return higher.wish > lower.wish
    for ours, theirs in zip(reversed(higher.colours), reversed(lower.colours), strict=False):
        if ours != theirs:
            return ours == GREEN
    return higher.wish > 0 if higher.wish else table % 2 == 0


def _entrant(player: int, card: Card) -> Entrant:
    opponents = tuple(line.opponent for line in card if line.kind is not Kind.ROUND_OFF)
    colours = tuple(RED if line.starts_red else GREEN for line in card if line.kind in (Kind.PLAYED, Kind.PENDING))
    return Entrant(player, round(2 * points(card)), opponents, colours, _wish(colours))


def _wish(colours: tuple[int, ...]) -> int:
    if not colours:
        return 0
    balance = sum(colours)
    if abs(balance) > 1:
        return -balance * MUST_CHANGE
    if colours[-2:] == (colours[-1],) * 2 and balance != -colours[-1]:
        return -colours[-1] * MUST_CHANGE
    return -balance * WOULD_UNBALANCE or -colours[-1] * WOULD_REPEAT
