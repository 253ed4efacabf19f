"""The rounds of a Swiss that are still to be paired, and the plan that is kept for them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from tournaments.formats.berger import berger_rounds
from tournaments.formats.event import Event, Pair, Plan
from tournaments.formats.swiss.history import present
from tournaments.formats.swiss.schedule import Meeting, Round, cannot_dead_end, complete, with_dummy

# In a larger field it would take scores of rounds to come near a dead end, and the search is too slow.
LARGEST_PLANNED_FIELD = 128


@dataclass(frozen=True)
class Way:
    """Rounds, from the next one on, that avoid the barred meetings."""

    rounds: list[Round]
    barred: frozenset[Meeting]


class Outlook:
    def __init__(self, event: Event, last_round: int) -> None:
        next_round = len(event.rounds) + 1
        self.players = present(event, next_round)
        numbers = range(next_round, max(next_round, last_round) + 1)
        self.fields = [with_dummy(present(event, number)) for number in numbers]
        self.met = frozenset[Meeting]().union(*map(meetings, event.rounds))
        self.keep_apart: frozenset[Meeting] = frozenset(pair for pair in event.keep_apart if len(pair) == 2)
        self.plan = [_round(pairs) for pairs in event.plan or ()]

    @property
    def needs_plan(self) -> bool:
        return (
            len(self.fields) > 1
            and 0 < len(self.players) <= LARGEST_PLANNED_FIELD
            and not cannot_dead_end(self.fields, self.met | self.keep_apart)
        )

    def best_way(self) -> Way | None:
        """To the end with pairs kept apart; failing that, without; failing that, as far as there is no rematch."""
        known = [*self.plan, *self._circle()]
        aims = [(self.met | self.keep_apart, len(self.fields))] if self.keep_apart - self.met else []
        aims += [(self.met, length) for length in range(len(self.fields), 1, -1)]
        for barred, length in aims:
            if rounds := complete(self.fields[:length], barred, known):
                return Way(rounds, barred)
        return None

    def way_after(self, first: Round, way: Way) -> list[Round] | None:
        """Rounds that start with `first` and then go as far as `way` does."""
        later = complete(self.fields[1 : len(way.rounds)], way.barred | first, [*way.rounds, *self.plan])
        return None if later is None else [first, *later]

    def dead_ends(self, first: Round) -> bool:
        """Whether every round could be paired without a rematch, but no way to do so is found after `first`."""
        way = self.best_way() if self.needs_plan else None
        if way is None or len(way.rounds) < len(self.fields):
            return False
        return self.way_after(first, Way(way.rounds, self.met)) is None

    def _circle(self) -> Iterator[Round]:
        for pairs in berger_rounds(len(self.players)):
            yield _round((self.players[a], None if b is None else self.players[b]) for a, b in pairs)


def meetings(pairs: Iterable[Pair]) -> Round:
    return _round((pair.first, pair.second) for pair in pairs)


def as_plan(rounds: Sequence[Round]) -> Plan:
    def order(guest: int | None) -> float:
        return float("inf") if guest is None else guest

    return [sorted((sorted(pair, key=order) for pair in pairs), key=lambda pair: order(pair[0])) for pairs in rounds]


def _round(pairs: Iterable[Iterable[int | None]]) -> Round:
    return frozenset(map(frozenset, pairs))
