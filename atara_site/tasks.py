"""Upkeep of the installation."""

from celery import shared_task
from django.contrib.sessions.backends.db import SessionStore

from atara_site.backups import snapshots


@shared_task
def keep_house() -> None:
    snapshots.take_if_due()
    SessionStore.clear_expired()
