"""The club's settings: one form, in place of a list of one row."""

from django import forms
from django.contrib import messages
from django.forms import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern
from django.utils.translation import gettext

from games.base.admin.changes import submit
from games.base.admin.edit_form import EditForm
from games.base.admin.lists import ServiceAdmin
from games.base.forms import posted
from games.base.visitors import actor_of, club_of
from games.club.forms import ClubForm
from games.club.services.settings import SETTINGS, edit_club
from games.models import Club


class SettingsForm(ClubForm, EditForm):
    members_only = forms.fields_for_model(Club, ["members_only"])["members_only"]


class ClubAdmin(ServiceAdmin):
    def get_urls(self) -> list[URLPattern]:
        return [self.route("", "changelist", self.edit)]

    def edit(self, request: HttpRequest) -> HttpResponse:
        form = SettingsForm(posted(request), initial=model_to_dict(club_of(request), SETTINGS))
        if submit(form, lambda: edit_club(by=actor_of(request), **form.cleaned_data)):
            messages.success(request, gettext("Saved the club's settings."))
            return redirect("admin:index")
        return self.page(request, "form", title=gettext("Club settings"), form=form)
