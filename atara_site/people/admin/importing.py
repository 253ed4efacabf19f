"""Pasting or uploading a list of players, looking it over, and importing it."""

import base64
from typing import Any

from django import forms
from django.contrib import messages
from django.db import transaction
from django.db.models import Q
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import redirect
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from atara_site.people.admin.addresses import tournament_in
from games.base.actors import Actor, Role
from games.base.admin.pages import admin_page, render_admin
from games.base.forms import show_refusal
from games.base.idempotency import once
from games.base.ids import read_number
from games.base.refusals import Refusal
from games.base.visitors import actor_of
from games.club.services.access import new_secret
from games.players.roster_files import MAX_ROSTER_BYTES
from games.players.roster_files.people import by_reason
from games.players.services.roster import RosterPlan, add_lines, plan_roster
from tournaments.entries.admin import enter_all
from tournaments.formats import FORMATS, PairedFormat
from tournaments.models import Tournament
from tournaments.play.services.locks import lock

PAIRED = [name for name, rules in FORMATS.items() if isinstance(rules, PairedFormat)]


class ListForm(forms.Form):
    names = forms.CharField(
        label=_("Paste the names"),
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 10, "spellcheck": "false"}),
        help_text=_("One player a line. Cells copied from a spreadsheet work too."),
    )
    file = forms.FileField(
        label=_("Or choose a file"),
        required=False,
        widget=forms.FileInput({"accept": ".csv,.xlsx,.tsv,.txt"}),
        help_text=_(
            "CSV or xlsx. The columns may be Name, Surname, Alias, Club, E-mail, Member no., Date of birth, Phone, "
            "Labels and Rating, in Spanish or English."
        ),
    )
    tournament = forms.ModelChoiceField(
        Tournament.objects.filter(
            Q(status=Tournament.Status.REGISTRATION)
            | Q(status=Tournament.Status.RUNNING, phases__number=1, phases__closed=False, phases__format__in=PAIRED)
        )
        .distinct()
        .order_by("-pk"),
        label=_("Enter everybody in"),
        empty_label=_("No tournament"),
        required=False,
    )
    # The file that was previewed, since a browser cannot be told to send it again.
    previewed = forms.CharField(required=False, widget=forms.HiddenInput)

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if data.get("file") and data.get("names", "").strip():
            raise forms.ValidationError(gettext("Either paste the names or choose a file, not both."))
        try:
            previewed = base64.b64decode(data.get("previewed", ""))
        except ValueError:
            previewed = b""
        chosen = data["file"].read(MAX_ROSTER_BYTES + 1) if data.get("file") else previewed
        self.content: bytes = chosen or data.get("names", "").encode()
        if not self.content.strip() and not self.errors:
            raise forms.ValidationError(gettext("Paste some names, or choose a file."))
        return data


@admin_page(Role.ORGANISER)
def import_players(request: HttpRequest) -> HttpResponseBase:
    context: dict[str, Any] = {"title": gettext("Import players")}
    if request.method != "POST" or "back" in request.POST:
        initial: dict[str, Any] = {"tournament": tournament_in(request), **request.POST.dict()}
        return render_admin(request, "people/import.html", {**context, "form": ListForm(initial=initial)})
    form = context["form"] = ListForm(request.POST, request.FILES)
    if form.is_valid():
        try:
            plan = plan_roster(form.content, _choices(request))
            context |= _preview(form, plan)
            if "confirm" in request.POST:
                return _import(request, plan, form.cleaned_data["tournament"])
        except Refusal as refusal:
            refusal.field = "names" if refusal.field == "file" and not request.FILES else refusal.field
            show_refusal(form, refusal)
    template = "people/import_preview.html" if "plan" in context else "people/import.html"
    return render_admin(request, template, context, status=400 if form.errors else 200)


def _choices(request: HttpRequest) -> dict[int, int | None]:
    posted = ((name.removeprefix("line-"), value) for name, value in request.POST.dict().items())
    return {line: read_number(str(value)) for name, value in posted if (line := read_number(name))}


def _preview(form: ListForm, plan: RosterPlan) -> dict[str, Any]:
    plain = [line for line in plan.lines if not line.candidates]
    pasted = form.cleaned_data["names"].strip()
    return {
        "plan": plan,
        "skipped": by_reason(plan.skipped),
        "doubtful": [line for line in plan.lines if line.candidates],
        "new": [line for line in plain if line.player is None],
        "existing": [line for line in plain if line.player],
        "previewed": "" if pasted else base64.b64encode(form.content).decode(),
        "key": new_secret(),
    }


def _import(request: HttpRequest, plan: RosterPlan, tournament: Tournament | None) -> HttpResponseBase:
    by = actor_of(request)
    created, entered = once(key=request.POST.get("key"), request="", by=by, make=lambda: _add(plan, tournament, by))
    added = ngettext("Added %(count)s player to the roster.", "Added %(count)s players to the roster.", created)
    messages.success(
        request, added % {"count": created} if created else gettext("Everybody was already on the roster.")
    )
    if tournament is None:
        return redirect("admin:games_player_changelist")
    sentence = ngettext(
        "Entered %(count)s player in %(tournament)s.", "Entered %(count)s players in %(tournament)s.", entered
    )
    messages.success(request, sentence % {"count": entered, "tournament": tournament})
    return redirect("desk", tournament.pk)


@transaction.atomic
def _add(plan: RosterPlan, tournament: Tournament | None, by: Actor) -> tuple[int, int]:
    """How many were created, and how many entered. Somebody who has withdrawn stays out."""
    created = sum(line.player is None for line in plan.lines)
    if tournament is None:
        add_lines(lines=plan.lines, by=by)
        return created, 0
    withdrawn = set(lock(tournament.pk).entries.filter(withdrawn=True).values_list("player", flat=True))
    players = [player for player in add_lines(lines=plan.lines, by=by) if player.pk not in withdrawn]
    return created, enter_all(tournament, players, by)
