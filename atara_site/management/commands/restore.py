"""`atara restore`."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand

from atara_site.backups.restoring import restore
from games.models import Match, Player
from tournaments.models import Tournament


class Command(BaseCommand):
    help = "Fill an empty installation from a backup or a snapshot."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path)

    def handle(self, *args: Any, **options: Any) -> None:
        restore(options["file"])
        self.stdout.write(
            f"Restored the club. Players: {Player.objects.listed().count()}. "
            f"Tournaments: {Tournament.objects.count()}. Matches: {Match.objects.count()}."
        )
