"""The players and the tournament that a page's address names."""

from django.http import Http404, HttpRequest, QueryDict
from django.shortcuts import get_object_or_404

from games.admin.numbers import row_id
from games.models import Player
from games.queries import find_player
from tournaments.models import Tournament


def ids_in(values: QueryDict, name: str) -> list[int]:
    ids = [row_id(text) for text in values.getlist(name) if text]
    if not all(ids):
        raise Http404
    return ids


def tournament_in(request: HttpRequest) -> Tournament | None:
    ids = ids_in(request.GET, "tournament")
    return get_object_or_404(Tournament, pk=ids[0]) if ids else None


def player_or_404(pk: int) -> Player:
    """The id of a duplicate leads to the player whom it was merged into."""
    return find_player(get_object_or_404(Player, pk=pk).pk)
