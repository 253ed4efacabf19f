"""The admin's page for the laptop itself."""

import threading
import zlib
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from atara_site import logs
from atara_site.hosting import stopping, wifi
from atara_site.laptop import folders, launcher
from atara_site.laptop.computer import Laptop
from atara_site.laptop.forms import FolderForm
from games.base.actors import Role
from games.base.admin.pages import admin_page, render_admin
from games.base.forms import posted
from games.base.polling import unchanged
from games.base.qr import qr_svg
from games.base.system_errors import reason_of


@admin_page(Role.ORGANISER)
@require_http_methods(["GET", "HEAD", "POST"])
def laptop_page(request: HttpRequest) -> HttpResponse:
    """A POST chooses the folder for backups."""
    laptop = _laptop()
    if "off" in request.POST:
        laptop.backups.choose("")
        return redirect("laptop")
    form = FolderForm(posted(request), initial={"folder": laptop.backups.folder})
    if form.is_valid() and not settings.DEMO:
        try:
            laptop.backups.choose(form.cleaned_data["folder"])
        except OSError as error:
            message = _(
                "A backup cannot be written there (%(reason)s). Check that the folder exists, or choose another."
            )
            form.add_error("folder", message % {"reason": reason_of(error)})
        else:
            messages.success(request, _("A backup is saved there now, and more will follow by themselves."))
            return redirect("laptop")
    context = {
        "title": _("Laptop"),
        "form": form,
        "suggestions": [folder for folder in folders.suggestions() if folder != laptop.backups.folder],
        "is_demo": settings.DEMO,
        "is_local": launcher.is_local(request),
        "data_dir": settings.DATA_DIR,
    }
    return render_admin(request, "laptop/laptop.html", context | _phones_now(laptop))


@admin_page(Role.ORGANISER)
@require_http_methods(["GET", "HEAD", "POST"])
def phones(request: HttpRequest) -> HttpResponse:
    """A GET is a poll. A POST is the switch: `address` is a network's, "any" or "off"."""
    laptop = _laptop()
    if request.method != "POST":
        context = _phones_now(laptop)
        return unchanged(request, context["version"]) or render(request, "laptop/phones.html", context)
    choice = request.POST.get("address", "")
    found = [network.address for network in wifi.networks() if choice in ("any", network.address)]
    if choice == "off":
        laptop.phones.let_in("")
    elif not found:
        messages.error(request, _("This computer is not on that network. Join the wifi, then try again."))
    else:
        try:
            laptop.phones.let_in(found[0])
        except OSError as error:
            message = _("Phones cannot get in on that network (%(reason)s). Choose another, or restart the computer.")
            messages.error(request, message % {"reason": reason_of(error)})
    return redirect("laptop")


@admin_page(Role.ORGANISER)
@require_safe
def download_log(request: HttpRequest) -> HttpResponse:
    _laptop()
    headers = {"Content-Disposition": f'attachment; filename="{logs.FILE}"'}
    return HttpResponse(logs.read(), "text/plain; charset=utf-8", headers=headers)


@admin_page(Role.ORGANISER)
@require_http_methods(["GET", "HEAD", "POST"])
def stop(request: HttpRequest) -> HttpResponse:
    if not _laptop().was_opened:
        raise Http404
    if request.method != "POST":
        return render_admin(request, "laptop/stop.html", {"title": _("Stop Átara Club?")})
    # Time for the last page to fetch its styles.
    threading.Timer(1, stopping.ask).start()
    return render(request, "laptop/stopped.html")


def _laptop() -> Laptop:
    if not Laptop.current:
        raise Http404
    return Laptop.current


def _phones_now(laptop: Laptop) -> dict[str, Any]:
    phones, networks = laptop.phones, wifi.networks()
    url = f"{settings.HALL_URL}/" if phones.is_open else ""
    shown = (networks, url, phones.address, len(phones.visitors))
    return {
        "laptop": laptop,
        "networks": networks,
        "hall_url": url,
        "qr": lambda: qr_svg(url),
        "version": f"{zlib.crc32(repr(shown).encode()):08x}",
    }
