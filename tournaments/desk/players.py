"""One player at the desk: checking in, and the page of what can be arranged for them."""

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.views.decorators.http import require_safe

from games.base.actors import Role
from games.base.admin.pages import admin_page, render_admin
from games.base.visitors import actor_of
from games.models import Player
from tournaments.desk.buttons import answer
from tournaments.entries.services.entries import check_in, holds_a_place_in_the_draw
from tournaments.models import Entry, KeepApart, Tournament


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
        "in_the_draw": holds_a_place_in_the_draw(entry),
        "free_rounds": _free_rounds(entry),
        "apart": [other.player for other in others if other.pk in apart],
        "here": [other.player for other in others if other.checked_in and not other.withdrawn],
        "others": [other.player for other in others if other.pk not in apart],
    }
    return render_admin(request, "desk/player.html", context)


def _free_rounds(entry: Entry) -> list[int]:
    """The rounds in which the player is not paired: those to come, then those that they missed."""
    phase = entry.tournament.phase
    if not phase.pairer:
        return []
    last = phase.rules.fixed_rounds(phase.rules.settle(phase.options, entry.tournament.entries.count())) or 0
    own = phase.pairings.published().filter(Q(first=entry.player) | Q(second=entry.player))
    free = set(range(1, last + 1)) - set(own.values_list("round", flat=True))
    return sorted(free, key=lambda number: (number <= phase.rounds_published, number))


def entry_or_404(pk: int, player: int) -> Entry:
    tournament, entrant = get_object_or_404(Tournament, pk=pk), get_object_or_404(Player, pk=player)
    return get_object_or_404(tournament.entries.select_related("player"), player=entrant)
