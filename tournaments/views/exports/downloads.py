from django.http import Http404, HttpRequest, HttpResponse


def tournament_export(request: HttpRequest, pk: int = 0, what: str = "") -> HttpResponse:
    raise Http404


player_games = ratings_export = tournament_export
