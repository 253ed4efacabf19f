"""The page that copies an event."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.base.admin.changes import submit
from games.base.admin.pages import render_admin
from games.base.forms import ClubDateTimeField, posted
from games.base.visitors import actor_of
from tournaments.models import Tournament
from tournaments.setup.services.copying import copy_tournament, week_after


class CopyForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=150)
    starts_at = ClubDateTimeField(label=_("Starts at"), required=False, help_text=_("Its other times move with this."))
    entries = forms.BooleanField(label=_("Enter the same players"), required=False)

    def clean_starts_at(self) -> object:
        start = self.cleaned_data["starts_at"]
        if start and start < timezone.now():
            raise forms.ValidationError(gettext("This time has passed. Choose a later one, or leave it empty."))
        return start


def copy(request: HttpRequest, object_id: int) -> HttpResponse:
    event = get_object_or_404(Tournament, pk=object_id)
    form = CopyForm(posted(request), initial={"name": event.name, "starts_at": week_after(event)})
    if made := submit(form, lambda: copy_tournament(tournament=event, by=actor_of(request), **form.cleaned_data)):
        messages.success(request, gettext("Saved %(tournament)s.") % {"tournament": made})
        return redirect("admin:tournaments_tournament_change", made.pk)
    title = gettext("Copy %(tournament)s") % {"tournament": event}
    return render_admin(request, "admin/form.html", {"title": title, "form": form})
