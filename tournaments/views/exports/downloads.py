"""Standings, results, ratings and games as files."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.models import Game, Match
from games.models.records import GameQuerySet
from games.notation.dates import write_date
from games.queries import hidden_names, public_record
from games.spreadsheets import write_csv
from games.views.players import player_or_404
from tournaments.models import Tournament
from tournaments.views.exports import tables


@require_safe
def tournament_export(request: HttpRequest, pk: int, what: str) -> HttpResponse:
    tournament = get_object_or_404(Tournament, pk=pk)
    if what == "standings.csv":
        return _spreadsheet(tables.standings(tournament), tournament.name[:60] + " " + _("Standings"))
    if what == "results.csv":
        return _spreadsheet(tables.results(tournament), tournament.name[:60] + " " + _("Results"))
    if what == "games.agn":
        return _records(Game.objects.filter(match__fixture__tournament=tournament), tournament.name)
    raise Http404


@require_safe
def player_games(request: HttpRequest, pk: int) -> HttpResponse:
    player = player_or_404(pk)
    return _records(Game.objects.of(player), player.public_name)


@require_safe
def ratings_export(request: HttpRequest) -> HttpResponse:
    return _spreadsheet(tables.ratings(), _("Ratings") + f" {timezone.localdate()}")


def _spreadsheet(rows: tables.Rows, name: str) -> HttpResponse:
    return _download(write_csv(rows), "text/csv", name, "csv")


def _records(games: GameQuerySet, name: str) -> HttpResponse:
    hidden = hidden_names()
    games = (
        games.current()
        .exclude(match__status=Match.Status.VOID)
        .select_related("match__first", "match__second")
        .defer("review")
        .order_by("match__played_at", "match_id", "number")
    )
    text = "\n".join(public_record(_dated(game), hidden) for game in games.iterator())
    return _download(text.encode(), "text/plain", name, "agn")


def _dated(game: Game) -> Game:
    """A record with no date of its own takes its match's, so that another club can import it."""
    if game.match.played_at and '[Date "' not in game.record:
        game.record = f'[Date "{write_date(timezone.localdate(game.match.played_at))}"]\n{game.record}'
    return game


def _download(content: bytes, kind: str, name: str, suffix: str) -> HttpResponse:
    disposition = content_disposition_header(True, f"{slugify(name)[:100] or 'atara'}.{suffix}") or ""
    return HttpResponse(content, f"{kind}; charset=utf-8", headers={"Content-Disposition": disposition})
