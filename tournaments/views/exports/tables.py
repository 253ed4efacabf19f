"""The rows of each spreadsheet, under public names. A score is two numbers, so that it is never taken for a date."""

from collections.abc import Iterator

from django.utils import timezone
from django.utils.translation import gettext as _

from games.models import Match, PlayerRating
from games.refusals import say
from games.spreadsheets import Cell
from tournaments import queries
from tournaments.formats import TIEBREAKS
from tournaments.models import Pairing, Tournament

Rows = Iterator[list[Cell]]


def standings(tournament: Tournament) -> Rows:
    rows, players = queries.standings(tournament), queries.players_of(tournament)
    tiebreaks = list(dict.fromkeys(name for row in rows for name in row.tiebreaks))
    yield [
        *(_("Rank"), _("Player"), _("Points"), _("Matches won"), _("Matches drawn"), _("Matches lost")),
        *(say(TIEBREAKS[name]) for name in tiebreaks),
    ]
    for row in rows:
        name = players[row.player].public_name
        yield [row.rank, name, row.points, row.wins, row.draws, row.losses, *map(row.tiebreaks.get, tiebreaks)]


def results(tournament: Tournament) -> Rows:
    yield [
        *(_("Round"), _("Stage"), _("Table"), _("Date"), _("First player"), _("Second player")),
        *(_("Games won by the first"), _("Games won by the second"), _("Drawn games"), _("Winner"), _("Remark")),
    ]
    for pairing in queries.pairings(tournament):
        if pairing.match or (pairing.bye and (pairing.first or pairing.second)):
            yield [pairing.event_round, pairing.round_name, pairing.table, *_outcome(pairing)]


def ratings() -> Rows:
    yield [_("Rank"), _("Player"), _("Rating"), _("Deviation"), _("Provisional"), _("Matches"), _("Last match")]
    for rank, row in enumerate(PlayerRating.objects.select_related("player").iterator(), 1):
        yield [
            *(rank, row.player.public_name, round(row.value, 1), round(row.deviation, 1)),
            *(_("Yes") if row.rating.provisional else _("No"), row.matches, timezone.localdate(row.played_at)),
        ]


def _outcome(pairing: Pairing) -> list[Cell]:
    match = pairing.match
    if match is None:
        return [None, str(pairing.first or pairing.second), None, None, None, None, None, _("Bye")]
    score = match.score
    day = timezone.localdate(match.played_at) if score else None
    games = (*score.wins, score.draws) if score and score.played else (None, None, None)
    return [day, *map(str, match.players), *games, str(match.winner or ""), _remark(match)]


def _remark(match: Match) -> str:
    if match.score is None:
        return _("No result")
    if not match.score.played:
        return _("Double forfeit") if all(match.score.forfeit) else _("Forfeit")
    return _("Cut short") if match.score.cut_short else ""
