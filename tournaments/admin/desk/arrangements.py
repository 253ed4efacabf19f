"""The organiser's buttons on the desk, each one call to a service."""

from collections.abc import Callable
from functools import partial

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.translation import gettext as _

from games.actors import Actor, Role
from games.admin.pages import admin_page
from games.refusals import BadInput
from games.services.receipts import once
from games.visitors import actor_of
from tournaments.admin.desk.taps import answer, posted_number, whole_number
from tournaments.models import Entry, Tournament
from tournaments.services import arrangements, entries, lifecycle, swiss


@admin_page(Role.ORGANISER)
def arrange(request: HttpRequest, pk: int, action: str) -> HttpResponse:
    tournament = get_object_or_404(Tournament, pk=pk)
    if action not in ACTIONS:
        raise Http404
    return answer(request, reverse("desk", args=[pk]), partial(ACTIONS[action], request, tournament, actor_of(request)))


def _start(request: HttpRequest, tournament: Tournament, by: Actor) -> None:
    lifecycle.start(tournament=tournament, by=by)


def _swap(request: HttpRequest, tournament: Tournament, by: Actor) -> None:
    one, other = _two_entries(request, tournament)

    def swap() -> None:
        swiss.swap_players(tournament=tournament, one=one.player, other=other.player, by=by)

    # Sent twice, a swap would undo itself.
    asked = f"swap {one.pk} {other.pk}"
    version = request.POST.get("version")
    once(key=version and f"{version} {asked}", request=asked, by=by, make=swap)


def _pair_again(request: HttpRequest, tournament: Tournament, by: Actor) -> None:
    swiss.pair_again(tournament=tournament, by=by)


def _publish(request: HttpRequest, tournament: Tournament, by: Actor) -> None:
    swiss.publish_round(tournament=tournament, number=posted_number(request, "round"), by=by)


def _take_back(request: HttpRequest, tournament: Tournament, by: Actor) -> None:
    swiss.take_back_round(tournament=tournament, number=posted_number(request, "round"), by=by)


def _round_off(request: HttpRequest, tournament: Tournament, by: Actor) -> str:
    entry, number = _entry(tournament, posted_number(request, "player")), posted_number(request, "round")
    arrangements.give_round_off(entry=entry, number=number, half_point="half_point" in request.POST, by=by)
    return _("%(player)s has round %(number)s off.") % {"player": entry.player.staff_name, "number": number}


def _round_on(request: HttpRequest, tournament: Tournament, by: Actor) -> str:
    entry, number = _entry(tournament, posted_number(request, "player")), posted_number(request, "round")
    arrangements.cancel_round_off(entry=entry, number=number, by=by)
    return _("%(player)s no longer has round %(number)s off.") % {"player": entry.player.staff_name, "number": number}


def _keep_apart(request: HttpRequest, tournament: Tournament, by: Actor, *, apart: bool) -> str:
    one, other = _two_entries(request, tournament)
    arrangements.keep_apart(one=one, other=other, apart=apart, by=by)
    message = _("%(one)s and %(other)s will be kept apart.") if apart else _("%(one)s and %(other)s may meet.")
    return message % {"one": one.player.staff_name, "other": other.player.staff_name}


def _table(request: HttpRequest, tournament: Tournament, by: Actor) -> None:
    pairing = tournament.pairings.filter(pk=posted_number(request, "pairing")).first()
    if pairing is None:
        raise BadInput("invalid", _("That pairing no longer stands."))
    arrangements.set_table(pairing=pairing, table=posted_number(request, "table"), by=by)


def _remove(request: HttpRequest, tournament: Tournament, by: Actor) -> str:
    entry = _entry(tournament, posted_number(request, "player"))
    entries.remove_entry(entry=entry, by=by)
    return _("%(player)s has been taken out.") % {"player": entry.player.staff_name}


def _entry(tournament: Tournament, player: int) -> Entry:
    if entry := tournament.entries.select_related("player").filter(player=player).first():
        return entry
    raise BadInput("invalid", _("That player is not in this tournament."))


def _two_entries(request: HttpRequest, tournament: Tournament) -> list[Entry]:
    chosen = list(filter(None, request.POST.getlist("player")))
    if len(chosen) != 2:
        raise BadInput("invalid", _("Choose two different players of this tournament."))
    return [_entry(tournament, whole_number(text)) for text in chosen]


ACTIONS: dict[str, Callable[[HttpRequest, Tournament, Actor], str | None]] = {
    "start": _start,
    "swap": _swap,
    "pair-again": _pair_again,
    "publish": _publish,
    "take-back": _take_back,
    "round-off": _round_off,
    "round-on": _round_on,
    "keep-apart": partial(_keep_apart, apart=True),
    "let-meet": partial(_keep_apart, apart=False),
    "table": _table,
    "remove": _remove,
}
