"""The players and the tournament that a page's address names."""

from django.http import Http404, HttpRequest, QueryDict
from django.shortcuts import get_object_or_404

from games.models import Player
from games.queries import find_player
from tournaments.models import Tournament


def ids_in(values: QueryDict, name: str) -> list[int]:
    texts = list(filter(None, values.getlist(name)))
    if not all(text.isascii() and text.isdigit() and len(text) < 18 for text in texts):
        raise Http404
    return list(map(int, texts))


def tournament_in(request: HttpRequest) -> Tournament | None:
    ids = ids_in(request.GET, "tournament")
    return get_object_or_404(Tournament, pk=ids[0]) if ids else None


def player_or_404(pk: int) -> Player:
    """The id of a duplicate leads to the player whom it was merged into."""
    return find_player(get_object_or_404(Player, pk=pk).pk)
