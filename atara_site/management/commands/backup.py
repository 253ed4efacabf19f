"""`atara backup`."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.db import connection, connections

from atara_site.backups import portable
from atara_site.backups.files import replacing
from atara_site.backups.tables import applied_migrations
from atara_site.hosting import database


class Command(BaseCommand):
    help = "Write the whole club to one file. The site may be running."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path, help="such as club.atara")

    def handle(self, *args: Any, **options: Any) -> None:
        path: Path = options["file"]
        if not applied_migrations(connections["default"]):
            where = settings.DATA_DIR if connection.vendor == "sqlite" else "the database at DATABASE_URL"
            raise CommandError(f"There is no club in {where}.")
        database.refuse_later_release()
        try:
            _spare_other_files(path)
            with replacing(path.resolve()) as draft, draft.open("wb") as file:
                portable.write(file)
        except OSError as error:
            raise CommandError(f"{path} cannot be written: {error.strerror}.") from None
        self.stdout.write(f"Saved the club in {path}. It holds real names and e-mail addresses: keep it private.")


def _spare_other_files(path: Path) -> None:
    if not path.exists():
        return
    if path.is_file():
        with path.open("rb") as file:
            if file.read(len(portable.MAGIC)) in (b"", portable.MAGIC):
                return
    raise CommandError(f"{path} exists and is not an earlier backup, so it was left alone. Choose another name.")
