"""Entering a player who turns up at the desk, from the roster or as somebody new."""

import secrets
from functools import partial

from django.db import transaction
from django.db.models import Exists, OuterRef
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from games.base.actors import Role
from games.base.admin.pages import admin_page, render_admin
from games.base.idempotency import once
from games.base.refusals import BadInput
from games.base.visitors import actor_of
from games.models import Player
from games.names import tidy
from games.players.queries import namesakes
from games.players.services.details import add_player
from tournaments.desk.buttons import answer, posted_number
from tournaments.entries.services.entries import check_in, enter
from tournaments.models import Tournament

MOST_FOUND = 8


@admin_page(Role.ORGANISER)
@require_http_methods(["GET", "HEAD", "POST"])
def enter_player(request: HttpRequest, pk: int) -> HttpResponse:
    tournament = get_object_or_404(Tournament, pk=pk)
    if request.method == "POST":
        return answer(request, reverse("desk", args=[pk]), partial(_enter, request, tournament))
    name = tidy(request.GET.get("q", ""))
    taking_part = tournament.entries.filter(player=OuterRef("pk"), withdrawn=False)
    if tournament.phase.rules.by_attendance:
        taking_part = taking_part.filter(checked_in=True)
    elif tournament.started_at:
        taking_part = taking_part.exclude(drawn_seed=None)
    found = Player.objects.listed().search(name, real_names=True).alphabetical(real_names=True)
    context = {
        "title": _("Late entry")
        if tournament.started_at and not tournament.phase.rules.by_attendance
        else _("Enter a player"),
        "tournament": tournament,
        "name": name,
        "found": found.annotate(entered=Exists(taking_part))[:MOST_FOUND] if name else [],
        "has_namesake": bool(name) and namesakes(name).exists(),
        "key": secrets.token_hex(16),
    }
    return render_admin(request, "desk/enter.html", context)


@transaction.atomic
def _enter(request: HttpRequest, tournament: Tournament) -> str:
    """Whoever is entered at the desk is standing at it, so they are checked in too."""
    by = actor_of(request)
    if "name" in request.POST:
        name = request.POST["name"]
        pk = once(key=request.POST.get("key"), request=name, by=by, make=lambda: add_player(name=name, by=by).pk)
    else:
        pk = posted_number(request, "player")
    if not (player := Player.objects.filter(pk=pk).first()):
        raise BadInput("invalid", _("That player is not on the roster."))
    entry, _changed = enter(tournament=tournament, player=player, by=by)
    comes_and_goes = tournament.phase.rules.by_attendance
    if tournament.check_in or comes_and_goes:
        check_in(entry=entry, by=by)
    if tournament.started_at and not comes_and_goes:
        return _("%(player)s is in, from the next round to be paired.") % {"player": player.staff_name}
    return _("%(player)s is in.") % {"player": player.staff_name}
