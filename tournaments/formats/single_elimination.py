"""One loss and a player is out."""

from collections.abc import Mapping, Sequence
from functools import cache
from itertools import chain

from games.sentence import Sentence
from tournaments.formats.base import Format, StageKind
from tournaments.formats.brackets import THIRD_PLACE, bracket, crown, knockout_round_label, rounds_for, seed_order
from tournaments.formats.event import MAIN, Event, SlotKey
from tournaments.formats.options import Forecast, Option
from tournaments.formats.progress import knockout_standings
from tournaments.formats.slots import Fixture, Layout, LoserOf, Resolution, Seed, Slot, fill
from tournaments.formats.standings import Standing


@cache
def layout(rounds: int, third_place: bool) -> Layout:
    """The final comes last."""
    *earlier, final = bracket(MAIN, [Seed(number) for number in seed_order(rounds)])
    if third_place and earlier:
        upper, lower = earlier[-1]
        earlier.append([Fixture(SlotKey(THIRD_PLACE, 1, 0), rounds, (LoserOf(upper.key), LoserOf(lower.key)))])
    return tuple(chain(*earlier, final))


class SingleElimination(Format):
    name = "single-elimination"
    label = Sentence("Knockout")
    options = (
        Option(
            name="third_place",
            kind=bool,
            default=False,
            minimum=None,
            maximum=None,
            label=Sentence("Match for third place"),
            help=Sentence("The losers of the semi-finals play each other. It needs at least 4 players."),
        ),
    )

    def length(self, settled: Mapping[str, int], field: int) -> Forecast:
        matches = field - 1 + _has_third_place(settled, field)
        return Forecast(rounds_for(field), matches, matches)

    def resolve(self, event: Event) -> Resolution:
        field = len(event.seeds)
        slots = fill(layout(rounds_for(field), _has_third_place(self.settled(event), field)), event)
        return crown(slots, slots[-1], event)

    def standings(self, event: Event) -> list[Standing]:
        return knockout_standings(event, self.resolve(event), self.round_label)

    def stage_kind(self, stage: str) -> StageKind:
        return "bracket"

    def stage_label(self, stage: str) -> Sentence:
        return Sentence("Third place") if stage == THIRD_PLACE else self.label

    def round_label(self, key: SlotKey, slots: Sequence[Slot]) -> Sentence:
        return knockout_round_label(key, slots)


def _has_third_place(settled: Mapping[str, int], field: int) -> bool:
    return bool(settled["third_place"]) and field >= 4
