"""Pair the next round: the best pairing after which the remaining rounds can still be paired."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from tournaments.formats.event import Draw, Event, Pair
from tournaments.formats.matching import Edge
from tournaments.formats.swiss.costs import Pairer
from tournaments.formats.swiss.entrants import Entrant, entrants, higher_starts_red
from tournaments.formats.swiss.notes import LOOK_AHEAD, annotate
from tournaments.formats.swiss.outlook import Outlook, Way, as_plan, meetings
from tournaments.formats.swiss.schedule import Round

# How many pairings are tried, from the best down, before a round of the plan is taken as it is.
CANDIDATES = 6


def draw(event: Event, last_round: int) -> Draw:
    outlook = Outlook(event, last_round)
    field = entrants(event, outlook.players)
    pairer = Pairer(field, event.keep_apart)
    best = pairer.best()
    way = outlook.best_way() if outlook.needs_plan else None
    if way is None:
        return Draw(annotate(_seat(best, field), field, event.keep_apart), None)

    rounds = _best_with_a_way_on(pairer, outlook, way)
    pairs = annotate(_seat(_edges(rounds[0], field), field), field, event.keep_apart)
    preferred = meetings(_seat(best, field))
    if pairer.total(_edges(rounds[0], field)) > pairer.total(best):
        pairs = tuple(
            pair if meetings([pair]) <= preferred else replace(pair, notes=(*pair.notes, LOOK_AHEAD)) for pair in pairs
        )
    # The plan keeps this round too, so that it still holds if the round is taken back.
    return Draw(pairs, as_plan(rounds))


def _best_with_a_way_on(pairer: Pairer, outlook: Outlook, way: Way) -> list[Round]:
    for pairing in islice(pairer.from_best(), CANDIDATES):
        first = meetings(_seat(pairing, pairer.field))
        if first.isdisjoint(way.barred) and (rounds := outlook.way_after(first, way)):
            return rounds
    # Rounds among the same players can be played in any order.
    numbers = [number for number in range(len(way.rounds)) if outlook.fields[number] == outlook.fields[0]]
    chosen = min(numbers, key=lambda number: pairer.total(_edges(way.rounds[number], pairer.field)))
    rounds = list(way.rounds)
    rounds[0], rounds[chosen] = rounds[chosen], rounds[0]
    return rounds


def _edges(pairs: Round, field: Sequence[Entrant]) -> list[Edge]:
    places: dict[int | None, int] = {entrant.player: place for place, entrant in enumerate(field)}
    places[None] = len(field)
    return sorted((min(places[a], places[b]), max(places[a], places[b])) for a, b in pairs)


def _seat(pairing: Sequence[Edge], field: Sequence[Entrant]) -> list[Pair]:
    """The pairs with their colours, leaders at the top table and the bye last."""
    pairs = []
    for table, (high, low) in enumerate(sorted(pairing, key=lambda edge: (edge[1] == len(field), edge))):
        if low == len(field):
            pairs.append(Pair(field[high].player, None))
        else:
            red, green = (high, low) if higher_starts_red(field[high], field[low], table) else (low, high)
            pairs.append(Pair(field[red].player, field[green].player))
    return pairs
