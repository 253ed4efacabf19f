"""The standings of a knockout: by how far each player got."""

from collections.abc import Callable, Sequence
from functools import cache
from math import inf
from typing import NamedTuple

from games.sentence import Sentence
from tournaments.formats.brackets import THIRD_PLACE, places_label
from tournaments.formats.event import MAIN, Event, SlotKey
from tournaments.formats.scorecards import match_cards, points, tally
from tournaments.formats.slots import LoserOf, Slot
from tournaments.formats.standings import Standing, Tables, levels, ranked

RoundLabel = Callable[[SlotKey, Sequence[Slot]], Sentence]


class Progress(NamedTuple):
    """How far a player got, as marks to compare and in words."""

    marks: tuple[float, ...]
    why: Sentence


def knockout_standings(event: Event, slots: Sequence[Slot], label: RoundLabel) -> Tables:
    cards, progress = match_cards(event, event.seeds, slots), _progress(event, slots, label)
    marks = {player: progress[player].marks for player in event.seeds}
    rows = [
        Standing(player, rank, points(cards[player]), {}, {}, progress[player].why, *tally(cards[player]))
        for player, rank, _ in ranked(levels(marks))
    ]
    return {MAIN: rows}


def _progress(event: Event, slots: Sequence[Slot], label: RoundLabel) -> dict[int, Progress]:
    """For everybody who stands in the slots, which come after their feeders."""
    bracket = [slot for slot in slots if not slot.places]
    placing = {player: slot for slot in slots if slot.places for player in slot.players}
    # A slot is worth the round in which its loser would be knocked out, which with two lives is a later one.
    second_chances = {
        source.slot: slot.event_round
        for slot in bracket
        for source in slot.sources or ()
        if isinstance(source, LoserOf)
    }

    @cache
    def round_name(stage: str, number: int) -> Sentence:
        return label(SlotKey(stage, number, 0), slots)

    def progress(player: int, last: Slot) -> Progress:
        depth = second_chances.get(last.key, last.event_round)
        name = round_name(last.key.stage, last.key.round)
        if not last.decided:
            return Progress((depth, 2), Sentence("Still in: %(round)s.", round=name))
        if last.winner == player:
            if player in event.withdrawn:
                return Progress((depth, 1), Sentence("Reached the final, but withdrew."))
            return Progress((depth, 2), Sentence("Won the tournament."))
        place, why = _place_in_hand(player, placing.get(player))
        return Progress((depth, 0, -place), why or Sentence("Knocked out: %(round)s.", round=name))

    last_slots = {player: slot for slot in bracket for player in slot.players}
    return {player: progress(player, slot) for player, slot in last_slots.items()}


def _place_in_hand(player: int, slot: Slot | None) -> tuple[float, Sentence | None]:
    """The place that a loser is sure of by their latest match for places, and why."""
    if slot is None or slot.places is None:
        return inf, None
    best, worst = slot.places
    if slot.key.stage == THIRD_PLACE:
        return (best, Sentence("Won the match for third place.")) if slot.winner == player else (inf, None)
    match = places_label(slot.places)
    if not slot.decided:
        return worst, Sentence("Still in: %(round)s.", round=match)
    if slot.winner != player:
        return worst, Sentence("Lost: %(round)s.", round=match)
    if len(slot.players) == 1:
        return best, Sentence("Nobody was left to play for this place.")
    return best, Sentence("Won: %(round)s.", round=match)
