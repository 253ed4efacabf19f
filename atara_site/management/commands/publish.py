"""`atara publish`."""

import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import CommandError, CommandParser
from django.db import connections
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from atara_site import demo
from atara_site.backups.tables import applied_migrations
from atara_site.hosting import database
from atara_site.publishing.addresses import FRONT_PAGE
from atara_site.publishing.folder import publish
from games.base.commands import ClubCommand
from games.base.refusals import Refusal
from games.base.system_errors import reason_of
from games.models import Club, Player
from games.ratings.services import update_ratings


class Command(ClubCommand):
    help = gettext_lazy("Write the public pages as plain files, for any web host.")
    shown = -1

    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> CommandParser:
        # The `atara` command looks for `--demo`, spelt out, before any setting is read.
        return super().create_parser(prog_name, subcommand, allow_abbrev=False, **kwargs)

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("folder", metavar="DIR", type=Path, help=_("the folder to write in"))
        parser.add_argument("--demo", action="store_true", help=_("publish the made-up club"))
        parser.add_argument("--yes", action="store_true", help=_("publish a members-only club without asking"))

    def handle(self, *args: Any, **options: Any) -> None:
        folder: Path = options["folder"]
        self._prepare_club(is_demo=options["demo"])
        if Club.current().members_only and not (options["yes"] or _agrees()):
            raise CommandError(_("This club is for members only, so nothing was published. --yes publishes it."))
        try:
            count = publish(folder, self._show)
        except Refusal as refusal:
            raise CommandError(refusal.message) from None
        except OSError as error:
            message = _("%(file)s cannot be written: %(reason)s.")
            raise CommandError(message % {"file": error.filename or folder, "reason": reason_of(error)}) from None
        except KeyboardInterrupt:
            raise CommandError(_("Publishing was stopped. Run it again to finish.")) from None
        message = _("Published %(count)s files. Open %(file)s, or upload the folder to a web host.")
        self.stdout.write(message % {"count": count, "file": folder / FRONT_PAGE})

    def _prepare_club(self, *, is_demo: bool) -> None:
        if is_demo and not settings.DEMO:
            raise CommandError(_("Publish the demo with `atara publish --demo`, which keeps it apart."))
        if not (is_demo or applied_migrations(connections["default"])):
            raise CommandError(_("There is no club in %(where)s.") % {"where": settings.DATA_DIR})
        database.migrate()
        if is_demo and not Player.objects.exists():
            self.stdout.write(_("Making up a club..."))
            demo.fill()
        # No worker may have run since the last result.
        update_ratings()

    def _show(self, percent: int) -> None:
        """A terminal's line is rewritten, and a log gets one for each tenth."""
        in_place = self.stdout.isatty()
        percent -= 0 if in_place else percent % 10
        if percent != self.shown:
            self.shown = percent
            line = _("Publishing: %(percent)s%%") % {"percent": percent}
            self.stdout.write(line, ending="\r" if in_place and percent < 100 else "\n")
            self.stdout.flush()


def _agrees() -> bool:
    question = _("This club is for members only, and anybody can read a published site. Publish it? [y/N]")
    try:
        return sys.stdin.isatty() and input(f"{question} ").strip().lower() in ("y", "yes", "s", "si", "sí")
    except (EOFError, KeyboardInterrupt):
        return False
