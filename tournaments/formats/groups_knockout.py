"""Round-robin groups, whose best players go on to a knockout."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from math import comb

from games.sentence import Sentence
from tournaments.formats.base import Format, StageKind
from tournaments.formats.brackets import crown, knockout_round_label, rounds_for
from tournaments.formats.event import MAIN, Event, Options, SlotKey
from tournaments.formats.groups import GROUP_PREFIX, group_rounds, groups_layout, knockout_layout, snake
from tournaments.formats.options import Forecast, Option, Problem
from tournaments.formats.progress import Progress, by_progress, knockout_progress
from tournaments.formats.round_robin import ROUND_ROBIN_TIEBREAKS
from tournaments.formats.scorecards import match_cards
from tournaments.formats.slots import Resolution, Slot, all_decided, fill
from tournaments.formats.standings import Standing, table

MOST_GROUPS = 128


class GroupsKnockout(Format):
    name = "groups-knockout"
    label = Sentence("Groups and knockout")
    default_tiebreaks = ROUND_ROBIN_TIEBREAKS
    options = (
        Option(
            name="groups",
            kind=int,
            default=None,
            minimum=1,
            maximum=MOST_GROUPS,
            label=Sentence("Groups"),
            help=Sentence("Leave it empty for groups of 3 to 6 players."),
        ),
        Option(
            name="qualifiers",
            kind=int,
            default=None,
            minimum=1,
            maximum=32,
            label=Sentence("Qualifiers from each group"),
            help=Sentence("How many of each group go on to the knockout. Left empty, it is usually 2."),
        ),
    )

    def settle(self, options: Options, field: int) -> dict[str, int]:
        chosen = super().settle(options, field)
        groups = chosen.get("groups") or _groups_for(field, chosen.get("qualifiers", 2))
        qualifiers = chosen.get("qualifiers") or (2 if groups == 1 or field // groups > 2 else 1)
        return {"groups": groups, "qualifiers": qualifiers}

    def option_problems(self, options: Options) -> list[Problem]:
        problems = super().option_problems(options)
        if not problems and options.get("groups") == options.get("qualifiers") == 1:
            sentence = Sentence("A single group needs at least 2 qualifiers, or there is no knockout to play.")
            problems.append(Problem("qualifiers", sentence))
        return problems

    def field_problems(self, settled: Mapping[str, int], field: int) -> list[Problem]:
        groups, qualifiers = settled["groups"], settled["qualifiers"]
        if field < 2 * groups:
            sentence = Sentence(
                "%(groups)s groups need at least %(needed)s players, and there are %(field)s.",
                groups=groups,
                needed=2 * groups,
                field=field,
            )
            return [Problem("groups", sentence)]
        if qualifiers > field // groups:
            sentence = Sentence(
                "%(qualifiers)s players cannot qualify from a group of %(size)s.",
                qualifiers=qualifiers,
                size=field // groups,
            )
            return [Problem("qualifiers", sentence)]
        return []

    def length(self, settled: Mapping[str, int], field: int) -> Forecast:
        groups = settled["groups"]
        through = groups * settled["qualifiers"]
        matches = sum(comb(len(seeds), 2) for seeds in snake(field, groups).values()) + through - 1
        return Forecast(group_rounds(field, groups) + rounds_for(through), matches, matches)

    def resolve(self, event: Event) -> Resolution:
        settled = self.settled(event)
        slots = self._group_slots(event)
        ended = all_decided(slots)
        places = self._qualified(event, settled["qualifiers"]) if ended else None
        slots += fill(knockout_layout(len(event.seeds), settled["groups"], settled["qualifiers"]), event, places)
        return replace(crown(slots, slots[-1], event), places_settled=ended)

    def tables(self, event: Event) -> Mapping[str, list[Standing]]:
        cards = match_cards(event, event.seeds, self._group_slots(event))
        tables = {}
        for stage, seeds in snake(len(event.seeds), self.settled(event)["groups"]).items():
            members = [event.seeds[number - 1] for number in seeds]
            tables[stage] = table({player: cards[player] for player in members}, self.tiebreak_order(event))
        return tables

    def standings(self, event: Event) -> list[Standing]:
        """The qualifiers by how far they got, then the others by their rank in their group, whose tiebreaks show."""
        slots = self.resolve(event).slots
        progress, in_group = {}, {}
        for stage, rows in self.tables(event).items():
            for row in rows:
                why = Sentence(
                    "%(group)s, place %(rank)s. %(why)s", group=self.stage_label(stage), rank=row.rank, why=row.why
                )
                progress[row.player], in_group[row.player] = Progress((0, -row.rank), why), row
        progress |= knockout_progress(event, [slot for slot in slots if slot.key.stage == MAIN], self.round_label)
        return [
            replace(row, tiebreaks=in_group[row.player].tiebreaks, terms=in_group[row.player].terms)
            for row in by_progress(event, slots, progress)
        ]

    def stage_kind(self, stage: str) -> StageKind:
        return "bracket" if stage == MAIN else "table"

    def stage_label(self, stage: str) -> Sentence:
        if stage == MAIN:
            return Sentence("Knockout")
        return Sentence("Group %(letter)s", letter=stage.removeprefix(GROUP_PREFIX))

    def round_label(self, key: SlotKey, slots: Sequence[Slot]) -> Sentence:
        return knockout_round_label(key, slots) if key.stage == MAIN else super().round_label(key, slots)

    def _group_slots(self, event: Event) -> list[Slot]:
        return fill(groups_layout(len(event.seeds), self.settled(event)["groups"]), event)

    def _qualified(self, event: Event, qualifiers: int) -> dict[str, list[int]]:
        return {
            stage: [row.player for row in rows if row.player not in event.withdrawn_early][:qualifiers]
            for stage, rows in self.tables(event).items()
        }


def _groups_for(field: int, qualifiers: int) -> int:
    """The most groups that make a power of two, hold three players or more, and leave somebody out."""
    groups = 2 if qualifiers == 1 else 1
    while groups < MOST_GROUPS and field // (2 * groups) > max(qualifiers, 2):
        groups *= 2
    return groups
