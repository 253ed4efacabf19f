"""Claiming a port without answering on it yet, so that a taken one is known before any other work."""

import errno
import os
import socket
import sys
from contextlib import suppress

from django.core.management import CommandError
from django.utils.translation import gettext as _

THIS_COMPUTER, EVERY_IPV4 = "127.0.0.1", "0.0.0.0"
EVERY_ADDRESS = (EVERY_IPV4, "::")
LAST_PORT = 65535
NEIGHBOURS = 20


def bind(host: str, port: int) -> socket.socket:
    listener = socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET)
    try:
        if os.name == "posix":  # On Windows this would let two programs share the port.
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind((host, port))
    except BaseException:
        listener.close()
        raise
    return listener


def claim(host: str, port: int) -> socket.socket:
    try:
        return _bind_alone(host, port)
    except (OSError, TypeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            message = _("Port %(port)s is in use. Stop what is using it, or choose one with --port.")
            raise CommandError(message % {"port": port}) from None
        details = {"host": host, "port": port, "reason": getattr(error, "strerror", error)}
        raise CommandError(_("Cannot listen on %(host)s, port %(port)s: %(reason)s.") % details) from None


def claim_nearest(port: int) -> socket.socket:
    """On this computer: that port or one of the next, or any, since Windows reserves whole ranges."""
    for candidate in range(port, min(port + NEIGHBOURS, LAST_PORT) + 1):
        with suppress(OSError):
            return _bind_alone(THIS_COMPUTER, candidate)
    return claim(THIS_COMPUTER, 0)


def _bind_alone(host: str, port: int) -> socket.socket:
    """Only Linux refuses 0.0.0.0 a port that 127.0.0.1 has. Elsewhere the laptop and the phones would see two sites."""
    if sys.platform != "linux" and (twin := {THIS_COMPUTER: EVERY_IPV4, EVERY_IPV4: THIS_COMPUTER}.get(host)):
        bind(twin, port).close()
    return bind(host, port)
