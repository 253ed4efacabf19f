"""A table as it is shown: each row with its reason, and the sums behind its tiebreaks."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.utils.formats import get_format

from games.refusals import say
from tournaments.formats import TIEBREAKS, Standing
from tournaments.views.public.event.boxes import Entrant


class Figure(NamedTuple):
    text: str = ""
    dropped: bool = False


class WorkedRound(NamedTuple):
    """What one round adds to each tiebreak, in the table's order."""

    number: str
    opponent: Entrant | None
    figures: list[Figure]
    notes: list[str]


@dataclass
class Row:
    standing: Standing
    entrants: Mapping[int, Entrant]
    qualifies: bool

    @property
    def player(self) -> Entrant:
        return self.entrants[self.standing.player]

    @property
    def points(self) -> str:
        return figure(self.standing.points)

    @property
    def record(self) -> str:
        return f"{self.standing.wins}–{self.standing.draws}–{self.standing.losses}"

    @property
    def why(self) -> str:
        return say(self.standing.why)

    @cached_property
    def tiebreaks(self) -> list[str]:
        return [figure(value) for value in self.standing.tiebreaks.values()]

    @cached_property
    def working(self) -> list[WorkedRound]:
        names = list(self.standing.tiebreaks)
        rounds: dict[int, WorkedRound] = {}
        for column, name in enumerate(names):
            for term in self.standing.terms[name]:
                if term.round not in rounds:
                    opponent = None if term.opponent is None else self.entrants[term.opponent]
                    rounds[term.round] = WorkedRound(str(term.round), opponent, [Figure()] * len(names), [])
                line = rounds[term.round]
                line.figures[column] = Figure(figure(term.value), not term.counted)
                if term.note and (note := say(term.note)) not in line.notes:
                    line.notes.append(note)
        return [rounds[number] for number in sorted(rounds)]


@dataclass(frozen=True)
class Table:
    key: str
    rows: list[Row]
    tiebreaks: list[str]
    # Otherwise it ranks by how far each player got, and shows neither points nor tiebreaks.
    by_points: bool


def table_of(
    key: str,
    standings: Sequence[Standing],
    entrants: Mapping[int, Entrant],
    *,
    qualifiers: Collection[int] = (),
    by_points: bool = True,
) -> Table:
    names = standings[0].tiebreaks if standings and by_points else ()
    rows = [Row(standing, entrants, standing.player in qualifiers) for standing in standings]
    return Table(key, rows, [say(TIEBREAKS[name]) for name in names], by_points)


def figure(value: float) -> str:
    """3, 12.5 or −2, with the reader's decimal mark."""
    text = f"{value:g}".replace("-", "−")
    return text.replace(".", get_format("DECIMAL_SEPARATOR")) if "." in text else text
