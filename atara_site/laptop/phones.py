"""Letting phones in: listening on one of this computer's networks, and on no other."""

import threading

from django.conf import settings

from atara_site.hosting import ports, wifi
from atara_site.hosting.server import WebServer
from atara_site.laptop import preferences

MOST_COUNTED = 10_000


class Phones:
    def __init__(self, web: WebServer, *, everywhere: bool = False, remembers: bool = False) -> None:
        """With `everywhere`, the server already listens on every network, and the choice is only of what links say."""
        self.everywhere = everywhere
        self.port = int(web.effective_port)
        # Chosen by the organiser. The computer may since have left that network, and `is_open` is then false.
        self.address = preferences.read().hall_address if remembers else ""
        self.is_open = False
        self.visitors: set[str] = set()
        self._web = web
        self._remembers = remembers
        self._changing = threading.RLock()
        web.on_visit = self._count

    @property
    def is_lost(self) -> bool:
        return bool(self.address) and not self.is_open

    def show_likeliest(self) -> None:
        for network in wifi.networks()[:1]:
            self.let_in(network.address)

    def let_in(self, address: str) -> None:
        """No address shuts them out. If this raises OSError, all stays as it was."""
        with self._changing:
            if (address, bool(address)) != (self.address, self.is_open):
                self._listen(address)
                self.address = address
                self.visitors = set()
            if self._remembers:
                preferences.change(hall_address=address)

    def follow_network(self) -> None:
        """Listens whenever the chosen network is there. It never moves to another, which may be a café's."""
        with self._changing:
            if not self.address:
                return
            is_there = self.address in [network.address for network in wifi.networks()]
            if is_there != self.is_open:
                self._listen(self.address if is_there else "")

    def _listen(self, address: str) -> None:
        if not self.everywhere:
            self._web.listen_also(ports.bind(address, self.port) if address else None)
        if address and address not in settings.ALLOWED_HOSTS:
            settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, address]
        settings.HALL_URL = f"http://{address}:{self.port}" if address else ""
        self.is_open = bool(address)

    def _count(self, visitor: str) -> None:
        if visitor not in (ports.THIS_COMPUTER, self.address) and len(self.visitors) < MOST_COUNTED:
            self.visitors.add(visitor)
