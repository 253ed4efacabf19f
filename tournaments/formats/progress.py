"""The standings of a knockout: by how far each player got."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from games.sentence import Sentence
from tournaments.formats.brackets import THIRD_PLACE
from tournaments.formats.event import Event, SlotKey
from tournaments.formats.scorecards import match_cards, points, tally
from tournaments.formats.slots import LoserOf, Resolution, Slot
from tournaments.formats.standings import Standing, levels, ranked

RoundLabel = Callable[[SlotKey, Sequence[Slot]], Sentence]


class Progress(NamedTuple):
    """How far a player got, as marks to compare and in words."""

    marks: tuple[int, ...]
    why: Sentence


def knockout_standings(event: Event, resolution: Resolution, label: RoundLabel) -> list[Standing]:
    return by_progress(event, resolution.slots, knockout_progress(event, resolution.slots, label))


def by_progress(event: Event, slots: Sequence[Slot], progress: Mapping[int, Progress]) -> list[Standing]:
    cards = match_cards(event, event.seeds, slots)
    marks = {player: progress[player].marks for player in event.seeds}
    return [
        Standing(player, rank, points(cards[player]), {}, {}, progress[player].why, *tally(cards[player]))
        for player, rank, _ in ranked(levels(marks))
    ]


def knockout_progress(event: Event, slots: Sequence[Slot], label: RoundLabel) -> dict[int, Progress]:
    """For everybody who stands in the slots, which come after their feeders."""
    bracket = [slot for slot in slots if slot.key.stage != THIRD_PLACE]
    third = next((slot for slot in slots if slot.key.stage == THIRD_PLACE), None)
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
        if third and third.winner == player:
            return Progress((depth, 1), Sentence("Won the match for third place."))
        return Progress((depth, 0), Sentence("Knocked out: %(round)s.", round=name))

    last_slots = {player: slot for slot in bracket for player in slot.players}
    return {player: progress(player, slot) for player, slot in last_slots.items()}
