"""Keeping the laptop and its screen awake during an event, where the system lets us ask."""

from contextlib import ExitStack
from datetime import timedelta

from django.utils import timezone

from games.models import HistoryLine
from tournaments.models import Tournament

# A league runs for months, and must not keep the laptop awake through them.
QUIET = timedelta(hours=3)
ABOUT_TO_START = timedelta(hours=1)


def event_is_on() -> bool:
    now = timezone.now()
    soon = (now - ABOUT_TO_START, now + ABOUT_TO_START)
    if Tournament.objects.filter(status=Tournament.Status.REGISTRATION, starts_at__range=soon).exists():
        return True
    changed_at = HistoryLine.objects.values_list("created_at", flat=True).first()
    is_lively = changed_at is not None and now - changed_at < QUIET
    return is_lively and Tournament.objects.filter(status=Tournament.Status.RUNNING).exists()


class SleepGuard:
    """The system forgets the request when the process ends."""

    def __init__(self) -> None:
        # Whether the system agreed, or None while it has not been asked.
        self.granted: bool | None = None
        self._request = ExitStack()

    def follow_events(self) -> None:
        if not event_is_on():
            self._request.close()
            self.granted = None
        elif self.granted is None:
            from wakepy import keep  # Slow to import, and seldom needed at the start.

            self.granted = bool(self._request.enter_context(keep.presenting(on_fail="pass")).active)
