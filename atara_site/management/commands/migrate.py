"""Django's `migrate`, made safe: after a snapshot on SQLite, and one at a time on PostgreSQL."""

from typing import Any

from django.core.management.commands import migrate
from django.db import connection
from django.utils.translation import gettext as _

from atara_site.backups import snapshots
from atara_site.backups.tables import applied_migrations
from atara_site.hosting import database
from games.players.services.namesakes import mark_namesakes

# Any number that no other program locks in this database.
LOCK = 0xA7A2A


class Command(migrate.Command):
    def handle(self, *args: Any, **options: Any) -> None:
        only_asks = options["plan"] or options["check_unapplied"]
        self._migrate(only_asks, *args, **options)
        if not only_asks and database.is_current():
            # Release 1.0.0 stored no marks. A restore ends here too.
            mark_namesakes()

    def _migrate(self, only_asks: bool, *args: Any, **options: Any) -> None:
        if connection.vendor == "sqlite":
            if not only_asks and applied_migrations(connection) and (options["app_label"] or not database.is_current()):
                path = snapshots.take(snapshots.MIGRATION)
                self.stdout.write(_("Kept a snapshot from before the migration: %(path)s") % {"path": path})
            super().handle(*args, **options)
            return
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_lock(%s)", [LOCK])
            try:
                super().handle(*args, **options)
            finally:
                cursor.execute("SELECT pg_advisory_unlock(%s)", [LOCK])
