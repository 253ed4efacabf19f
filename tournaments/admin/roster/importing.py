from django.http import Http404, HttpRequest, HttpResponse


def import_players(request: HttpRequest, pk: int = 0) -> HttpResponse:
    raise Http404
