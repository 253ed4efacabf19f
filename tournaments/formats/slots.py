"""A layout says where each match's players come from; `fill` says who stands there, given the results."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum

from tournaments.formats.event import Event, SlotKey


class Vacancy(Enum):
    BYE = "bye"
    UNDECIDED = "undecided"


Seat = int | Vacancy
BYE, UNDECIDED = Vacancy.BYE, Vacancy.UNDECIDED


@dataclass(frozen=True, slots=True)
class Seed:
    number: int


@dataclass(frozen=True, slots=True)
class PlaceIn:
    """`group` is the group's stage, such as "group-A"."""

    group: str
    place: int


@dataclass(frozen=True, slots=True)
class WinnerOf:
    slot: SlotKey


@dataclass(frozen=True, slots=True)
class LoserOf:
    slot: SlotKey


Source = Seed | PlaceIn | WinnerOf | LoserOf


@dataclass(frozen=True, slots=True)
class Fixture:
    """One entry of a layout: a slot before anybody stands in it."""

    key: SlotKey
    event_round: int
    sources: tuple[Source, Source]
    needs_winner: bool = True


Layout = tuple[Fixture, ...]


@dataclass(frozen=True, slots=True)
class Slot:
    key: SlotKey
    # Counts from 1 through the whole event; the slots that feed this one have lower ones.
    event_round: int
    seats: tuple[Seat, Seat]
    sources: tuple[Source, Source] | None
    needs_winner: bool
    winner: int | None
    # Nothing is left to play here: it has a result, or it is a bye.
    decided: bool = False

    @property
    def players(self) -> list[int]:
        return [seat for seat in self.seats if isinstance(seat, int)]


@dataclass(frozen=True)
class Resolution:
    slots: tuple[Slot, ...]
    finished: bool
    champion: int | None
    # The round that is due to be paired now, in a format that pairs by round.
    round_to_pair: int | None = None
    # Whether the groups have ended, in a format that has them.
    places_settled: bool = False


def fill(layout: Iterable[Fixture], event: Event, places: Mapping[str, Sequence[int]] | None = None) -> list[Slot]:
    """Seat the players in a layout, whose feeders come first. `places` has each group's qualifiers, once known."""
    winners: dict[SlotKey, Seat] = {}
    losers: dict[SlotKey, Seat] = {}

    def seat(source: Source) -> Seat:
        if isinstance(source, WinnerOf):
            return winners[source.slot]
        if isinstance(source, LoserOf):
            return losers[source.slot]
        if isinstance(source, Seed):
            return _nth(event.seeds, source.number)
        return UNDECIDED if places is None else _nth(places[source.group], source.place)

    slots = []
    for fixture in layout:
        key, sources = fixture.key, fixture.sources
        seats = seat(sources[0]), seat(sources[1])
        winners[key], losers[key] = winner, _ = _exits(fixture, *seats, event)
        player = winner if isinstance(winner, int) else None
        slots.append(
            Slot(key, fixture.event_round, seats, sources, fixture.needs_winner, player, winner is not UNDECIDED)
        )
    return slots


def all_decided(slots: Iterable[Slot]) -> bool:
    return all(slot.decided for slot in slots)


def _nth(players: Sequence[int], number: int) -> Seat:
    return players[number - 1] if number <= len(players) else BYE


def _exits(fixture: Fixture, first: Seat, second: Seat, event: Event) -> tuple[Seat, Seat]:
    """Who leaves a slot as its winner and as its loser. Where nobody does, a bye leaves instead."""
    if first is BYE:
        return second, BYE
    if second is BYE:
        return first, BYE
    if not (isinstance(first, int) and isinstance(second, int)):
        return UNDECIDED, UNDECIDED
    outcome = event.result(fixture.key, first, second)
    if outcome is None:
        return UNDECIDED, UNDECIDED
    if outcome.winner is not None:
        return (first, second) if outcome.winner == first else (second, first)
    if fixture.needs_winner and not outcome.forfeit:
        return UNDECIDED, UNDECIDED
    return BYE, BYE
