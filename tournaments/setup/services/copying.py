"""The same event again: copied by the organiser, or repeated every week by a worker."""

from collections.abc import Callable
from copy import deepcopy
from datetime import UTC, datetime, timedelta
from typing import Any

from django.db import transaction
from django.db.models import Exists, F, OuterRef, QuerySet
from django.db.models.functions import Coalesce
from django.utils import timezone

from games.base.actors import SYSTEM, Actor, require_organiser
from games.club.services.history import audit
from games.models import Club, Match, Player, Result
from games.sentence import Sentence
from tournaments.entries.services.entries import enter
from tournaments.models import Tournament
from tournaments.play.services.locks import Status, lock
from tournaments.play.timetable import timetable
from tournaments.seasons.services import set_seasons
from tournaments.setup.services.lifecycle import discard_matches, first_played
from tournaments.setup.services.settings import ALWAYS_OPEN, FROZEN_AT_START, create_tournament
from tournaments.setup.services.shape import as_given

A_WEEK = timedelta(weeks=1)
NOT_COPIED = {"played_on", "repeats", "starts_at", "last_pairing_at"}
# How long after its last time an occurrence waits for somebody to play. Paired matches may have results on paper.
GRACE_IF_EMPTY, GRACE_IF_PAIRED = timedelta(days=1), A_WEEK


@transaction.atomic
def copy_tournament(
    *, tournament: Tournament, by: Actor, starts_at: datetime | None = None, entries: bool = False, **changes: Any
) -> Tournament:
    """Its times move with the start, on the club's clock, and are left out where there is no start to go by."""
    require_organiser(by)
    settings = {name: deepcopy(getattr(tournament, name)) for name in {*ALWAYS_OPEN, *FROZEN_AT_START} - NOT_COPIED}
    first, *later = (
        as_given(phase, dict.fromkeys(phase.left_empty)) for phase in tournament.phase_list if not phase.implied
    )
    moved, rounds = _mover(start_of(tournament), starts_at), timetable(tournament, finals=False)
    rows = [rounds.get(number) for number in range(1, max(rounds, default=0) + 1)]
    settings |= {
        **{name: first[name] for name in ("format", "options", "tiebreaks")},
        "then": later,
        "starts_at": starts_at,
        "last_pairing_at": moved(tournament.last_pairing_at),
        "round_times": [row and moved(row.opens_at) for row in rows],
        "round_deadlines": [row and moved(row.deadline) for row in rows],
        "round_best_of": [row and row.best_of for row in rows],
        "final_best_of": tournament.phase_list[-1].final_best_of,
    }
    if (last := settings["last_pairing_at"]) and starts_at and last <= starts_at:
        settings["last_pairing_at"] = None
    copy = create_tournament(by=by, **settings | changes)
    if entries:
        staying = Player.objects.listed().filter(entries__tournament=tournament, entries__withdrawn=False)
        for player in staying.order_by("entries"):
            enter(tournament=copy, player=player, by=by)
    return copy


def start_of(tournament: Tournament) -> datetime | None:
    return tournament.starts_at or tournament.started_at


def week_after(tournament: Tournament) -> datetime | None:
    """The first time, whole weeks on from its start by the club's clock, that is still to come."""
    if not (start := start_of(tournament)):
        return None
    local = start.astimezone(Club.current().zone)
    following = datetime.combine(local.date(), tournament.usual_time or local.time(), local.tzinfo) + A_WEEK
    while following <= timezone.now():
        following += A_WEEK
    return following


def due_to_repeat() -> QuerySet[Tournament]:
    weekly = Tournament.objects.filter(repeats=Tournament.Repeats.WEEKLY, repeated=False)
    return weekly.alias(start=Coalesce("starts_at", "started_at")).filter(start__lte=timezone.now())


@transaction.atomic
def repeat(*, tournament_id: int) -> None:
    """Make the next occurrence, once this one's start time has passed."""
    due = due_to_repeat().filter(pk=tournament_id)
    if not due.exists():
        return
    tournament = lock(tournament_id)
    if due.update(repeated=True) and (start := week_after(tournament)):
        following = copy_tournament(tournament=tournament, starts_at=start, repeats=tournament.repeats, by=SYSTEM)
        # A time that the clocks skip moves on an hour for that week alone.
        following.usual_time = start.time()
        following.save(update_fields=["usual_time"])
        set_seasons(tournament=following, seasons=[season.pk for season in tournament.seasons.all()], by=SYSTEM)


def maybe_unattended() -> QuerySet[Tournament]:
    played = Result.objects.filter(match__fixture__tournament=OuterRef("pk"), match__result=F("pk"))
    return Tournament.objects.filter(~Exists(played.exclude(source=Result.Source.WITHDRAWAL)), repeated=True)


@transaction.atomic
def remove_if_unattended(*, tournament_id: int) -> None:
    if not Tournament.objects.filter(pk=tournament_id, repeated=True).exists():
        return
    tournament = lock(tournament_id)
    if first_played(tournament.phase_list):
        return
    times = [
        start_of(tournament),
        tournament.last_pairing_at,
        *(time for row in timetable(tournament).values() for time in row[:2]),
    ]
    paired = tournament.fixtures.filter(match__status__in=Match.OPEN).exists()
    over_at = max(filter(None, times), default=tournament.created_at) + (GRACE_IF_PAIRED if paired else GRACE_IF_EMPTY)
    if tournament.status == Status.FINISHED or over_at <= timezone.now():
        sentence = Sentence("Removed %(tournament)s, in which nobody played.", tournament=tournament)
        audit(SYSTEM, sentence, topic=tournament.topic)
        discard_matches(tournament)
        tournament.delete()


def _mover(old: datetime | None, new: datetime | None) -> Callable[[datetime | None], datetime | None]:
    zone = Club.current().zone

    def on_the_wall(time: datetime) -> datetime:
        return time.astimezone(zone).replace(tzinfo=None)

    def moved(time: datetime | None) -> datetime | None:
        if not (time and old and new):
            return None
        return (on_the_wall(time) + (on_the_wall(new) - on_the_wall(old))).replace(tzinfo=zone).astimezone(UTC)

    return moved
