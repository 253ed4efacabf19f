"""Making a change from an admin page: through a form, or after a question."""

import zlib
from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from games.base.admin.pages import render_admin
from games.base.forms import show_refusal
from games.base.refusals import Refusal, WrongState


def submit(form: forms.Form, change: Callable[[], Any]) -> Any:
    """The outcome of a valid form's change, which is stored whole; or None, with any refusal shown on the form."""
    if not form.is_valid():
        return None
    try:
        with transaction.atomic():
            return change()
    except Refusal as refusal:
        show_refusal(form, refusal)
        return None


def confirm(
    request: HttpRequest, change: Callable[[], Any], *, done: str, then: str, seen: str = "", **question: Any
) -> HttpResponse:
    """Ask on GET and act on POST, or ask again if `seen`, the fingerprint of what is asked about, has moved.

    The question has a `title`, a `detail`, a `button`, and perhaps `danger`.
    """
    moved = has_moved(request, seen)
    if request.method == "POST" and not moved:
        try:
            change()
        except Refusal as refusal:
            question["refusals"] = [refusal.message]
        else:
            messages.success(request, done)
            return redirect(then)
    return render_admin(request, "admin/confirm.html", {"back": then, "seen": seen, "moved": moved, **question})


def fingerprint(*shown: object) -> str:
    """Of what a button acts on. Its form sends it back as `seen`."""
    return f"{zlib.crc32(repr(shown).encode()):08x}"


def has_moved(request: HttpRequest, now: str) -> bool:
    return request.POST.get("seen", now) != now


def require_as_seen(request: HttpRequest, now: str) -> None:
    if has_moved(request, now):
        raise WrongState("moved", _("This has changed since you last looked, so nothing was done. Check it again."))
