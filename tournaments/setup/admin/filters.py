"""The filters of the admin's lists. A value that a filter does not offer finds nothing."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.base.ids import row_id
from games.models import Match, Player
from tournaments.models import Phase, Season, Tournament
from tournaments.models.tournaments import format_choices

Choices = list[tuple[str, Any]]


class Filter(admin.SimpleListFilter):
    parameter_name: str

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        if not (value := self.value()):
            return queryset
        return self.narrow(queryset, value) if value in dict(self.lookup_choices) else queryset.none()

    def narrow(self, rows: QuerySet[Any], value: str) -> QuerySet[Any]:
        return rows.filter(**{self.parameter_name: value})


def _events(**where: Any) -> Choices:
    rows = Tournament.objects.filter(**where).order_by("-pk").values_list("pk", "name")
    return [(str(pk), name) for pk, name in rows]


class TournamentStatus(Filter):
    title, parameter_name = _("Status"), "status"

    def lookups(self, request: HttpRequest, model_admin: Any) -> Choices:
        return list(Tournament.Status.choices)


class TournamentFormat(Filter):
    title, parameter_name = _("Format"), "format"

    def lookups(self, request: HttpRequest, model_admin: Any) -> Choices:
        return format_choices()

    def narrow(self, rows: QuerySet[Any], value: str) -> QuerySet[Any]:
        return rows.filter(pk__in=Phase.objects.filter(format=value, implied=False).values("tournament"))


class NotEntered(Filter):
    title, parameter_name = _("Not yet entered in"), "not_in"

    def lookups(self, request: HttpRequest, model_admin: Any) -> Choices:
        return _events(status=Tournament.Status.REGISTRATION)

    def narrow(self, rows: QuerySet[Any], value: str) -> QuerySet[Any]:
        return rows.exclude(entries__tournament=value)


class MatchStatus(Filter):
    title, parameter_name = _("Status"), "status"

    def lookups(self, request: HttpRequest, model_admin: Any) -> Choices:
        return [*Match.Status.choices, ("disagree", gettext("Records disagree"))]

    def narrow(self, rows: QuerySet[Any], value: str) -> QuerySet[Any]:
        return rows.filter(records_disagree=True) if value == "disagree" else rows.filter(status=value)


class MatchEvent(Filter):
    title, parameter_name = _("Tournament"), "tournament"

    def lookups(self, request: HttpRequest, model_admin: Any) -> Choices:
        return [(Match.FRIENDLY, gettext("Friendlies")), *_events(started_at__isnull=False)]

    def narrow(self, rows: QuerySet[Any], value: str) -> QuerySet[Any]:
        return rows.filter(host=value) if value == Match.FRIENDLY else rows.filter(fixture__tournament=value)


class Topic(Filter):
    """Every event and season, and the one player whose page led here."""

    title, parameter_name = _("About"), "topic"

    def lookups(self, request: HttpRequest, model_admin: Any) -> Choices:
        kind, _colon, pk = (self.value() or "").partition(":")
        players = Player.objects.filter(pk=row_id(pk)) if kind == "player" else []
        seasons = [(season.topic, season.name) for season in Season.objects.all()]
        events = [(f"tournament:{pk}", name) for pk, name in _events()]
        return [(player.topic, player.staff_name) for player in players] + seasons + events
