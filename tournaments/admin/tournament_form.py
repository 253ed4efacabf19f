"""A tournament's settings. What each format offers comes from `FORMATS`."""

from functools import cached_property
from typing import Any

from django import forms
from django.forms import model_to_dict
from django.utils.translation import gettext

from games.actors import Actor
from games.admin.edit_form import EditForm
from games.admin.player_fields import PlayersField
from games.forms import ClubDateTimeField
from games.models import Player
from games.refusals import Refusal, say
from games.views.setup.board_chooser import BoardField
from tournaments import queries
from tournaments.admin.entries import enter_all
from tournaments.admin.forecast import forecast
from tournaments.admin.tournament_fields import RoundTimesField, TiebreaksField, option_field
from tournaments.formats import FORMATS, OPTIONS, TIEBREAKS, Format
from tournaments.models import Tournament
from tournaments.services.setup import (
    ALWAYS_OPEN,
    FROZEN_AT_START,
    check_options_suit,
    create_tournament,
    edit_tournament,
)

SETTINGS = [name for name in ALWAYS_OPEN + FROZEN_AT_START if name != "options"]
FIELDS_BY_SERVICE_NAME: dict[str | None, str] = {"round_deadlines": "round_times", "player": "players"}
MOST_EMPTY_ROWS = 12


class TournamentForm(EditForm):
    def __init__(self, data: Any, tournament: Tournament, players: list[int] | None = None) -> None:
        self.tournament = tournament
        options = {name: tournament.options.get(name, option.default) for name, option in OPTIONS.items()}
        super().__init__(data, initial=model_to_dict(tournament, SETTINGS) | options)
        self.fields.update(forms.fields_for_model(Tournament, SETTINGS, field_classes={"starts_at": ClubDateTimeField}))
        self.fields.update({name: option_field(option) for name, option in OPTIONS.items()})
        self.fields.update(variant=BoardField(), tiebreaks=TiebreaksField())
        self.fields["description"].widget.attrs["rows"] = 3
        self.fields["format"].widget = forms.Select(choices=[(name, say(each.label)) for name, each in FORMATS.items()])
        if tournament.started_at:
            for name in {*FROZEN_AT_START, *OPTIONS} & self.fields.keys():
                self.fields[name].disabled = True
        elif tournament.status == Tournament.Status.REGISTRATION:
            self._offer_entries(players)
        self._offer_round_times()

    @property
    def rules(self) -> Format:
        return FORMATS.get(getattr(self, "cleaned_data", {}).get("format", ""), self.tournament.rules)

    @property
    def option_rows(self) -> list[tuple[forms.BoundField, list[str]]]:
        """Each field that only some formats have, with those formats."""
        rows = [
            (self[name], [key for key, rules in FORMATS.items() if name in (option.name for option in rules.options)])
            for name in OPTIONS
        ]
        return [*rows, (self["review_pairings"], [key for key, rules in FORMATS.items() if rules.pairs_by_round])]

    @property
    def usual_tiebreaks(self) -> dict[str, str]:
        """By format, for those that have tiebreaks."""
        return {
            key: ", ".join(say(TIEBREAKS[name]) for name in rules.default_tiebreaks)
            for key, rules in FORMATS.items()
            if rules.default_tiebreaks
        }

    def clean(self) -> None:
        """What was typed for another format is out of sight, so it cannot hold the form up."""
        super().clean()
        for name in OPTIONS.keys() - {option.name for option in self.rules.options}:
            self.errors.pop(name, None)
        if not self.rules.default_tiebreaks:
            self.errors.pop("tiebreaks", None)

    @cached_property
    def entered(self) -> set[int]:
        if self.tournament.pk is None:
            return set()
        return set(self.tournament.entries.filter(withdrawn=False).values_list("player", flat=True))

    @property
    def newcomers(self) -> list[Player]:
        if self.cleaned_data.get("everybody"):
            return list(Player.objects.listed())
        return list(self.cleaned_data.get("players", ()))

    @cached_property
    def chosen_options(self) -> dict[str, Any]:
        """Kept, since a refusal takes its option out of `cleaned_data` and the forecast still needs it."""
        return {option.name: self.cleaned_data.get(option.name) for option in self.rules.options}

    def forecast(self) -> dict[str, Any]:
        """How long the event would be as the form stands, whatever else is wrong with it."""
        if self.is_bound:
            self.is_valid()
            options, newcomers = self.chosen_options, [player.pk for player in self.newcomers]
        else:
            options, newcomers = self.tournament.options, self["players"].initial or []
        return forecast(self.rules, options, len(self.entered.union(newcomers)))

    def store(self, by: Actor) -> Tournament:
        try:
            return self._store(by)
        except Refusal as refusal:
            refusal.field = FIELDS_BY_SERVICE_NAME.get(refusal.field, refusal.field)
            raise

    def _store(self, by: Actor) -> Tournament:
        settings = self._settings()
        if self.tournament.pk is None:
            tournament = create_tournament(by=by, **settings)
            enter_all(tournament, self.newcomers, by)
        else:
            enter_all(self.tournament, self.newcomers, by)
            tournament = edit_tournament(tournament=self.tournament, by=by, **settings)
        if self.newcomers:
            check_options_suit(tournament, tournament.entries.filter(withdrawn=False).count())
        return tournament

    def _settings(self) -> dict[str, Any]:
        data = self.cleaned_data
        settings = {name: data[name] for name in SETTINGS if name in data and not self.fields[name].disabled}
        if not self.tournament.started_at:
            settings["options"] = self.chosen_options
        settings["round_times"], settings["round_deadlines"] = data["round_times"]
        return settings

    def _offer_entries(self, players: list[int] | None) -> None:
        label = gettext("Enter more players") if self.entered else gettext("Players")
        hint = gettext("Type part of a name. You can enter more until the start.")
        self.fields["players"] = PlayersField(label=label, help_text=hint, required=False, initial=players)
        self.fields["everybody"] = forms.BooleanField(label=gettext("Enter everybody on the roster"), required=False)

    def _offer_round_times(self) -> None:
        self.initial["round_times"] = queries.round_times(self.tournament.rounds.all() if self.tournament.pk else ())
        field = self.fields["round_times"] = RoundTimesField(required=False)
        rounds = self.tournament.rules.forecast(self.tournament.options, len(self.entered)).rounds
        field.widget.rows = min(rounds, MOST_EMPTY_ROWS) or field.widget.rows
