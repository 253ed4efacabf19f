"""What the serving process does now and then for its own computer. The club's work is Celery's."""

import logging
import threading
import time
from collections.abc import Callable

from django.db import close_old_connections

logger = logging.getLogger(__name__)


def every(seconds: float, chore: Callable[[], object]) -> None:
    """Each in its own thread, so that a network drive which hangs holds up nothing else."""

    def repeat() -> None:
        failing = False
        while True:
            try:
                chore()
                failing = False
            except Exception:
                if not failing:
                    logger.exception("%s failed, and will be tried again.", chore.__qualname__)
                failing = True
            close_old_connections()
            time.sleep(seconds)

    threading.Thread(target=repeat, name=chore.__qualname__, daemon=True).start()
