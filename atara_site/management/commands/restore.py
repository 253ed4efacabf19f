"""`atara restore`."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from atara_site.backups.restoring import restore, summary
from games.base.commands import ClubCommand


class Command(ClubCommand):
    help = gettext_lazy("Fill an empty or damaged installation from a backup or a snapshot.")

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path)

    def handle(self, *args: Any, **options: Any) -> None:
        if kept := restore(options["file"]):
            self.stdout.write(_("Kept the damaged database in %(folder)s.") % {"folder": kept})
        self.stdout.write(summary())
