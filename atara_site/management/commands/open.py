"""`atara open`: what the shortcut runs."""

import threading
import time
import webbrowser
from argparse import ArgumentParser
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.management.base import CommandError
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from atara_site import dialogs, environment, logs
from atara_site.backups.recovery import require_sound_database
from atara_site.hosting import instance, ports, serving, stopping, workers
from atara_site.laptop import preferences
from atara_site.laptop.computer import Laptop
from atara_site.laptop.phones import Phones
from atara_site.management.serving_command import ServingCommand, port_number
from games.base.terminal import terminal_language

# Far enough apart that the demo never takes the port on the club's cards.
FIRST_PORT, FIRST_DEMO_PORT = 8000, 8100


class Command(ServingCommand):
    help = gettext_lazy("Open the club in the browser, starting it if it is not running.")

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--port", metavar="P", type=port_number, help=_("the port to use from now on"))
        parser.add_argument("--no-browser", action="store_true", help=_("only start it"))
        parser.add_argument("--password", action="store_true", help=_("open the page that sets a forgotten password"))
        parser.add_argument("--stop", action="store_true", help=_("stop the club and the demo, if they are running"))

    def handle(self, *args: Any, **options: Any) -> None:
        self.options = options
        if options["stop"]:
            return self._stop()
        stopping.on_signals()
        with suppress(KeyboardInterrupt):
            # An earlier click may still be starting it, or may fail to.
            while not (link := instance.link(settings.DATA_DIR)):
                with instance.claim(settings.DATA_DIR) as is_first:
                    if is_first:
                        return self._serve()
                time.sleep(0.1)
            self.stdout.write(_("Átara Club is already running."))
            self._show(link)
        return None

    def _serve(self) -> None:
        logs.keep_in_file()
        require_sound_database()
        usual_port = self.options["port"] or preferences.read().port
        with ports.claim_nearest(usual_port or (FIRST_DEMO_PORT if settings.DEMO else FIRST_PORT)) as listener:
            preferences.change(port=usual_port or listener.getsockname()[1])
            web = serving.prepare(listener, ports.THIS_COMPUTER, self.stdout.write)
            with Laptop(Phones(web, remembers=True), was_opened=True).running():
                # Some browsers keep their caller waiting until they are closed.
                threading.Thread(target=self._show, args=[serving.answer_launcher()], daemon=True).start()
                workers.start()
                self.stdout.write("\n".join([*serving.welcome(), _("Press Ctrl-C to stop.")]))
                serving.run(web)

    def _show(self, link: str) -> None:
        link += "?password" if self.options["password"] else ""
        with translation.override(terminal_language()):
            advice = _("Open this link in a browser on this computer: %(link)s") % {"link": link}
        if self.options["no_browser"]:
            self.stdout.write(advice)
        elif not webbrowser.open(link):
            dialogs.tell(advice)

    def _stop(self) -> None:
        if not all(map(instance.stop, {settings.DATA_DIR, environment.demo_dir()})):
            raise CommandError(_("Átara Club does not stop. Restarting the computer loses nothing that was saved."))
        dialogs.tell(_("Átara Club has stopped."))
