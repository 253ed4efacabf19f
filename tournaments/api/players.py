from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from games.actors import require_organiser
from games.api import players
from games.api.access import caller
from games.api.parsing import player_with_id
from games.api.requests import body
from games.models import Player
from tournaments.api.shapes import MergeSerializer
from tournaments.services.merge import merge_players


class PlayerViewSet(players.PlayerViewSet):
    @extend_schema(request=MergeSerializer)
    @action(detail=True, methods=["post"])
    def merge(self, request: Request, pk: str) -> Response:
        """Make this duplicate one with another player. Its id keeps resolving."""
        require_organiser(caller(request))
        player = get_object_or_404(Player, pk=pk)
        into = player_with_id(body(request, MergeSerializer)["into"], field="into")
        return Response(self.get_serializer(merge_players(player=player, into=into, by=caller(request))).data)
