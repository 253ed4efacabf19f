"""Saying what a change would do, by making it and rolling it back."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.base.actors import Actor
from games.base.refusals import NotAllowed, WrongState
from games.models import Match, Player, PlayerRating
from games.ratings.services import Amendment, pending_ratings, watch_matches

MOST_LISTED = 20


@dataclass(frozen=True)
class Change:
    kind: str
    message: str


Watcher = Callable[[], list[Change]]


def rehearse(watch: Callable[[], Iterable[Watcher]], change: Callable[[], object]) -> list[Change]:
    """`watch` takes the locks. Nothing is kept, and nothing sent, since nudges wait for a commit."""
    with transaction.atomic():
        watchers, amended = list(watch()), watch_matches()
        change()
        changes, amendment = [each for watcher in watchers for each in watcher()], amended()
        transaction.set_rollback(True)
    # An old match can move years of ratings, so they are worked out once the locks are given up.
    return changes + _rating_changes(amendment)


def require_consent(unseated: list[Match], *, confirm: bool, by: Actor) -> None:
    """Raise, and so roll the change back, if it voids played matches without an organiser's word."""
    if not unseated:
        return
    values = {"count": len(unseated), "matches": "; ".join(map(str, unseated))}
    message = ngettext(
        "This would make void a match that has been played: %(matches)s.",
        "This would make void %(count)s matches that have been played: %(matches)s.",
        len(unseated),
    )
    if not confirm:
        raise WrongState("unseats-matches", message % values, matches=[match.pk for match in unseated])
    if not by.is_organiser:
        raise NotAllowed("forbidden", message % values + " " + _("Only an organiser can do this."))


def _rating_changes(amendment: Amendment) -> list[Change]:
    if not amendment.places:
        return []
    pending = pending_ratings()
    before = dict(PlayerRating.objects.values_list("player_id", "value")) | pending
    moves = [(player, before.get(player), value) for player, value in pending_ratings(amendment).items()]
    moves = [move for move in moves if _shown(move[1]) != _shown(move[2])]
    moves.sort(key=lambda move: (-abs(move[2] - move[1]) if move[1] and move[2] else -float("inf"), move[0]))
    players = Player.objects.in_bulk([move[0] for move in moves[:MOST_LISTED]])
    listed = [Change("rating", _rating_move(players[player], old, new)) for player, old, new in moves[:MOST_LISTED]]
    if rest := len(moves[MOST_LISTED:]):
        message = ngettext("%(count)s other rating moves by less.", "%(count)s other ratings move by less.", rest)
        listed.append(Change("rating", message % {"count": rest}))
    return listed


def _shown(value: float | None) -> int | None:
    return None if value is None else round(value)


def _rating_move(player: Player, old: float | None, new: float | None) -> str:
    values = {"player": player, "old": _shown(old), "new": _shown(new)}
    if old is None:
        return _("%(player)s gets a first rating, of %(new)s.") % values
    if new is None:
        return _("%(player)s is left with no rated match, and no rating.") % values
    return _("The rating of %(player)s goes from %(old)s to %(new)s.") % values
