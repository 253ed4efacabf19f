"""Telling the workers that there is something to do. The tick finds it anyway, so a lost nudge only costs time."""

import logging
from functools import partial

from celery import current_app
from django.db import transaction

logger = logging.getLogger(__name__)


def nudge(task: str, *args: int) -> None:
    transaction.on_commit(partial(_send, task, args))


def _send(task: str, args: tuple[int, ...]) -> None:
    try:
        current_app.send_task(task, args, retry=False, ignore_result=True)
    except Exception as error:
        logger.warning("Could not queue %s: %s", task, error)
