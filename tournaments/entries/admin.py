"""A tournament's entries and seeds, before the start."""

from collections.abc import Iterable

from django import forms
from django.contrib import messages
from django.http import HttpRequest
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from games.base.actors import Actor
from games.base.admin.changes import fingerprint, require_as_seen
from games.base.ids import row_id
from games.base.refusals import WrongState
from games.models import Player
from games.players.admin import PlayersField
from tournaments.entries.services.entries import enter, in_seed_order, remove_entry, set_seeds
from tournaments.models import Entry, Tournament
from tournaments.play.services.locks import lock

MOVES = ("top", "up", "down")


class EntriesForm(forms.Form):
    players = PlayersField(label=_("Enter players"), required=False, help_text=_("Type part of a name."))


def enter_all(tournament: Tournament, players: Iterable[Player], by: Actor) -> int:
    """How many of them had not entered yet."""
    return sum(enter(tournament=tournament, player=player, by=by)[1] for player in players)


def say_entered(request: HttpRequest, count: int) -> None:
    note = ngettext("Entered %(count)s player.", "Entered %(count)s players.", count)
    messages.success(request, note % {"count": count})


def in_draw_order(tournament: Tournament) -> list[Entry]:
    """As far as that is known: a lot is not drawn until the start."""
    entries = list(tournament.entries.select_related("player__rating"))
    if tournament.started_at:
        return sorted(entries, key=lambda entry: (entry.drawn_seed is None, entry.drawn_seed))
    entries = [entry for entry in entries if not (entry.withdrawn or entry.waiting)]
    if tournament.seeding == Tournament.Seeding.LOT:
        return sorted(entries, key=lambda entry: (entry.seed is None, entry.seed))
    return in_seed_order(tournament, entries)


def order_seen(entries: list[Entry]) -> str:
    return fingerprint([(entry.player_id, entry.seed) for entry in entries])


def apply_button(request: HttpRequest, tournament: Tournament, by: Actor) -> None:
    """Do what a button of the list asks. Its name is the change, and its value the player."""
    tournament, pressed = lock(tournament.pk), request.POST
    if pressed.keys() & {"unseed", *MOVES}:
        require_as_seen(request, order_seen(in_draw_order(tournament)))
    if "unseed" in pressed:
        set_seeds(tournament=tournament, players=[], by=by)
    if "take_out" in pressed:
        for entry in tournament.entries.filter(player=row_id(pressed["take_out"])):
            remove_entry(entry=entry, by=by)
    for move in MOVES:
        if move in pressed:
            set_seeds(
                tournament=tournament, players=_moved(in_draw_order(tournament), row_id(pressed[move]), move), by=by
            )


def _moved(entries: list[Entry], player: int, move: str) -> list[int]:
    """The seeds after a move: as few as will hold the new order, so that the rest still follow rating or lot."""
    order = [entry.player_id for entry in entries]
    if player not in order:
        raise WrongState("not-entered", gettext("That player is no longer entered."))
    seeded = {entry.player_id for entry in entries if entry.seed} | {player}
    place = order.index(player)
    order.insert({"top": 0, "up": max(place - 1, 0), "down": place + 1}[move], order.pop(place))
    return order[: 1 + max(index for index, each in enumerate(order) if each in seeded)]
