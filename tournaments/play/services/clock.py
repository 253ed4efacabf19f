"""The round clock. It is only shown: it never decides a match."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.base.actors import Actor, require_staff
from games.base.refusals import BadInput, WrongState
from games.club.services.history import audit
from games.sentence import Sentence
from tournaments.models import Tournament
from tournaments.play.services.locks import Status, lock, require_status
from tournaments.play.services.progress import stop_clock

MOST_MINUTES = 600


@transaction.atomic
def set_clock(*, tournament: Tournament, minutes: int, by: Actor, more: bool = False) -> Tournament:
    """Start it for so many minutes, or give so many `more`. No minutes stops it."""
    require_staff(by)
    tournament, now = lock(tournament.pk), timezone.now()
    require_status(tournament, Status.RUNNING)
    if not 0 <= minutes <= MOST_MINUTES:
        message = _("The clock runs for up to %(most)s minutes.") % {"most": MOST_MINUTES}
        raise BadInput("invalid", message, field="minutes")
    if more:
        if tournament.clock_ends_at is None:
            raise WrongState("no-clock", _("The clock is not running."))
        tournament.clock_ends_at = max(tournament.clock_ends_at, now) + timedelta(minutes=minutes)
        sentence = Sentence("Added %(minutes)s minutes to the clock.", minutes=minutes)
    elif minutes:
        tournament.clock_ends_at, tournament.clock_minutes = now + timedelta(minutes=minutes), minutes
        sentence = Sentence("Started the clock for %(minutes)s minutes.", minutes=minutes)
    else:
        stop_clock(tournament)
        sentence = Sentence("Stopped the clock.")
    tournament.save(update_fields=["clock_ends_at", "clock_minutes"])
    audit(by, sentence, topic=tournament.topic)
    return tournament
