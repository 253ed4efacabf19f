"""A player entering an event, checking in, or leaving it before it starts."""

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.translation import gettext as _

from games.actors import Actor
from games.models import Player
from games.refusals import Refusal, WrongState
from tournaments.models import Tournament
from tournaments.services.entries import check_in, enter, remove_entry
from tournaments.views.portal.sending import finish
from tournaments.views.portal.signing import for_players, page_with_form


@page_with_form
@for_players
def tournament_enter(request: HttpRequest, player: Player, pk: int) -> HttpResponse:
    event = get_object_or_404(Tournament, pk=pk)
    if request.method != "POST":
        entry = event.entries.filter(player=player, withdrawn=False).first()
        return render(request, "portal/enter.html", {"event": event, "entry": entry})
    try:
        done = _act(request.POST.get("do", "enter"), event, player)
    except Refusal as refusal:
        return finish(request, reverse("me"), refusal.message, messages.ERROR)
    return finish(request, reverse("me"), done % {"tournament": event})


def _act(action: str, event: Tournament, player: Player) -> str:
    by, entry = Actor.of(player=player), event.entries.filter(player=player, withdrawn=False).first()
    if action == "enter":
        enter(tournament=event, player=player, by=by)
        return _("You have entered %(tournament)s.")
    if action == "leave":
        if entry:
            remove_entry(entry=entry, by=by)
        return _("You have left %(tournament)s.")
    if action == "check-in":
        if entry is None:
            raise WrongState("not-entered", _("Enter the tournament before you check in."))
        check_in(entry=entry, by=by)
        return _("You have checked in for %(tournament)s.")
    raise BadRequest
