"""Who sits where in one round: by table, and by name."""

from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.models import Match, Player
from games.refusals import say
from tournaments import queries
from tournaments.models import Pairing, RoundOff, Tournament


class Table(NamedTuple):
    """The colours are those of the first game."""

    number: int | None
    red: Player
    green: Player
    match: Match | None
    round_name: str


class Seat(NamedTuple):
    """Either a table, a colour and an opponent, or the reason for having none."""

    player: Player
    table: int | None = None
    colour: str = ""
    opponent: Player | None = None
    reason: str = ""


@dataclass(frozen=True)
class Seating:
    number: int
    numbers: list[int]
    name: str
    tables: list[Table]
    seats: list[Seat]

    @property
    def unplayed(self) -> list[Table]:
        return [table for table in self.tables if table.match is None or table.match.is_open]

    @property
    def unseated(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.reason]


def seating(tournament: Tournament, asked: int | None = None) -> Seating | None:
    """The round asked for, or else what is being played now. None until a round has been published."""
    known = [pairing for pairing in queries.pairings(tournament) if _has_two(pairing) or _is_bye(pairing)]
    numbers = sorted({pairing.event_round for pairing in known})
    if not numbers:
        return None
    number = asked if asked in numbers else _current(tournament, known)
    shown = [pairing for pairing in known if pairing.event_round == number]
    if asked not in numbers:
        shown += [pairing for pairing in known if pairing.event_round > number and _open_early(tournament, pairing)]
    tables = [_table(tournament, pairing) for pairing in shown if _has_two(pairing)]
    seats = _resting(tournament, number)
    for player in filter(None, (pairing.first or pairing.second for pairing in shown if pairing.bye)):
        seats[player.pk] = Seat(player, reason=_("Bye"))
    for table in tables:
        seats[table.red.pk] = Seat(table.red, table.number, "red", table.green)
        seats[table.green.pk] = Seat(table.green, table.number, "green", table.red)
    return Seating(
        number=number,
        numbers=numbers,
        name=" · ".join(dict.fromkeys(pairing.round_name for pairing in shown)),
        tables=sorted(tables, key=lambda table: table.number or 0),
        seats=sorted(seats.values(), key=lambda seat: (bytes(seat.player.public_sort_key), seat.player.pk)),
    )


def full_round_name(tournament: Tournament, pairing: Pairing) -> str:
    """With its group, if it is in one."""
    rules = tournament.rules
    if rules.stage_kind(pairing.stage) == "table" and (stage := rules.stage_label(pairing.stage)) != rules.label:
        return f"{say(stage)} · {pairing.round_name}"
    return pairing.round_name


def _has_two(pairing: Pairing) -> bool:
    return bool(pairing.first_id and pairing.second_id)


def _is_bye(pairing: Pairing) -> bool:
    return pairing.bye and bool(pairing.first_id or pairing.second_id)


def _current(tournament: Tournament, known: list[Pairing]) -> int:
    """A Swiss has moved on to its latest round, even if an earlier result has been undone."""
    unplayed = [each.event_round for each in known if _has_two(each) and not (each.match and each.match.result)]
    return min(unplayed) if unplayed and not tournament.rules.pairs_by_round else known[-1].event_round


def _open_early(tournament: Tournament, pairing: Pairing) -> bool:
    """A bracket's match begins once it has its players, while the round before is still being played."""
    return tournament.rules.stage_kind(pairing.stage) == "bracket" and bool(pairing.match and pairing.match.is_open)


def _table(tournament: Tournament, pairing: Pairing) -> Table:
    red, green = pairing.match.players if pairing.match else (pairing.first, pairing.second)
    assert red
    assert green
    return Table(pairing.table, red, green, pairing.match, full_round_name(tournament, pairing))


def _resting(tournament: Tournament, number: int) -> dict[int, Seat]:
    """Why each player of a Swiss would have no table. Elsewhere, whoever has none is out or waiting."""
    if not tournament.rules.pairs_by_round:
        return {}
    off = dict(RoundOff.objects.filter(entry__tournament=tournament, round=number).values_list("entry", "half_point"))
    seats = {}
    for entry in tournament.entries.exclude(drawn_seed=None).select_related("player"):
        if entry.pk in off:
            reason = _("Round off, for half a point") if off[entry.pk] else _("Round off")
        else:
            reason = _("Withdrawn") if entry.withdrawn else _("Not paired in this round")
        seats[entry.player_id] = Seat(entry.player, reason=reason)
    return seats
