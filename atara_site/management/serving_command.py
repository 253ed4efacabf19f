"""What `serve` and `open` share as commands."""

from argparse import ArgumentParser, ArgumentTypeError
from typing import Any

from django.conf import settings
from django.core.management.base import CommandError, CommandParser
from django.utils.translation import gettext as _

from atara_site.hosting.ports import LAST_PORT
from games.base.commands import ClubCommand


class ServingCommand(ClubCommand):
    help: Any

    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> CommandParser:
        # The `atara` command looks for `--demo`, spelt out, before any setting is read.
        return super().create_parser(prog_name, subcommand, allow_abbrev=False, **kwargs)

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--demo", action="store_true", help=_("serve a made-up club, from a folder of its own"))

    def execute(self, *args: Any, **options: Any) -> Any:
        if options["demo"] and not settings.DEMO:
            raise CommandError(_("Start the demo with `atara serve --demo`, which keeps it apart from the real club."))
        return super().execute(*args, **options)


def port_number(text: str) -> int:
    if not text.isdecimal() or len(text) > 5 or int(text) > LAST_PORT:
        raise ArgumentTypeError(_("a port is a number up to 65535"))
    return int(text)
