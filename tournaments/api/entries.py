from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import OpenApiParameter, PolymorphicProxySerializer, extend_schema
from rest_framework.decorators import action
from rest_framework.mixins import ListModelMixin
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.viewsets import GenericViewSet

from games.api.access import caller
from games.api.match_shapes import ConsentSerializer, PreviewSerializer, RehearsalSerializer
from games.api.matches import preview_response
from games.api.parsing import player_with_id
from games.api.requests import ID, body, only_once
from games.views.players import player_or_404
from tournaments.api.shapes import EntrySerializer, NewEntrySerializer
from tournaments.models import Entry, Tournament
from tournaments.services import entries, withdrawals

EntryOrPreview = PolymorphicProxySerializer("EntryOrPreview", [EntrySerializer, PreviewSerializer], None)


@extend_schema(parameters=[OpenApiParameter("id", int, OpenApiParameter.PATH, description="The tournament's id.")])
class EntryViewSet(ListModelMixin, GenericViewSet[Entry]):
    queryset = Entry.objects.none()
    serializer_class = EntrySerializer
    lookup_field = "player"
    lookup_value_regex = ID

    def get_queryset(self) -> QuerySet[Entry]:
        return get_object_or_404(Tournament, pk=self.kwargs["id"]).entries.all()

    def get_object(self) -> Entry:
        return get_object_or_404(self.get_queryset(), player=player_or_404(int(self.kwargs["player"])))

    @extend_schema(request=NewEntrySerializer, responses=dict.fromkeys((200, 201), EntrySerializer))
    def create(self, request: Request, id: str) -> Response:
        """Enter a player. A running Swiss takes late entries."""
        tournament, data = get_object_or_404(Tournament, pk=id), body(request, NewEntrySerializer)
        player = player_with_id(data["player"], field="player")

        def enter() -> bool:
            return entries.enter(tournament=tournament, player=player, seed=data.get("seed"), by=caller(request))[1]

        created = only_once(request, data, enter)
        self.kwargs["player"] = player.pk
        return Response(EntrySerializer(self.get_object()).data, 201 if created else 200)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"], url_path="check-in")
    def check_in(self, request: Request, id: str, player: str) -> Response:
        return Response(EntrySerializer(entries.check_in(entry=self.get_object(), by=caller(request))).data)

    @extend_schema(request=RehearsalSerializer, responses=EntryOrPreview)
    @action(detail=True, methods=["post"])
    def withdraw(self, request: Request, id: str, player: str) -> Response:
        """Results stand; matches yet to be played become forfeits."""
        entry, by = self.get_object(), caller(request)
        if body(request, RehearsalSerializer)["preview"]:
            return preview_response(withdrawals.preview_withdraw(entry=entry, by=by))
        return Response(EntrySerializer(withdrawals.withdraw(entry=entry, by=by)).data)

    @extend_schema(request=ConsentSerializer, responses=EntryOrPreview)
    @action(detail=True, methods=["post"])
    def reinstate(self, request: Request, id: str, player: str) -> Response:
        """Undo a withdrawal, and the forfeits that it caused."""
        entry, data, by = self.get_object(), body(request, ConsentSerializer), caller(request)
        if data["preview"]:
            return preview_response(withdrawals.preview_reinstate(entry=entry, by=by))
        return Response(EntrySerializer(withdrawals.reinstate(entry=entry, confirm=data["confirm"], by=by)).data)
