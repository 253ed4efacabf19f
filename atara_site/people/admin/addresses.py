"""The players and the tournament that a page's address names."""

from django.http import Http404, HttpRequest, QueryDict
from django.shortcuts import get_object_or_404

from games.base.ids import row_id
from tournaments.models import Tournament


def ids_in(values: QueryDict, name: str) -> list[int]:
    ids = [row_id(text) for text in values.getlist(name) if text]
    if not all(ids):
        raise Http404
    return ids


def tournament_in(request: HttpRequest) -> Tournament | None:
    ids = ids_in(request.GET, "tournament")
    return get_object_or_404(Tournament, pk=ids[0]) if ids else None
