"""One player at the desk: checking in, and the page of what can be arranged for them."""

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.views.decorators.http import require_safe

from games.actors import Role
from games.admin.pages import admin_page, render_admin
from games.models import Player
from games.visitors import actor_of
from tournaments.admin.desk.taps import answer
from tournaments.models import Entry, KeepApart, Tournament
from tournaments.services.entries import check_in


@admin_page(Role.SCORER)
def check_player_in(request: HttpRequest, pk: int, player: int) -> HttpResponse:
    entry = entry_or_404(pk, player)

    def act() -> None:
        check_in(entry=entry, present="absent" not in request.POST, by=actor_of(request))

    return answer(request, reverse("desk", args=[pk]), act)


@admin_page(Role.ORGANISER)
@require_safe
def player_page(request: HttpRequest, pk: int, player: int) -> HttpResponse:
    entry = entry_or_404(pk, player)
    tournament = entry.tournament
    others = tournament.entries.exclude(pk=entry.pk).select_related("player").order_by("player__sort_key", "player_id")
    pairs = KeepApart.objects.filter(Q(first=entry) | Q(second=entry)).values_list("first", "second")
    apart = {each for pair in pairs for each in pair}
    context = {
        "title": entry.player.staff_name,
        "tournament": tournament,
        "entry": entry,
        "free_rounds": _free_rounds(entry),
        "apart": [other.player for other in others if other.pk in apart],
        "others": [other.player for other in others if other.pk not in apart],
    }
    return render_admin(request, "admin/desk/player.html", context)


def _free_rounds(entry: Entry) -> list[int]:
    """The rounds in which the player is not paired: those to come, then those that they missed."""
    tournament = entry.tournament
    if not tournament.rules.pairs_by_round:
        return []
    last = tournament.rules.settle(tournament.options, tournament.entries.count())["rounds"]
    own = tournament.pairings.published().filter(Q(first=entry.player) | Q(second=entry.player))
    free = set(range(1, last + 1)) - set(own.values_list("round", flat=True))
    return sorted(free, key=lambda number: (number <= tournament.rounds_published, number))


def entry_or_404(pk: int, player: int) -> Entry:
    tournament, entrant = get_object_or_404(Tournament, pk=pk), get_object_or_404(Player, pk=player)
    return get_object_or_404(tournament.entries.select_related("player"), player=entrant)
