"""Django's `migrate`, made safe: after a snapshot on SQLite, and one at a time on PostgreSQL."""

from typing import Any

from django.core.management.commands import migrate
from django.db import connection

from atara_site.backups import snapshots
from atara_site.backups.tables import applied_migrations
from atara_site.hosting import database

# Any number that no other program locks in this database.
LOCK = 0xA7A2A


class Command(migrate.Command):
    def handle(self, *args: Any, **options: Any) -> None:
        if connection.vendor == "sqlite":
            only_asks = options["plan"] or options["check_unapplied"]
            if not only_asks and applied_migrations(connection) and (options["app_label"] or not database.is_current()):
                self.stdout.write(f"Kept a snapshot from before the migration: {snapshots.take(snapshots.MIGRATION)}")
            super().handle(*args, **options)
            return
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_lock(%s)", [LOCK])
            try:
                super().handle(*args, **options)
            finally:
                cursor.execute("SELECT pg_advisory_unlock(%s)", [LOCK])
