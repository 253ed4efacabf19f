"""Reading what pages, the admin and the API share."""

from collections.abc import Iterable
from datetime import datetime

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext

from games.models import Match, Player
from games.refusals import say
from tournaments.facts import load_event
from tournaments.formats import Standing
from tournaments.models import Entry, Pairing, Round, Tournament


def field_of(tournament: Tournament) -> QuerySet[Entry]:
    """The entries that a draw made now would take."""
    entries = tournament.entries.filter(withdrawn=False)
    return entries.filter(checked_in=True) if tournament.check_in else entries


def why_waiting(tournament: Tournament, field: int | None = None) -> list[str]:
    """Why a tournament that is taking entries could not start now. A list passes the `field` that it counted."""
    if tournament.status != Tournament.Status.REGISTRATION:
        return []
    if field is None:
        field = field_of(tournament).count()
    reasons = [say(problem.sentence) for problem in tournament.rules.problems(tournament.options, field)]
    if reasons and tournament.check_in:
        reasons.append(gettext("Only those who have checked in count."))
    return reasons


def obstacles(tournament: Tournament, *, entered: int, present: int) -> list[str]:
    """As `why_waiting`, but players who have yet to check in are no obstacle until the start time has passed."""
    is_late = tournament.starts_at and tournament.starts_at <= timezone.now()
    return why_waiting(tournament, present if tournament.check_in and is_late else entered)


def players_of(tournament: Tournament) -> dict[int, Player]:
    return Player.objects.filter(entries__tournament=tournament).in_bulk()


def standings(tournament: Tournament) -> list[Standing]:
    return tournament.rules.standings(load_event(tournament)) if tournament.started_at else []


def pairings(tournament: Tournament, *, drafts: bool = False) -> QuerySet[Pairing]:
    """Drafts are for organisers alone."""
    rows = Pairing.objects.filter(tournament=tournament)
    return (rows if drafts else rows.published()).select_related(
        "first", "second", "match__first", "match__second", "match__result"
    )


def overdue(tournament: Tournament) -> QuerySet[Pairing]:
    """Pairings whose round's deadline has passed without a result. No clock ever forfeits them."""
    late = Round.objects.filter(tournament=tournament, number=OuterRef("event_round"), deadline__lt=timezone.now())
    return pairings(tournament).filter(Q(match__status__in=Match.OPEN), Exists(late))


def round_times(rounds: Iterable[Round]) -> tuple[list[datetime | None], list[datetime | None]]:
    """The opening times and the deadlines, each as a list from round 1 to the last round that has one."""
    opening = {each.number: each.opens_at for each in rounds if each.opens_at}
    deadlines = {each.number: each.deadline for each in rounds if each.deadline}
    return _by_round(opening), _by_round(deadlines)


def _by_round(times: dict[int, datetime]) -> list[datetime | None]:
    return [times.get(number) for number in range(1, max(times, default=0) + 1)]
