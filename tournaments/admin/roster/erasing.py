"""Confirming that a player is to be erased."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import redirect
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.actors import Role
from games.admin.pages import admin_page, render_admin
from games.forms import posted
from games.models import Match
from games.services.erasure import rows_of
from games.views.players import player_or_404
from games.visitors import actor_of
from tournaments.models import Tournament
from tournaments.services.erasure import erase_player


class EraseForm(forms.Form):
    understood = forms.BooleanField(
        label=_("I understand that this cannot be undone."),
        error_messages={"required": _("Tick the box to go ahead.")},
    )


@admin_page(Role.ORGANISER)
def erase(request: HttpRequest, pk: int) -> HttpResponseBase:
    player = player_or_404(pk)
    form = EraseForm(posted(request))
    if player.erased or form.is_valid():
        if not player.erased:
            player = erase_player(player=player, by=actor_of(request))
        messages.success(request, gettext("The name is erased. Their matches show “%(name)s”.") % {"name": player})
        return redirect("admin:games_player_changelist")
    entered = Tournament.objects.filter(entries__in=player.entries.filter(withdrawn=False)).order_by("pk")
    context = {
        "title": gettext("Erase %(player)s") % {"player": player.staff_name},
        "player": player,
        "form": form,
        "duplicates": rows_of(player).exclude(pk=player.pk),
        "matches": Match.objects.of(player).filter(status=Match.Status.FINISHED).count(),
        "waiting": entered.filter(status=Tournament.Status.REGISTRATION),
        "running": entered.filter(status=Tournament.Status.RUNNING),
        "new_name": gettext("Former player %(number)s") % {"number": player.pk},
    }
    return render_admin(request, "admin/roster/erase.html", context, status=400 if form.errors else 200)
