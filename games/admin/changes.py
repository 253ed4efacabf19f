"""Making a change from an admin page: through a form, or after a question."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from games.admin.pages import render_admin
from games.forms import show_refusal
from games.refusals import Refusal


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


def confirm(request: HttpRequest, change: Callable[[], Any], *, done: str, then: str, **question: Any) -> HttpResponse:
    """Ask on GET and act on POST. The question has a `title`, a `detail`, a `button`, and perhaps `danger`."""
    if request.method == "POST":
        try:
            change()
        except Refusal as refusal:
            question["refusals"] = [refusal.message]
        else:
            messages.success(request, done)
            return redirect(then)
    return render_admin(request, "admin/confirm.html", {"back": then, **question})
