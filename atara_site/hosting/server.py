"""The web server."""

import errno
import os
import signal
import socket
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.core.wsgi import get_wsgi_application
from django.urls import reverse
from django.utils.translation import gettext as _
from waitress.server import create_server

from atara_site.middleware import MAX_REQUEST_MEGABYTES

EVERY_ADDRESS = ("0.0.0.0", "::")


def bind(host: str, port: int) -> socket.socket:
    """Claims the port without answering on it yet, so that a taken one is reported before any other work."""
    try:
        listener = socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET)
        if os.name == "posix":  # On Windows this would let two programs share the port.
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind((host, port))
    except (OSError, TypeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            message = _("Port %(port)s is in use. Stop what is using it, or choose one with --port.")
            raise CommandError(message % {"port": port}) from None
        raise CommandError(f"Cannot listen on {host}, port {port}: {getattr(error, 'strerror', error)}.") from None
    return listener


def listen(listener: socket.socket) -> Any:
    # Imports every view now: left to the first requests, several threads would do it at once.
    reverse("healthz")
    # An https address means a proxy in front, which also says who the visitor is.
    proxy = {"url_scheme": "https", "trusted_proxy": "*", "trusted_proxy_headers": "x-forwarded-for"}
    options: dict[str, Any] = {
        "sockets": [listener],
        "ident": "atara",
        "threads": 8,
        # Every phone in the hall keeps a few connections open, more than select() can watch.
        "connection_limit": _allow_open_files(4096) // 2,
        "asyncore_use_poll": True,
        # Well above the site's own limit, whose refusal explains itself.
        "max_request_body_size": 8 * MAX_REQUEST_MEGABYTES * 1_000_000,
        **(proxy if settings.HTTPS else {}),
    }
    return create_server(get_wsgi_application(), **options)


def stop_on_signals() -> None:
    """SIGTERM ends the program as Ctrl-C does."""
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.default_int_handler)


def _allow_open_files(wanted: int) -> int:
    """How many may be open, once the limit is raised as far as the system lets it."""
    if os.name != "posix":
        return 1000
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    if 0 <= soft < allowed:
        resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
    return allowed
