"""The base of our own commands, which speak the terminal's language."""

from argparse import SUPPRESS
from typing import Any

from django.core.management.base import BaseCommand, CommandParser
from django.utils import translation

from games.base.terminal import terminal_language

# Django's, for developers. They work, and would bury our few options in the help.
_UNLISTED = {"version", "verbosity", "settings", "pythonpath", "traceback", "no_color", "force_color"}


class ClubCommand(BaseCommand):
    help: Any
    requires_system_checks = []

    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> CommandParser:
        with translation.override(terminal_language()):
            parser = super().create_parser(prog_name, subcommand, **kwargs)
            parser.description = str(self.help)
        for action in parser._actions:
            if action.dest in _UNLISTED:
                action.help = SUPPRESS
        return parser

    def run_from_argv(self, argv: list[str]) -> None:
        with translation.override(terminal_language()):
            super().run_from_argv(argv)
