"""Choosing a duplicate's other half, and confirming the merge."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from games.actors import Role
from games.admin.pages import admin_page, render_admin
from games.models import Player
from games.names import tidy
from games.refusals import Refusal
from games.services.roster import roster_index
from games.views.players import player_or_404
from games.visitors import actor_of
from tournaments.admin.roster.addresses import ids_in
from tournaments.services.merge import merge_players, preview_merge

MOST_FOUND = 30


@admin_page(Role.ORGANISER)
def merge(request: HttpRequest, pk: int) -> HttpResponseBase:
    player = get_object_or_404(Player, pk=pk, erased=False)
    posted = request.method == "POST"
    if player.merged_into_id and not posted:
        return redirect("roster-merge", player.merged_into_id)
    context: dict[str, Any] = {"title": _("Merge a duplicate"), "player": player}
    if ids := ids_in(request.POST if posted else request.GET, "into"):
        into = player_or_404(ids[0])
        try:
            if not posted:
                context |= {"into": into, "move": preview_merge(player=player, into=into)}
                return render_admin(request, "admin/roster/merge_confirm.html", context)
            into = merge_players(player=player, into=into, by=actor_of(request))
        except Refusal as refusal:
            context["refusal"] = refusal
        else:
            names = {"player": player.name, "into": into.staff_name}
            messages.success(request, _("Merged %(player)s into %(into)s.") % names)
            return redirect("admin:games_player_change", into.pk)
    search = tidy(request.GET.get("q", ""))[:100]
    context |= {"search": search, "found": _candidates(player, search)}
    status = context["refusal"].status if posted and "refusal" in context else 200
    return render_admin(request, "admin/roster/merge.html", context, status=status)


def _candidates(player: Player, search: str) -> list[Player]:
    if search:
        found = Player.objects.listed().exclude(pk=player.pk).search(search, real_names=True)
        return list(found.alphabetical(real_names=True)[:MOST_FOUND])
    index = roster_index()
    return [each for each in index.same(player.name) + index.similar(player.name) if each != player][:MOST_FOUND]
