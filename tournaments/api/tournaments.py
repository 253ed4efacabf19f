from collections.abc import Callable
from typing import Any

from django.db import transaction
from django.db.models import Prefetch
from django_filters import rest_framework as filters
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.decorators import action
from rest_framework.mixins import ListModelMixin, RetrieveModelMixin
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import BaseSerializer
from rest_framework.viewsets import GenericViewSet

from games.actors import require_organiser
from games.api.access import caller
from games.api.requests import ID, body, only_once
from games.queries import whole_matches
from tournaments import queries
from tournaments.api import shapes
from tournaments.models import Tournament
from tournaments.services import lifecycle, setup, swiss

ROUND = rf"rounds/(?P<number>{ID})"
no_body = extend_schema(request=None)
for_round = extend_schema(request=None, parameters=[OpenApiParameter("number", int, OpenApiParameter.PATH)])


class TournamentFilter(filters.FilterSet):
    status = filters.ChoiceFilter(choices=Tournament.Status.choices)


class TournamentViewSet(ListModelMixin, RetrieveModelMixin, GenericViewSet[Tournament]):
    queryset = Tournament.objects.prefetch_related("rounds").order_by("pk")
    filterset_class = TournamentFilter
    lookup_value_regex = ID

    def get_serializer_class(self) -> type[BaseSerializer[Tournament]]:
        return shapes.TournamentSerializer if self.action == "list" else shapes.TournamentDetailSerializer

    def create(self, request: Request) -> Response:
        require_organiser(caller(request))
        settings = body(request, shapes.TournamentSerializer)
        pk = only_once(request, settings, lambda: setup.create_tournament(by=caller(request), **settings).pk)
        self.kwargs["pk"] = pk
        return Response(self.get_serializer(self.get_object()).data, 201)

    @extend_schema(request=shapes.TournamentChangeSerializer)
    @transaction.atomic
    def partial_update(self, request: Request, pk: str) -> Response:
        """The format, its options, the board and the start time freeze when it starts."""
        require_organiser(caller(request))
        settings = body(request, shapes.TournamentChangeSerializer, partial=True)
        if settings.pop("status", None) == Tournament.Status.CANCELLED:
            lifecycle.cancel(tournament=self.get_object(), by=caller(request))
        return self._change(setup.edit_tournament, **settings)

    @no_body
    @action(detail=True, methods=["post"])
    def start(self, request: Request, pk: str) -> Response:
        """Start it now. The first pairings may follow a moment later."""
        return self._change(lifecycle.start)

    @no_body
    @action(detail=True, methods=["post"])
    def cancel(self, request: Request, pk: str) -> Response:
        """Results stand; matches still to be played become void."""
        return self._change(lifecycle.cancel)

    @for_round
    @action(detail=True, methods=["post"], url_path=f"{ROUND}/publish")
    def publish(self, request: Request, pk: str, number: str) -> Response:
        """Publish the draft of a Swiss round."""
        return self._change(swiss.publish_round, number=int(number))

    @extend_schema(responses=shapes.PairingSerializer(many=True), filters=False)
    @action(detail=True)
    def pairings(self, request: Request, pk: str) -> Response:
        rows = self.get_object().pairings.prefetch_related(Prefetch("match", whole_matches()))
        return self._page(shapes.PairingSerializer, rows if caller(request).is_organiser else rows.published())

    @extend_schema(responses=shapes.StandingSerializer(many=True), filters=False)
    @action(detail=True)
    def standings(self, request: Request, pk: str) -> Response:
        """Best first."""
        return self._page(shapes.StandingSerializer, queries.standings(self.get_object()))

    def _change(self, service: Callable[..., object], **arguments: Any) -> Response:
        service(tournament=self.get_object(), by=caller(self.request), **arguments)
        return Response(self.get_serializer(self.get_object()).data)

    def _page(self, shape: type[BaseSerializer[Any]], rows: Any) -> Response:
        page = shape(self.paginate_queryset(rows), many=True, context=self.get_serializer_context())
        return self.get_paginated_response(page.data)
