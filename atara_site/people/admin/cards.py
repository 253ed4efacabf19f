"""Personal sign-in links, to copy or to print as cards."""

from typing import Any, NamedTuple
from urllib.parse import urlsplit

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from atara_site.people.admin.addresses import ids_in, tournament_in
from games.base.actors import Role
from games.base.addresses import public_url
from games.base.admin.pages import admin_page, render_admin
from games.base.idempotency import once
from games.base.qr import qr_svg
from games.base.visitors import actor_of
from games.club.services.access import issue_link, new_secret
from games.models import AccessKey, Player


class Card(NamedTuple):
    player: Player
    url: str

    @property
    def qr(self) -> str:
        return qr_svg(self.url)


@admin_page(Role.ORGANISER)
def cards(request: HttpRequest) -> HttpResponseBase:
    tournament, named = tournament_in(request), ids_in(request.GET, "player")
    players = Player.objects.listed().alphabetical()
    context: dict[str, Any] = {
        "title": _("Sign-in cards"),
        "tournament": tournament,
        "only_here": urlsplit(public_url(request, "/")).hostname in ("localhost", "127.0.0.1", "::1"),
    }
    if request.method == "POST":
        if made := _make_cards(request, list(players.filter(pk__in=ids_in(request.POST, "player")))):
            return render_admin(request, "people/cards.html", {**context, "cards": made})
        return redirect(request.get_full_path())
    if named:
        players = players.filter(pk__in=named)
    elif tournament:
        players = players.filter(entries__tournament=tournament, entries__withdrawn=False)
    linked = set(AccessKey.objects.filter(player__in=players).values_list("player", flat=True))
    context |= {"players": players, "named": named, "linked": linked, "key": new_secret()}
    return render_admin(request, "people/cards_choose.html", context)


@transaction.atomic
def _make_cards(request: HttpRequest, players: list[Player]) -> list[Card]:
    """Reloading the page makes none, since that would revoke the cards that were just printed."""
    by, made = actor_of(request), []

    def make() -> None:
        for player in players:
            path = reverse("player-sign-in", args=[issue_link(player=player, by=by)])
            made.append(Card(player, public_url(request, path)))

    if not players:
        messages.error(request, _("Tick at least one player."))
        return []
    once(key=request.POST.get("key"), request="", by=by, make=make)
    if not made:
        messages.warning(request, _("Those links were already made and still work, but they cannot be shown again."))
    return made
