"""Thin and idempotent: the database says what is due, and a message only says when to look."""

from celery import shared_task
from django.utils import timezone

from games.models import Notice
from tournaments.models import Tournament
from tournaments.services import mail, schedule


@shared_task
def tick() -> None:
    now = timezone.now()
    for tournament_id in Tournament.objects.filter(due_at__lte=now).values_list("pk", flat=True):
        attend.delay(tournament_id)
    if Notice.objects.filter(due_at__lte=now).exists():
        send_notices.delay()


@shared_task
def attend(tournament_id: int) -> None:
    schedule.attend(tournament_id=tournament_id)


@shared_task
def send_notices() -> None:
    mail.send_due_notices()
