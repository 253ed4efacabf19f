"""The list of tournaments, and each one's page."""

from typing import Any

from django.db.models import Count, F, OuterRef, Q, QuerySet, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from games.models import Match
from tournaments.models import Entry, Tournament
from tournaments.queries import field_of, obstacles
from tournaments.views.public.event import event_context
from tournaments.views.public.listing import listed_matches
from tournaments.views.public.live import live_page
from tournaments.views.public.paging import asked_number, page_of

Status = Tournament.Status
CARDS_A_PAGE = 24
STANDINGS_A_PAGE = 64
VOID_MATCHES_SHOWN = 50


def cards(status: str) -> QuerySet[Tournament]:
    """Tournaments with their `field` counted: the next to start first, or the latest first once they have."""
    taking_part = Q(drawn_seed__isnull=False) if status in (Status.RUNNING, Status.FINISHED) else Q(withdrawn=False)
    entries = Entry.objects.filter(taking_part, tournament=OuterRef("pk")).order_by().values("tournament")
    found = Tournament.objects.filter(status=status).select_related("champion").defer("plan")
    counted = found.annotate(field=Subquery(entries.annotate(count=Count("pk")).values("count")))
    if status == Status.REGISTRATION:
        return counted.order_by(F("starts_at").asc(nulls_last=True), "pk")
    return counted.order_by("-finished_at", "-pk")


@require_safe
def tournament_list(request: HttpRequest) -> HttpResponse:
    only = request.GET.get("status")
    statuses = [only] if only in Status.values else Status.values
    number = asked_number(request, "page") if only in Status.values else None
    pages = [(Status(status), page_of(cards(status), number, CARDS_A_PAGE)) for status in statuses]
    sections = [(status, page) for status, page in pages if page.rows]
    sections.sort(key=lambda section: section[0] != Status.RUNNING)
    return render(request, "public/tournaments.html", {"sections": sections, "narrowed": len(statuses) == 1})


@require_safe
def tournament_page(request: HttpRequest, pk: int) -> HttpResponse:
    stage, number, page = (
        request.GET.get("stage", "")[:20],
        asked_number(request, "round"),
        asked_number(request, "page"),
    )

    def context() -> dict[str, Any]:
        tournament = get_object_or_404(Tournament.objects.select_related("champion"), pk=pk)
        shared = {"tournament": tournament, "times": list(tournament.rounds.all())}
        return shared | (_play(tournament, stage, number, page) if tournament.started_at else _entries(tournament))

    return live_page(request, "tournament", context, query={"stage": stage, "round": number, "page": page})


def _play(tournament: Tournament, stage: str, number: int | None, page: int | None) -> dict[str, Any]:
    event = event_context(tournament, stage=stage, number=number)
    rows = event["standings"].rows
    void = listed_matches().filter(fixture__tournament=tournament, status=Match.Status.VOID, result__isnull=False)
    return event | {
        "field": len(rows),
        "forecast": tournament.rules.forecast(tournament.options, len(rows)),
        "page": page_of(rows, page, STANDINGS_A_PAGE),
        "void_matches": list(void[:VOID_MATCHES_SHOWN]),
    }


def _entries(tournament: Tournament) -> dict[str, Any]:
    entries = tournament.entries.select_related("player__rating").order_by("player__public_sort_key", "pk")
    entered, present = sum(not entry.withdrawn for entry in entries), field_of(tournament).count()
    return {
        "entries": entries,
        "takes_entries": tournament.open_entry and tournament.status == Status.REGISTRATION,
        "field": entered,
        "forecast": tournament.rules.forecast(tournament.options, entered),
        "waiting": obstacles(tournament, entered=entered, present=present),
    }
