"""`atara worker`: the background work alone."""

import time
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.management.base import CommandError
from django.db import connection
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from atara_site.hosting import database, stopping, workers
from games.base.commands import ClubCommand


class Command(ClubCommand):
    help = gettext_lazy(
        "Run a Celery worker and beat, beside `serve --web-only`. It needs REDIS_URL; any number may run."
    )

    def handle(self, *args: Any, **options: Any) -> None:
        if not settings.REDIS_URL:
            raise CommandError(
                _("A separate worker needs REDIS_URL. Without Redis, `atara serve` does the work itself.")
            )
        if settings.SENDS_MAIL and not settings.PUBLIC_URL:
            self.stderr.write(_("Set ATARA_PUBLIC_URL, or the links in e-mails will not lead to the site."))
        stopping.on_signals()
        with suppress(KeyboardInterrupt):
            self._wait_for_migrations()
            workers.start()
            self.stdout.write(_("The worker is running. Press Ctrl-C to stop."))
            while not (stopped := workers.stopped()):
                time.sleep(1)
            raise CommandError(_("Stopped unexpectedly: %(parts)s.") % {"parts": ", ".join(stopped)})
        workers.stop()

    def _wait_for_migrations(self) -> None:
        if not database.is_current():
            self.stdout.write(_("Waiting for `atara serve` or `atara migrate` to bring the database up to date..."))
        while not database.is_current():
            time.sleep(1)
        connection.close()
