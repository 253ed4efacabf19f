"""A match: its score or its chances, its games, and the history of its result."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_safe

from games.models import Game, Match, PlayerRating
from games.notation import read_games, replay
from games.rules import Position
from games.visitors import actor_of
from tournaments.models import Round
from tournaments.views.public.listing import listed_matches, with_chances
from tournaments.views.public.live import live_page


@require_safe
def match_page(request: HttpRequest, pk: int) -> HttpResponse:
    def audience() -> str:
        player = actor_of(request).player
        if player is None:
            return "visitor"
        return "playing" if player.pk in get_object_or_404(Match, pk=pk).player_ids else "member"

    return live_page(request, "match", lambda: _context(pk), audience=audience)


def _context(pk: int) -> dict[str, Any]:
    match = get_object_or_404(listed_matches().select_related("pairing"), pk=pk)
    changes = {change.player_id: change for change in match.rating_changes.all()}
    ratings = PlayerRating.objects.in_bulk(match.player_ids) if match.is_open else {}
    pairing = getattr(match, "pairing", None)
    times = pairing and Round.objects.filter(tournament=pairing.tournament_id, number=pairing.event_round).first()
    return {
        "match": match,
        "sides": [(player, ratings.get(player.pk), changes.get(player.pk)) for player in match.players],
        "chances": with_chances([match])[0][1],
        "deadline": times.deadline if times else None,
        "games": [(game, _last_position(game)) for game in match.games.current().defer("review")],
        "claims": list(match.claims.filter(standing=True).select_related("by_player")) if match.is_open else [],
        "history": list(match.results.select_related("by_user", "by_player").order_by("-pk")),
    }


def _last_position(game: Game) -> Position | None:
    return replay(next(iter(read_games(game.record)))).position
