"""The published rounds of a Swiss, as slots and as scorecards."""

from collections.abc import Iterable

from tournaments.formats.event import MAIN, Event, SlotKey
from tournaments.formats.scorecards import Card, Kind, Line, match_cards
from tournaments.formats.slots import BYE, Seat, Slot


def published_slots(event: Event) -> list[Slot]:
    slots = []
    for number, pairs in enumerate(event.rounds, 1):
        for index, pair in enumerate(pairs):
            key = SlotKey(MAIN, number, index)
            seats: tuple[Seat, Seat] = pair.first, BYE if pair.second is None else pair.second
            winner: int | None = pair.first
            decided = True
            if pair.second is not None:
                outcome = event.result(key, pair.first, pair.second)
                winner, decided = outcome.winner if outcome else None, outcome is not None
            slots.append(Slot(key, number, seats, None, needs_winner=False, winner=winner, decided=decided))
    return slots


def swiss_cards(event: Event) -> dict[int, Card]:
    """Everybody's card, with a line for every published round."""
    byes = {
        (pair.first, number) for number, pairs in enumerate(event.rounds, 1) for pair in pairs if pair.second is None
    }

    def unpaired(player: int, number: int) -> Line:
        if (player, number) in byes:
            return Line(number, Kind.BYE, points=1.0)
        return Line(number, Kind.ROUND_OFF, points=float(event.rounds_off.get((player, number), 0)))

    def complete(player: int, matches: Iterable[Line]) -> Card:
        lines = {line.round: line for line in matches}
        return [lines.get(number) or unpaired(player, number) for number in range(1, len(event.rounds) + 1)]

    cards = match_cards(event, event.seeds, published_slots(event))
    return {player: complete(player, matches) for player, matches in cards.items()}


def active(event: Event) -> list[int]:
    return [player for player in event.seeds if player not in event.withdrawn]


def present(event: Event, number: int) -> list[int]:
    """Who is to be paired in a round, in seed order."""
    return [player for player in active(event) if (player, number) not in event.rounds_off]
