"""`atara serve`: the site, with its worker and beat."""

from argparse import ArgumentParser, ArgumentTypeError
from contextlib import suppress
from typing import Any

import segno
from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import connection
from django.utils import translation
from django.utils.translation import gettext as _

from atara_site import demo
from atara_site.hosting import database, server, wifi, workers
from games.addresses import public_url
from games.models import Player
from games.services.first_start import issue_setup_link
from games.terminal import terminal_language


class Command(BaseCommand):
    help = "Serve the club's site until Ctrl-C."
    requires_system_checks = []

    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> CommandParser:
        # The `atara` command looks for `--demo`, spelt out, before any setting is read.
        return super().create_parser(prog_name, subcommand, allow_abbrev=False, **kwargs)

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--demo", action="store_true", help="serve a made-up club, from a folder of its own")
        parser.add_argument("--hall", action="store_true", help="let phones on the same wifi in")
        parser.add_argument("--host", metavar="H", help="the address to listen on (default: 127.0.0.1)")
        parser.add_argument("--port", metavar="P", type=_port, default=8000, help="default: 8000")
        parser.add_argument("--web-only", action="store_true", help="leave the background work to `atara worker`")

    def handle(self, *args: Any, **options: Any) -> None:
        translation.activate(terminal_language())
        if options["demo"] and not settings.DEMO:
            raise CommandError("Start the demo with `atara serve --demo`, which keeps it apart from the real club.")
        if options["hall"] and settings.HTTPS:
            raise CommandError("--hall serves plain http, so it cannot be used with an https ATARA_PUBLIC_URL.")
        server.stop_on_signals()
        host = options["host"] or ("0.0.0.0" if options["hall"] else "127.0.0.1")
        with server.bind(host, options["port"]) as listener, suppress(KeyboardInterrupt):
            _note_address(host, listener.getsockname()[1], hall=options["hall"])
            database.migrate()
            ways_in = self._open_demo() if settings.DEMO else _first_start()
            connection.close()
            web = server.listen(listener)
            if not options["web_only"]:
                workers.start()
            elif not settings.REDIS_URL:
                self.stderr.write("With --web-only and no REDIS_URL, nothing starts events or updates ratings.")
            self._announce(ways_in, hall=options["hall"])
            web.run()
            workers.stop()
            database.settle()

    def _open_demo(self) -> list[str]:
        if not Player.objects.exists():
            self.stdout.write(_("Making up a club..."))
            demo.fill()
        return demo.sign_in_lines(public_url(None, ""))

    def _announce(self, ways_in: list[str], *, hall: bool) -> None:
        address = public_url(None, "/")
        self.stdout.write(_("Átara Club is at %(address)s") % {"address": f"{settings.SERVED_URL}/"})
        if hall and (settings.HALL_URL or settings.PUBLIC_URL):
            self.stdout.write(_("Phones on the same wifi open %(address)s") % {"address": address})
            segno.make(address, micro=False).terminal(self.stdout._out, compact=True)
        elif hall:
            self.stderr.write(_("This computer is on no network, so no phone can reach it. Join the wifi and restart."))
        elif settings.PUBLIC_URL:
            self.stdout.write(_("Its public address is %(address)s") % {"address": address})
        data = _("Its data is in %(folder)s") % {"folder": settings.DATA_DIR}
        self.stdout.write("\n".join([data, *ways_in, _("Press Ctrl-C to stop.")]))


def _note_address(host: str, port: int, *, hall: bool) -> None:
    everywhere = host in server.EVERY_ADDRESS
    name = "localhost" if host == "::" else "127.0.0.1" if everywhere else f"[{host}]" if ":" in host else host
    settings.SERVED_URL = f"http://{name}:{port}"
    # Listening everywhere, it is called by addresses and names that it cannot know.
    settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, "*" if everywhere and not settings.HTTPS else name]
    if hall and (reachable := wifi.addresses() if everywhere else [name]):
        settings.HALL_URL = f"http://{reachable[0]}:{port}"


def _first_start() -> list[str]:
    path = issue_setup_link()
    line = _("Set up your club with this link, which works once: %(link)s")
    return [line % {"link": public_url(None, path)}] if path else []


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise ArgumentTypeError("a port is a number up to 65535")
    return int(text)
