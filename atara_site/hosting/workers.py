"""A real Celery worker and beat, as threads of this process."""

import sys
import threading
import time
from typing import Any

from celery import signals
from celery.beat import EmbeddedService, Scheduler
from celery.utils.nodenames import anon_nodename
from celery.worker import state
from django.db import close_old_connections

from atara_site.celery import ERRANDS, SCHEDULE, app
from atara_site.hosting import failures

GRACE_SECONDS = 5
_threads: list[Any] = []


class Ticker(Scheduler):
    """Counts the seconds between tasks itself. Beat's own reads the wall clock, and stops if that is set back."""

    def setup_schedule(self) -> None:
        self.sent_at = dict.fromkeys(app.conf.beat_schedule, time.monotonic())

    def tick(self, *args: Any, **kwargs: Any) -> float:
        for name, entry in app.conf.beat_schedule.items():
            if time.monotonic() - self.sent_at[name] >= entry["schedule"]:
                self.sent_at[name] = time.monotonic()
                self._send(entry["task"])
        next_due = min(self.sent_at[name] + entry["schedule"] for name, entry in app.conf.beat_schedule.items())
        return float(next_due - time.monotonic())

    def _send(self, task: str) -> None:
        """A broker that is down is not worth a traceback every tick: the worker reports it, and reconnects."""
        try:
            app.send_task(task, ignore_result=True)
        except Exception as error:
            self.logger.debug("Could not queue %s: %s", task, error)


def _note_failure(exception: BaseException, **details: Any) -> None:
    failures.note(exception)


def start() -> None:
    # A task that computes would otherwise hold up a request for 5 ms at each of its queries.
    # Windows waits in whole milliseconds, and a thread that waits for none spins.
    sys.setswitchinterval(0.001 if sys.platform == "win32" else 0.0005)
    signals.task_prerun.connect(close_old_connections)
    signals.task_failure.connect(_note_failure)
    worker = app.WorkController(
        hostname=anon_nodename(),
        pool="solo",
        concurrency=1,
        queues=[SCHEDULE, ERRANDS],
        use_eventloop=False,
        without_heartbeat=True,
        without_mingle=True,
        without_gossip=True,
    )
    _threads.append(threading.Thread(target=worker.start, name="Worker", daemon=True))
    _threads.append(EmbeddedService(app, thread=True, scheduler_cls=Ticker))
    for thread in _threads:
        thread.start()


def stopped() -> list[str]:
    return [thread.name for thread in _threads if not thread.is_alive()]


def stop() -> None:
    """Gives the task in hand a moment to end. One cut short is rolled back, and the next tick finds it again."""
    state.should_stop = 0  # type: ignore[assignment]
    deadline = time.monotonic() + GRACE_SECONDS
    while state.active_requests and time.monotonic() < deadline:
        time.sleep(0.05)
