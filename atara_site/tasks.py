"""Upkeep of the installation."""

from celery import shared_task
from django.contrib.sessions.backends.db import SessionStore


@shared_task
def keep_house() -> None:
    SessionStore.clear_expired()
