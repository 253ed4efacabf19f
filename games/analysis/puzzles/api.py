from django.db.models import QuerySet
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.mixins import ListModelMixin
from rest_framework.viewsets import GenericViewSet

from games.analysis.forms import PuzzleForm
from games.analysis.puzzles.queries import listed_puzzles
from games.base.addresses import public_url
from games.models import Puzzle


class PuzzleSerializer(serializers.Serializer[Puzzle]):
    id = serializers.IntegerField()
    position = serializers.CharField()
    wins_in = serializers.IntegerField(help_text="1 or 2 of the solver's turns.")
    solutions = serializers.ListField(child=serializers.CharField(), help_text="Every first turn that wins that soon.")
    missed = serializers.BooleanField(help_text="Whether the game went on with another turn.")
    match = serializers.IntegerField(source="game.match_id")
    game = serializers.IntegerField(source="game.number")
    url = serializers.SerializerMethodField()

    def get_url(self, puzzle: Puzzle) -> str:
        return public_url(self.context["request"], puzzle.get_absolute_url())


@extend_schema(parameters=[OpenApiParameter("wins_in", int, enum=[1, 2]), OpenApiParameter("missed_by", int)])
class PuzzleViewSet(ListModelMixin, GenericViewSet[Puzzle]):
    """Forced wins from the club's games, the newest first."""

    queryset = Puzzle.objects.none()
    serializer_class = PuzzleSerializer

    def get_queryset(self) -> QuerySet[Puzzle]:
        return listed_puzzles(**PuzzleForm(self.request.query_params).checked()).select_related("game")
