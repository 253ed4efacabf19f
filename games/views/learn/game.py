"""A stored game's page and download."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from games.models import Game
from games.notation import read_games, replay
from games.queries import public_record
from games.views.learn.viewer import viewer_context
from games.views.learn.wording import how_it_ended, names_or_colours


@require_safe
def game_page(request: HttpRequest, pk: int, number: int) -> HttpResponse:
    """With `?frames`, the other positions, which `viewer.js` fetches once the page is on screen."""
    game = _find(pk, number)
    text = public_record(game)
    record = next(read_games(text))
    verdict = replay(record)
    names = names_or_colours(game.red.public_name, game.green.public_name)
    viewer = viewer_context(request, record, verdict, names, game.review)
    if "frames" in request.GET:
        return render(request, "board/frames.html", {"viewer": viewer})
    context = {
        "game": game,
        "text": text,
        "played_on": record.date or game.match.played_at,
        "numbers": game.match.games.current().values_list("number", flat=True),
        "ending": how_it_ended(verdict, names),
        "viewer": viewer,
    }
    return render(request, "board/game.html", context)


@require_safe
def download(request: HttpRequest, pk: int, number: int) -> HttpResponse:
    response = HttpResponse(public_record(_find(pk, number)), content_type="text/plain; charset=utf-8")
    response["Content-Disposition"] = content_disposition_header(True, f"atara-{pk}-{number}.agn") or ""
    return response


def _find(pk: int, number: int) -> Game:
    games = Game.objects.current().select_related("match__first", "match__second")
    return get_object_or_404(games, match__pk=pk, number=number)
