"""A computer's clock that has been set back."""

from datetime import datetime, timedelta

from django.db.models import F
from django.utils import timezone

from games.club.services import mail
from games.models import Claim, HistoryLine, Notice
from tournaments.models import Entry, Fixture, Tournament

# Two computers that share a database never agree exactly.
SLACK = timedelta(minutes=1)
RECENT_CHANGES = 200


def time_reached() -> datetime | None:
    """The time of a recent change, if the clock has yet to get there."""
    latest = max(HistoryLine.objects.values_list("created_at", flat=True)[:RECENT_CHANGES], default=None)
    return latest if latest and latest > timezone.now() + SLACK else None


def bring_work_forward() -> None:
    """No wait that began by the old clock lasts longer than if it had begun now. Doing it twice changes nothing."""
    if not (reached := time_reached()):
        return
    now = timezone.now()
    # An event that is looked at early just sets its time again.
    Tournament.objects.filter(due_at__range=(now, reached + SLACK)).update(due_at=now)
    for attempts, minutes in enumerate((0, *mail.RETRY_MINUTES)):
        # One that a worker is sending keeps its lease.
        latest = now + (max(timedelta(minutes=minutes), mail.LEASE) if attempts else timedelta())
        Notice.objects.filter(attempts=attempts, due_at__gt=latest).update(due_at=latest)
    claims = Claim.objects.filter(standing=True, official_at__gt=now)
    for pk, wait in list(claims.values_list("pk", "match__fixture__tournament__claim_minutes")):
        if wait is not None:
            latest = now + timedelta(minutes=wait)
            claims.filter(pk=pk, official_at__gt=latest).update(official_at=latest)
    _keep_places_in_line(now, reached - now)


def _keep_places_in_line(now: datetime, lost: timedelta) -> None:
    """Whoever seemed to begin waiting in the future would be passed over for everybody who gets up from a table."""
    running = Tournament.objects.filter(status=Tournament.Status.RUNNING)
    for model, column in (Entry, "here_since"), (Fixture, "freed_at"):
        ahead = model._default_manager.filter(tournament__in=running, **{f"{column}__gt": now + SLACK})
        ahead.update(**{column: F(column) - lost})
