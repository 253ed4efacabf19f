"""Everybody plays everybody."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from math import comb

from games.sentence import Sentence
from tournaments.formats.base import Format, StageKind
from tournaments.formats.berger import berger_rounds, rounds_to_meet_all
from tournaments.formats.event import MAIN, Event, SlotKey
from tournaments.formats.options import Forecast, Option
from tournaments.formats.scorecards import match_cards
from tournaments.formats.slots import Fixture, Layout, Resolution, Seed, Slot, all_decided, fill
from tournaments.formats.standings import Standing, leader, table

ROUND_ROBIN_TIEBREAKS = ("head_to_head", "game_difference", "sonneborn_berger")


def all_play_all(stage: str, seeds: Sequence[int], nobody: int, cycles: int = 1) -> Iterator[Fixture]:
    """Fixtures among some seed numbers. `nobody` is a number beyond the field, which stands for the bye."""
    rounds = berger_rounds(len(seeds))
    for cycle in range(cycles):
        for number, pairs in enumerate(rounds, cycle * len(rounds) + 1):
            for index, (first, second) in enumerate(pairs):
                red, green = Seed(seeds[first]), Seed(nobody if second is None else seeds[second])
                if cycle % 2 and second is not None:
                    red, green = green, red
                yield Fixture(SlotKey(stage, number, index), number, (red, green), needs_winner=False)


@lru_cache(maxsize=32)
def layout(field: int, cycles: int) -> Layout:
    return tuple(all_play_all(MAIN, range(1, field + 1), field + 1, cycles))


class RoundRobin(Format):
    name = "round-robin"
    label = Sentence("Round robin")
    default_tiebreaks = ROUND_ROBIN_TIEBREAKS
    options = (
        Option(
            name="cycles",
            kind=int,
            default=1,
            minimum=1,
            maximum=20,
            label=Sentence("Cycles"),
            help=Sentence("How many times each player meets each other. Colours swap from one cycle to the next."),
        ),
    )

    def length(self, settled: Mapping[str, int], field: int) -> Forecast:
        matches = settled["cycles"] * comb(field, 2)
        return Forecast(settled["cycles"] * rounds_to_meet_all(field), matches, matches)

    def resolve(self, event: Event) -> Resolution:
        slots = self._slots(event)
        finished = all_decided(slots)
        return Resolution(tuple(slots), finished, leader(self.standings(event), event) if finished else None)

    def standings(self, event: Event) -> list[Standing]:
        return table(match_cards(event, event.seeds, self._slots(event)), self.tiebreak_order(event))

    def stage_kind(self, stage: str) -> StageKind:
        return "table"

    def _slots(self, event: Event) -> list[Slot]:
        return fill(layout(len(event.seeds), self.settled(event)["cycles"]), event)
