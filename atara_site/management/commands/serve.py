"""`atara serve`: the site, with its worker and beat."""

from argparse import ArgumentParser
from contextlib import nullcontext, suppress
from typing import Any

import segno
from django.conf import settings
from django.core.management.base import CommandError
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from atara_site import demo
from atara_site.hosting import instance, ports, serving, stopping, workers
from atara_site.laptop import launcher
from atara_site.laptop.computer import Laptop
from atara_site.laptop.phones import Phones
from atara_site.management.serving_command import ServingCommand, port_number
from games.base.addresses import public_url


class Command(ServingCommand):
    help = gettext_lazy("Serve the club's site until Ctrl-C.")

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--hall", action="store_true", help=_("let phones on the same wifi in"))
        parser.add_argument("--host", metavar="H", help=_("the address to listen on (default: 127.0.0.1)"))
        parser.add_argument("--port", metavar="P", type=port_number, default=8000, help=_("default: 8000"))
        parser.add_argument("--web-only", action="store_true", help=_("leave the background work to `atara worker`"))

    def handle(self, *args: Any, **options: Any) -> None:
        hall = options["hall"]
        if hall and settings.HTTPS:
            raise CommandError(_("--hall serves plain http, so it cannot be used with an https ATARA_PUBLIC_URL."))
        stopping.on_signals()
        host = options["host"] or (ports.EVERY_IPV4 if hall else ports.THIS_COMPUTER)
        with (
            ports.claim(host, options["port"]) as listener,
            instance.claim(settings.DATA_DIR) as is_first,
            suppress(KeyboardInterrupt),
        ):
            web = serving.prepare(listener, host, self.stdout.write)
            phones = Phones(web, everywhere=hall)
            if hall and host in ports.EVERY_ADDRESS:
                phones.show_likeliest()
            elif hall:
                settings.HALL_URL = settings.SERVED_URL
            is_laptop = not (options["host"] or options["web_only"] or settings.PUBLIC_URL)
            if not options["web_only"]:
                workers.start()
            elif not settings.REDIS_URL:
                self.stderr.write(_("With --web-only and no REDIS_URL, nothing starts events or updates ratings."))
            if is_first:
                serving.answer_launcher()
            with Laptop(phones).running() if is_laptop else nullcontext():
                self._announce(hall=hall)
                serving.run(web)

    def _announce(self, *, hall: bool) -> None:
        address = public_url(None, "/")
        self.stdout.write("\n".join(serving.welcome()))
        if hall and (settings.HALL_URL or settings.PUBLIC_URL):
            self.stdout.write(_("Phones on the same wifi open %(address)s") % {"address": address})
            segno.make(address, micro=False).terminal(self.stdout._out, compact=True)
        elif hall:
            self.stderr.write(_("This computer is on no network, so no phone can reach it. Join the wifi and restart."))
        elif settings.PUBLIC_URL:
            self.stdout.write(_("Its public address is %(address)s") % {"address": address})
        ways_in = demo.sign_in_lines(public_url(None, "")) if settings.DEMO else _first_start()
        self.stdout.write("\n".join([*ways_in, _("Press Ctrl-C to stop.")]))


def _first_start() -> list[str]:
    path = launcher.setup_path()
    line = _("Set up your club with this link, which works once: %(link)s")
    return [line % {"link": public_url(None, path)}] if path else []
