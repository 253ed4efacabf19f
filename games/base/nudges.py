"""Telling the workers that there is something to do. The tick finds it anyway, so a lost nudge only costs time."""

import logging
import threading
import time
from contextlib import suppress
from functools import cache, partial
from queue import Full, Queue

from celery import current_app
from django.db import transaction

logger = logging.getLogger(__name__)
MOST_WAITING = 100
REST_SECONDS = 1
# In the cache while a long job, such as an import, is under way. What is never urgent waits for it.
LONG_JOB = "long-job"

Nudge = tuple[str, tuple[int, ...]]


def nudge(task: str, *args: int) -> None:
    """The service that nudges gives the errand its name, and a task takes that name."""
    transaction.on_commit(partial(_post, (task, args)))


def _post(message: Nudge) -> None:
    with suppress(Full):
        _outbox().put_nowait(message)


@cache
def _outbox() -> Queue[Nudge]:
    """A thread does the sending, so that no request waits for a broker that is down or hung."""
    outbox = Queue[Nudge](MOST_WAITING)
    threading.Thread(target=_send_from, args=[outbox], name="Nudges", daemon=True).start()
    return outbox


def _send_from(outbox: Queue[Nudge]) -> None:
    while True:
        task, args = outbox.get()
        try:
            current_app.send_task(task, args, ignore_result=True)
        except Exception as error:
            logger.warning("Could not queue %s: %s", task, error)
            time.sleep(REST_SECONDS)
