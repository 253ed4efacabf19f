"""One player at the desk: entering, checking in, rounds off, and withdrawing."""

import secrets
from functools import partial

from django.contrib import messages
from django.db import transaction
from django.db.models import Exists, OuterRef, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games.actors import Role
from games.admin.pages import admin_page, render_admin
from games.models import Match, Player
from games.names import tidy
from games.queries import matches, namesakes
from games.refusals import BadInput, Refusal
from games.score import Score
from games.services.players import add_player
from games.services.previews import Change
from games.services.receipts import once
from games.visitors import actor_of
from tournaments.admin.desk.previews import agreed, preview_page
from tournaments.admin.desk.scores import in_words
from tournaments.admin.desk.taps import answer, posted_number
from tournaments.models import Entry, KeepApart, Tournament
from tournaments.services.entries import check_in, enter
from tournaments.services.withdrawals import preview_reinstate, preview_withdraw, reinstate, withdraw

MOST_FOUND = 8


@admin_page(Role.SCORER)
@require_POST
def check_player_in(request: HttpRequest, pk: int, player: int) -> HttpResponse:
    entry = _entry_or_404(pk, player)

    def act() -> None:
        check_in(entry=entry, present="absent" not in request.POST, by=actor_of(request))

    return answer(request, reverse("desk", args=[pk]), act)


@admin_page(Role.ORGANISER)
@require_http_methods(["GET", "HEAD", "POST"])
def enter_player(request: HttpRequest, pk: int) -> HttpResponse:
    tournament = get_object_or_404(Tournament, pk=pk)
    if request.method == "POST":
        return answer(request, reverse("desk", args=[pk]), partial(_enter, request, tournament))
    name = tidy(request.GET.get("q", ""))
    taking_part = tournament.entries.filter(player=OuterRef("pk"), withdrawn=False)
    if tournament.started_at:
        taking_part = taking_part.exclude(drawn_seed=None)
    found = Player.objects.listed().search(name, real_names=True).alphabetical(real_names=True)
    context = {
        "title": _("Late entry") if tournament.started_at else _("Enter a player"),
        "tournament": tournament,
        "name": name,
        "found": found.annotate(entered=Exists(taking_part))[:MOST_FOUND] if name else [],
        "has_namesake": bool(name) and namesakes(name).exists(),
        "key": secrets.token_hex(16),
    }
    return render_admin(request, "admin/desk/enter.html", context)


@admin_page(Role.ORGANISER)
@require_safe
def player_page(request: HttpRequest, pk: int, player: int) -> HttpResponse:
    entry = _entry_or_404(pk, player)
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


@admin_page(Role.ORGANISER)
@require_POST
def withdrawal(request: HttpRequest, pk: int, player: int) -> HttpResponse:
    entry, back = _entry_or_404(pk, player), reverse("desk", args=[pk])
    try:
        preview = (_reinstate if "undo" in request.POST else _withdraw)(request, entry, back)
    except Refusal as refusal:
        messages.error(request, refusal.message)
        return redirect(back)
    return preview or redirect(back)


def _withdraw(request: HttpRequest, entry: Entry, back: str) -> HttpResponse | None:
    by, name = actor_of(request), {"player": entry.player.staff_name}
    changes = [*_forfeits(entry), *preview_withdraw(entry=entry, by=by)]
    if not agreed(request, changes):
        if entry.tournament.rules.pairs_by_round:
            note = _("Their results stand. A match not yet played is forfeited, and they are not paired again.")
        else:
            note = _("Their results stand, and the matches that they have yet to play are forfeited.")
        title = _("Withdraw %(player)s?") % name
        return preview_page(request, changes, title=title, button=_("Withdraw"), back=back, note=note)
    withdraw(entry=entry, by=by)
    messages.success(request, _("%(player)s has withdrawn.") % name)
    return None


def _forfeits(entry: Entry) -> list[Change]:
    own = Q(first=entry.player) | Q(second=entry.player)
    unplayed = matches().filter(own, pairing__tournament=entry.tournament, status=Match.Status.READY).order_by("pk")
    scores = [(match, Score(forfeit=(match.first == entry.player, match.second == entry.player))) for match in unplayed]
    return [Change("forfeit", _("Result: %(result)s.") % {"result": in_words(*score)}) for score in scores]


def _reinstate(request: HttpRequest, entry: Entry, back: str) -> HttpResponse | None:
    by, name = actor_of(request), {"player": entry.player.staff_name}
    changes = preview_reinstate(entry=entry, by=by)
    if not agreed(request, changes):
        if entry.tournament.rules.pairs_by_round:
            note = _("They are paired again. A forfeit that the withdrawal caused in the latest round is undone.")
        else:
            note = _("The forfeits that the withdrawal caused are undone.")
        title = _("Undo the withdrawal of %(player)s?") % name
        return preview_page(request, changes, title=title, button=_("Undo the withdrawal"), back=back, note=note)
    reinstate(entry=entry, by=by, confirm=True)
    messages.success(request, _("%(player)s is back in the tournament.") % name)
    return None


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
    if tournament.check_in:
        check_in(entry=entry, by=by)
    if tournament.started_at:
        return _("%(player)s is in, from the next round to be paired.") % {"player": player.staff_name}
    return _("%(player)s is in.") % {"player": player.staff_name}


def _free_rounds(entry: Entry) -> list[int]:
    """The rounds in which the player is not paired: those to come, then those that they missed."""
    tournament = entry.tournament
    if not tournament.rules.pairs_by_round:
        return []
    last = tournament.rules.settle(tournament.options, tournament.entries.count())["rounds"]
    own = tournament.pairings.published().filter(Q(first=entry.player) | Q(second=entry.player))
    free = set(range(1, last + 1)) - set(own.values_list("round", flat=True))
    return sorted(free, key=lambda number: (number <= tournament.rounds_published, number))


def _entry_or_404(pk: int, player: int) -> Entry:
    tournament, entrant = get_object_or_404(Tournament, pk=pk), get_object_or_404(Player, pk=player)
    return get_object_or_404(tournament.entries.select_related("player"), player=entrant)
