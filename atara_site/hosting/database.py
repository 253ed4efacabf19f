"""The database as the site starts and stops."""

from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.utils.translation import gettext as _


def refuse_later_release() -> None:
    loader = MigrationLoader(connection)
    if any(app in loader.migrated_apps for app, _name in loader.applied_migrations.keys() - loader.graph.nodes.keys()):
        raise CommandError(_("A later release of Átara Club has used this database. Upgrade, or restore a backup."))


def is_current() -> bool:
    refuse_later_release()
    executor = MigrationExecutor(connection)
    return not executor.migration_plan(executor.loader.graph.leaf_nodes())


def migrate() -> None:
    if not is_current():
        call_command("migrate", interactive=False, verbosity=0)


def settle() -> None:
    """Moves SQLite's log into its main file, which is the one that people copy once the site has stopped."""
    _checkpoint("TRUNCATE")


def settle_if_free() -> None:
    """As much of that as can be done without keeping anybody waiting."""
    _checkpoint("PASSIVE")


def _checkpoint(mode: str) -> None:
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute(f"PRAGMA wal_checkpoint({mode})")
