"""Celery. A message is only a nudge, so one that would add nothing to the queue is not sent."""

from contextlib import suppress
from typing import Any

from celery import Celery, Task
from django.conf import settings
from django.core.cache import cache
from django.utils import timezone, translation
from kombu.exceptions import ChannelError

from games.models import Club

TICK_SECONDS = 2
# How long a waiting message keeps its like out of the queue, and so the longest delay if it is lost.
WAITING_SECONDS = 8
LONGEST_QUEUE = 50
# The worker takes from each in turn, so a pile of slow errands does not hold up a round.
SCHEDULE, ERRANDS = "atara.schedule", "atara.errands"
SLOW_TASKS = ("games.tasks.review_game", "tournaments.tasks.send_notices", "atara_site.tasks.keep_house")


def _waiting_key(name: str, args: Any) -> str:
    return ":".join(["waiting", name, *map(str, args or ())])


class ClubTask(Task):  # type: ignore[type-arg]
    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        cache.delete(_waiting_key(self.name, args))
        club = Club.current()
        with timezone.override(club.zone), translation.override(club.language):
            return self.run(*args, **kwargs)


class ClubCelery(Celery):
    def send_task(self, name: str, args: Any = None, *more: Any, **options: Any) -> Any:
        """Beat, tasks and services all send through here, so nothing piles up behind a busy or absent worker."""
        if self.waiting_in(ERRANDS if name in SLOW_TASKS else SCHEDULE) >= LONGEST_QUEUE:
            return None
        if not cache.add(_waiting_key(name, args), True, WAITING_SECONDS):
            return None
        return super().send_task(name, args, *more, **options)

    def waiting_in(self, queue: str) -> int:
        connection: Any
        with self.pool.acquire(block=True) as connection, suppress(ChannelError):
            return int(connection.default_channel.queue_declare(queue, passive=True).message_count)
        return 0


app = ClubCelery("atara", task_cls=ClubTask, fixups=[])
app.conf.update(
    broker_url=settings.REDIS_URL or "memory://localhost",
    broker_transport_options=(
        {"socket_timeout": 5, "socket_connect_timeout": 5, "max_retries": 0}
        if settings.REDIS_URL
        else {"polling_interval": 0.02}
    ),
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    imports=["games.tasks", "tournaments.tasks", "atara_site.tasks"],
    task_default_queue=SCHEDULE,
    task_routes={name: {"queue": ERRANDS} for name in SLOW_TASKS},
    task_ignore_result=True,
    task_publish_retry=False,
    worker_prefetch_multiplier=1,
    worker_enable_remote_control=False,
    beat_schedule={
        "games": {"task": "games.tasks.tick", "schedule": TICK_SECONDS},
        "tournaments": {"task": "tournaments.tasks.tick", "schedule": TICK_SECONDS},
        "house": {"task": "atara_site.tasks.keep_house", "schedule": 60},
    },
)
