"""The desk: one page from which an event is run."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_safe

from games.actors import Role
from games.admin.pages import admin_page, render_admin
from games.queries import revision
from games.views.live import unchanged
from games.visitors import actor_of
from tournaments import queries
from tournaments.admin.desk.attention import attention
from tournaments.admin.desk.draft import draft_of
from tournaments.admin.desk.folding import fold_rounds
from tournaments.admin.desk.rounds import desk_rounds
from tournaments.models import KeepApart, Tournament
from tournaments.views.hall.prints import sheets_of


@admin_page(Role.SCORER)
@require_safe
def desk(request: HttpRequest, pk: int) -> HttpResponse:
    # Read before anything else: a change that lands in between is then shown again, rather than missed.
    history = revision()
    tournament = get_object_or_404(Tournament.objects.select_related("champion"), pk=pk)
    overdue = set(queries.overdue(tournament).values_list("pk", flat=True))
    # A deadline passes without a line in the history.
    version = f"{history}-{len(overdue)}"
    if response := unchanged(request, version):
        return response
    context = {"title": tournament.name, "tournament": tournament, "version": version, "sheets": sheets_of(tournament)}
    context |= _entries(tournament)
    if tournament.started_at:
        context |= _play(request, tournament, overdue)
    else:
        context["waiting"] = queries.why_waiting(tournament)
    return render_admin(request, "admin/desk/live.html" if "v" in request.GET else "admin/desk/desk.html", context)


def _entries(tournament: Tournament) -> dict[str, Any]:
    entries = tournament.entries.select_related("player").prefetch_related("rounds_off")
    listed = list(entries.order_by("player__sort_key", "player_id"))
    staying = [entry for entry in listed if not entry.withdrawn]
    absent = [entry.player.staff_name for entry in staying if tournament.check_in and not entry.checked_in]
    return {
        "entries": listed,
        "present": len(staying) - len(absent),
        "absent": absent,
        "takes_entries": _takes_entries(tournament),
        "kept_apart": KeepApart.objects.filter(first__tournament=tournament).select_related(
            "first__player", "second__player"
        ),
    }


def _takes_entries(tournament: Tournament) -> bool:
    if tournament.status == Tournament.Status.RUNNING and tournament.rules.pairs_by_round:
        return bool(tournament.rounds_published < tournament.options["rounds"])
    return tournament.status == Tournament.Status.REGISTRATION


def _play(request: HttpRequest, tournament: Tournament, overdue: set[int]) -> dict[str, Any]:
    by, search = actor_of(request), request.GET.get("q", "")
    rounds = desk_rounds(tournament, by, overdue)
    needs = attention(tournament, rounds)
    draft = draft_of(tournament) if by.is_organiser else None
    asked = request.GET.getlist("open")
    if rounds and not (draft or needs.missing):
        asked = [*asked, rounds[0].key]
    folds = list(fold_rounds(rounds, asked=asked, search=search))
    return {
        "rounds": rounds,
        "folds": folds,
        "folded": {fold.round.key for fold in folds if not fold.whole},
        "search": search,
        "attention": needs,
        "draft": draft,
        "to_attend": needs.count + bool(draft) + bool(tournament.failure),
    }
