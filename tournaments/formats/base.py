"""What every format answers. A new one subclasses `Format` and joins `FORMATS`."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Literal

from games.sentence import Sentence
from tournaments.formats.event import MAIN, DraftWarning, Draw, Event, Options, Pair, SlotKey
from tournaments.formats.options import Forecast, Option, Problem
from tournaments.formats.slots import Resolution, Slot
from tournaments.formats.standings import Standing

StageKind = Literal["bracket", "table", "rounds"]
FEWEST_PLAYERS = 2
# Of a format whose matches are all laid out at the start: a round robin of 141 players.
MOST_MATCHES = 10_000


class Format(ABC):
    name: str
    label: Sentence
    options: tuple[Option, ...] = ()
    default_tiebreaks: tuple[str, ...] = ()
    # Such a format has stored pairings, late entries and rounds off, and answers `pair`, `review` and `annotate`.
    pairs_by_round = False

    def settle(self, options: Options, field: int) -> dict[str, int]:
        """This format's options with a value for each, as they freeze at the start."""
        settled = {}
        for option in self.options:
            value = options.get(option.name)
            if value is None:
                value = option.default
            if value is not None:
                settled[option.name] = value
        return settled

    def problems(self, options: Options, field: int) -> list[Problem]:
        """Why an event with these options and this many players cannot start."""
        problems = self.option_problems(options)
        if field < FEWEST_PLAYERS:
            sentence = Sentence("A tournament needs at least 2 players, and this one has %(field)s.", field=field)
            problems.append(Problem(None, sentence))
        problems = problems or self.field_problems(self.settle(options, field), field)
        if problems or self.pairs_by_round:
            return problems
        matches = self.length(self.settle(options, field), field).matches
        sentence = Sentence(
            "%(field)s players would need %(matches)s matches, and the limit is %(most)s. Choose a shorter format.",
            field=field,
            matches=matches,
            most=MOST_MATCHES,
        )
        return [Problem(None, sentence)] if matches > MOST_MATCHES else []

    def option_problems(self, options: Options) -> list[Problem]:
        """The problems that no number of entries would mend."""
        return [problem for option in self.options if (problem := option.problem(options.get(option.name)))]

    def field_problems(self, settled: Mapping[str, int], field: int) -> list[Problem]:
        """The options that do not suit this many players."""
        return []

    def forecast(self, options: Options, field: int) -> Forecast:
        """How long the event will be; nothing at all if it cannot start."""
        if self.problems(options, field):
            return Forecast(0, 0, 0)
        return self.length(self.settle(options, field), field)

    @abstractmethod
    def length(self, settled: Mapping[str, int], field: int) -> Forecast:
        """The forecast for an event that can start."""

    @abstractmethod
    def resolve(self, event: Event) -> Resolution:
        """Who stands where, and whether the event is over."""

    @abstractmethod
    def standings(self, event: Event) -> list[Standing]:
        """Everybody in the event, best first."""

    def tables(self, event: Event) -> Mapping[str, list[Standing]]:
        """The table of each stage that has one."""
        return {MAIN: self.standings(event)} if self.default_tiebreaks else {}

    @abstractmethod
    def stage_kind(self, stage: str) -> StageKind:
        """How a page draws the stage."""

    def stage_label(self, stage: str) -> Sentence:
        return self.label

    def round_label(self, key: SlotKey, slots: Sequence[Slot]) -> Sentence:
        return Sentence("Round %(number)s", number=key.round)

    def pair(self, event: Event) -> Draw:
        """Pair the round after the published ones."""
        raise TypeError(f"{self.name} does not pair by round")

    def review(self, event: Event, pairs: Sequence[Pair]) -> list[DraftWarning]:
        """What the organiser should know before publishing these pairs as the next round."""
        raise TypeError(f"{self.name} does not pair by round")

    def annotate(self, event: Event, pairs: Sequence[Pair]) -> tuple[Pair, ...]:
        """The pairs of a hand-edited draft, with their notes brought up to date."""
        raise TypeError(f"{self.name} does not pair by round")

    def settled(self, event: Event) -> dict[str, int]:
        return self.settle(event.options, len(event.seeds))

    def tiebreak_order(self, event: Event) -> tuple[str, ...]:
        return event.tiebreaks or self.default_tiebreaks
