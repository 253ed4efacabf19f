"""The player that an address names."""

from django.http import Http404

from games.models import Player
from games.players.queries import find_player


def player_or_404(pk: int) -> Player:
    """The id of a duplicate leads to the player whom it was merged into."""
    try:
        return find_player(pk)
    except Player.DoesNotExist:
        raise Http404 from None
