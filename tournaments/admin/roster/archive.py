"""Uploading an archive of games, looking it over, and importing it."""

from datetime import date
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.utils import timezone
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from games.actors import Role
from games.admin.numbers import read_number
from games.admin.pages import admin_page, render_admin
from games.clock import YEARS
from games.forms import posted, show_refusal
from games.models import Submission
from games.notation.limits import MAX_UPLOAD_BYTES
from games.refusals import Refusal
from games.services.archive import (
    ArchiveOptions,
    Progress,
    forget_if_unused,
    import_matches,
    plan_archive,
    store_archive,
)
from games.visitors import actor_of
from tournaments.admin.roster.archive_preview import describe

# A long import goes on over several requests, so that no browser or proxy gives up on it.
SECONDS_A_REQUEST = 20
MOST_REFUSALS_SHOWN = 10


class UploadForm(forms.Form):
    file = forms.FileField(
        label=_("File of games"),
        widget=forms.FileInput({"accept": ".agn,.txt"}),
        help_text=_("Text in AGN, with the tags Red and Green in each game, and Date if it is known."),
    )


class OptionsForm(forms.Form):
    best_of = forms.TypedChoiceField(label=_("Length of the matches"), coerce=int, empty_value=None, required=False)
    undated_on = forms.DateField(
        label=_("Date for the games that have none"),
        required=False,
        initial=timezone.localdate,
        widget=forms.DateInput({"type": "date"}, format="%Y-%m-%d"),
    )
    rated = forms.BooleanField(label=_("Count these matches in the ratings"), required=False, initial=True)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        lengths = [(games, gettext("Best of %(games)s") % {"games": games}) for games in (1, 3, 5, 7)]
        choices = [("", gettext("Work it out from the games")), *lengths]
        self.fields["best_of"].choices = choices  # type: ignore[attr-defined]

    def clean_undated_on(self) -> date | None:
        day: date | None = self.cleaned_data["undated_on"]
        if day and (day > timezone.localdate() or day.year not in YEARS):
            raise forms.ValidationError(gettext("Choose a day from 1900 to today."))
        return day

    def options(self) -> ArchiveOptions:
        sent = ((read_number(name.removeprefix("name-")), value) for name, value in self.data.items())
        choices = {number: value for number, value in sent if number is not None}
        return ArchiveOptions(choices=choices, **(self.cleaned_data if self.is_valid() else {}))


@admin_page(Role.ORGANISER)
def import_archive(request: HttpRequest) -> HttpResponseBase:
    form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    if form.is_valid():
        try:
            content = form.cleaned_data["file"].read(MAX_UPLOAD_BYTES + 1)
            return redirect("archive-preview", store_archive(content=content, by=actor_of(request)).pk)
        except Refusal as refusal:
            show_refusal(form, refusal)
    context = {"title": gettext("Import an archive"), "form": form, "megabytes": MAX_UPLOAD_BYTES // 1_000_000}
    return render_admin(request, "admin/roster/archive.html", context, status=400 if form.errors else 200)


@admin_page(Role.ORGANISER)
def preview_archive(request: HttpRequest, pk: int) -> HttpResponseBase:
    submission = get_object_or_404(Submission, pk=pk, by_player=None)
    if "discard" in request.POST:
        forget_if_unused(submission=submission)
        return redirect("archive-import")
    form = OptionsForm(posted(request))
    try:
        plan = plan_archive(bytes(submission.content), form.options())
    except Refusal as refusal:
        messages.error(request, refusal.message)
        return redirect("archive-import")
    context: dict[str, Any] = {"title": gettext("Import an archive"), "form": form}
    if "confirm" not in request.POST or form.errors:
        status = 400 if form.errors else 200
        return render_admin(request, "admin/roster/archive_preview.html", context | describe(plan), status=status)
    progress = import_matches(plan=plan, submission=submission, by=actor_of(request), seconds=SECONDS_A_REQUEST)
    if progress.remaining:
        done = plan.stored + progress.games
        context |= {"done": done, "total": plan.total - len(plan.left_out), "posted": request.POST.dict()}
        return render_admin(request, "admin/roster/archive_progress.html", context)
    _report(request, progress, plan.stored)
    return redirect("archive-preview", pk)


def _report(request: HttpRequest, progress: Progress, earlier: int) -> None:
    if progress.games:
        games = progress.games + earlier
        sentence = ngettext(
            "Imported. The club now has %(count)s game of this file.",
            "Imported. The club now has %(count)s games of this file.",
            games,
        )
        messages.success(request, sentence % {"count": games})
    for planned, reason in progress.refused[:MOST_REFUSALS_SHOWN]:
        values = {"line": planned.games[0].record.line, "reason": reason}
        messages.error(request, gettext("The match on line %(line)s was not imported. %(reason)s") % values)
