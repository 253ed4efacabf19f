from typing import Any

from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.analysis.explorer.queries import explore
from games.analysis.forms import LONGEST_POSITION, ExplorerForm


class CountsSerializer(serializers.Serializer[Any]):
    games = serializers.IntegerField(help_text="Unfinished ones too.")
    red_wins = serializers.IntegerField()
    green_wins = serializers.IntegerField()
    draws = serializers.IntegerField()


class NextTurnSerializer(CountsSerializer):
    turn = serializers.CharField(help_text="As seen from the position asked about. Equivalent turns are one row.")


class ExploredPositionSerializer(CountsSerializer):
    next = NextTurnSerializer(many=True)


class PositionView(APIView):
    @extend_schema(
        parameters=[
            OpenApiParameter("position", {"type": "string", "maxLength": LONGEST_POSITION}, required=True),
            OpenApiParameter("player", int),
            OpenApiParameter("colour", enum=["red", "green"], description="The colour that `player` had."),
            OpenApiParameter("since", OpenApiTypes.DATE),
            OpenApiParameter("until", OpenApiTypes.DATE),
        ],
        responses=ExploredPositionSerializer,
    )
    def get(self, request: Request) -> Response:
        """The valid games that reached a position, or the same one with the whole board turned or mirrored."""
        form = ExplorerForm(request.query_params)
        return Response(ExploredPositionSerializer(explore(form.checked()["position"], form.choice)).data)
