"""Thin and idempotent: the database says what is due, and a message only says when to look."""

from celery import shared_task
from django.utils import timezone

from tournaments.importing.services import jobs
from tournaments.models import Tournament
from tournaments.play.services import home_matches
from tournaments.play.services.progress import ATTEND
from tournaments.registration import services as requests
from tournaments.setup.services import copying, schedule


@shared_task
def tick() -> None:
    for tournament_id in Tournament.objects.filter(due_at__lte=timezone.now()).values_list("pk", flat=True):
        attend.delay(tournament_id)
    for tournament_id in copying.due_to_repeat().values_list("pk", flat=True):
        repeat.delay(tournament_id)
    if requests.outlived().exists():
        forget_requests.delay()
    if jobs.is_due():
        carry_on_importing.delay()


@shared_task(name=jobs.CARRY_ON)
def carry_on_importing() -> None:
    if jobs.carry_on():
        carry_on_importing.delay()


@shared_task(name=ATTEND)
def attend(tournament_id: int) -> None:
    schedule.attend(tournament_id=tournament_id)


@shared_task
def repeat(tournament_id: int) -> None:
    copying.repeat(tournament_id=tournament_id)
    copying.remove_if_unattended(tournament_id=tournament_id)


@shared_task
def keep_calendar() -> None:
    """What can wait a minute."""
    home_matches.remind()
    jobs.forget_uploads(older_than=jobs.KEPT_UNCONFIRMED)
    for tournament_id in list(copying.maybe_unattended().values_list("pk", flat=True)):
        copying.remove_if_unattended(tournament_id=tournament_id)


@shared_task
def forget_requests() -> None:
    requests.outlived().delete()
