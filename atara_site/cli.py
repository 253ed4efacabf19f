"""The `atara` command."""

import io
import os
import sys
from importlib.metadata import version

from django.core.management import ManagementUtility, load_command_class
from django.db import DatabaseError

from atara_site import environment

OUR_COMMANDS = {
    "serve": "atara_site",
    "worker": "atara_site",
    "validate": "games",
    "token": "atara_site",
    "backup": "atara_site",
    "restore": "atara_site",
}
# These leave the data folder alone, as does any call for help.
WITHOUT_DATA = {"help", "version", "validate", "check", "makemessages", "compilemessages", "spectacular"}


class Atara(ManagementUtility):
    def main_help_text(self, commands_only: bool = False) -> str:
        if commands_only:
            return super().main_help_text(commands_only)
        lines = [f"  {name:10}{load_command_class(app, name).help}" for name, app in OUR_COMMANDS.items()]
        return "\n".join(
            [
                "Usage: atara COMMAND [OPTIONS]\n",
                *lines,
                "\n`atara COMMAND --help` says more. To look around a made-up club: atara serve --demo",
                "Django's own commands, such as migrate, createsuperuser and changepassword, work too:",
                "`atara help --commands` lists them.",
            ]
        )


def main() -> None:
    command, *arguments = sys.argv[1:] or ["help"]
    if command in ("version", "--version"):
        print(version("atara-club"))
        return
    if command != "validate" and isinstance(sys.stdout, io.TextIOWrapper):
        # Under a service manager the output is a pipe, perhaps in ASCII, and the set-up link must show at once.
        sys.stdout.reconfigure(line_buffering=True, errors="replace")
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "atara_site.settings")
    if command == "serve" and "--demo" in arguments:
        environment.enter_demo()
    try:
        if command not in WITHOUT_DATA and not {"-h", "--help"} & {command, *arguments}:
            environment.prepare_data_dir()
        Atara(["atara", *sys.argv[1:]]).execute()
    except environment.BadSetting as error:
        sys.exit(str(error))
    except DatabaseError as error:
        if "--traceback" in arguments:
            raise
        where = "DATABASE_URL" if os.environ.get("DATABASE_URL") else environment.data_dir()
        sys.exit(f"The database at {where} cannot be used: {' '.join(str(error).split())}")
