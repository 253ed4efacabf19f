"""Loading a tournament's stored facts as the `Event` that its format reads. Plain rows: this runs on every result."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from games.models import Match
from games.score import Score
from tournaments.formats import Event, Outcome, Pair, SlotKey
from tournaments.models import KeepApart, RoundOff, Tournament

_RESULT = ("first_wins", "second_wins", "draws", "first_forfeits", "second_forfeits")


class MatchRow(NamedTuple):
    pk: int
    key: SlotKey
    table: int | None
    players: tuple[int, int]
    status: str


@dataclass(frozen=True)
class Facts:
    event: Event
    matches: list[MatchRow]


def load_event(tournament: Tournament) -> Event:
    return load_facts(tournament).event


def load_facts(tournament: Tournament) -> Facts:
    by_round = tournament.rules.pairs_by_round
    matches, results = [], {}
    rows = tournament.fixtures.values_list(
        *("match", "stage", "round", "index", "table", "match__first", "match__second", "match__status"),
        *(f"match__result__{column}" for column in _RESULT),
    )
    for pk, stage, number, index, table, first, second, status, *result in rows:
        row = MatchRow(pk, SlotKey(stage, number, index), table, (first, second), status)
        matches.append(row)
        if result[0] is not None and not (by_round and status == Match.Status.VOID):
            results[row.key, frozenset(row.players)] = _outcome(row.players, *result)
    entries = list(
        tournament.entries.exclude(drawn_seed=None)
        .order_by("drawn_seed")
        .values_list("player_id", "withdrawn", "withdrawn_early")
    )
    event = Event(
        options=tournament.options,
        best_of=tournament.best_of,
        seeds=tuple(player for player, _, _ in entries),
        results=results,
        withdrawn=frozenset(player for player, withdrawn, _ in entries if withdrawn),
        withdrawn_early=frozenset(player for player, _, early in entries if early),
        tiebreaks=tuple(tournament.tiebreaks),
        **(_swiss_facts(tournament) if by_round else {}),
    )
    return Facts(event, matches)


def draft_pairs(tournament: Tournament) -> list[Pair]:
    rows = tournament.pairings.filter(draft=True).order_by("index").values_list("first", "second", "notes")
    return [Pair(first, second, tuple(notes)) for first, second, notes in rows]


def _outcome(players: tuple[int, int], first: int, second: int, draws: int, *forfeit: bool) -> Outcome:
    side = Score((first, second), draws, (forfeit[0], forfeit[1])).winner
    absent = frozenset(player for player, forfeits in zip(players, forfeit, strict=True) if forfeits)
    return Outcome(players, (first, second), draws, None if side is None else players[side], absent)


def _swiss_facts(tournament: Tournament) -> dict[str, Any]:
    rounds: list[list[Pair]] = [[] for _ in range(tournament.rounds_published)]
    published = tournament.pairings.published().filter(round__lte=len(rounds)).order_by("round", "index")
    for number, first, second, notes in published.values_list("round", "first", "second", "notes"):
        rounds[number - 1].append(Pair(first, second, tuple(notes)))
    off = RoundOff.objects.filter(entry__tournament=tournament).values_list("entry__player", "round", "half_point")
    apart = KeepApart.objects.filter(first__tournament=tournament).values_list("first__player", "second__player")
    return {
        "rounds": tuple(map(tuple, rounds)),
        "rounds_off": {(player, number): 0.5 if half else 0.0 for player, number, half in off},
        "keep_apart": frozenset(map(frozenset, apart)),
        "plan": tournament.plan,
    }
