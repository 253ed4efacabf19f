"""Putting e-mails in the outbox."""

from collections.abc import Sequence

from django.conf import settings

from games.base.nudges import nudge
from games.models import Notice, Player

SEND_NOTICES = "send-notices"


def notify(kind: Notice.Kind, recipients: Sequence[tuple[int, int]]) -> None:
    """Takes (match id, player id) pairs. Does nothing where the club sends no mail or the player has no address."""
    if not settings.SENDS_MAIL:
        return
    addressed = Player.objects.filter(pk__in={to for _match, to in recipients})
    reachable = set(addressed.exclude(email="").values_list("pk", flat=True))
    notices = [Notice(kind=kind, match_id=match, player_id=to) for match, to in recipients if to in reachable]
    if Notice.objects.bulk_create(notices):
        nudge(SEND_NOTICES)


def notify_of_event(kind: Notice.Kind, players: Sequence[int], event: str, path: str) -> None:
    """As `notify`, of something that is not a match."""
    if not (settings.SENDS_MAIL and players):
        return
    reachable = Player.objects.filter(pk__in=players).exclude(email="")
    if Notice.objects.bulk_create(Notice(kind=kind, player=player, event=event, path=path) for player in reachable):
        nudge(SEND_NOTICES)
