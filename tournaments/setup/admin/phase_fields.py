"""The fields of the tournament form that describe one phase, and the ready-made shapes that fill them in."""

import json
from typing import Any, NamedTuple

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.base.refusals import say
from tournaments.formats import ALL_FORMATS, FORMATS, OPTIONS, Format
from tournaments.models import Phase
from tournaments.setup.admin.fields import option_field

_KNOCKOUT = {"then2_format": "single-elimination", "then2_best_of": 3}
READY_MADE = (
    (_("Swiss, then a top 4"), {"format": "swiss", "best_of": 1, **_KNOCKOUT, "then2_players": 4}),
    (_("Swiss, then a top 8"), {"format": "swiss", "best_of": 1, **_KNOCKOUT, "then2_players": 8}),
    (_("Swiss, then a round-robin final"), {"format": "swiss", "then2_format": "round-robin", "then2_players": 4}),
    (
        _("Two groups, then a double elimination"),
        {"format": "round-robin", "groups": 2, "then2_format": "double-elimination", "then2_players": 4},
    ),
    (_("Knockout for every place"), {"format": "single-elimination", "all_places": True}),
)


def ready_made() -> list[tuple[str, str]]:
    return [(str(name), json.dumps(values)) for name, values in READY_MADE]


class PhaseFields(NamedTuple):
    """The first phase's fields go by their own names, and a later one's begin with `then2_` and so on."""

    form: forms.Form
    number: int
    phase: Phase | None

    def name(self, field: str) -> str:
        return field if self.number == 1 else f"then{self.number}_{field}"

    def add_to_form(self) -> None:
        own = {self.phase.format: self.phase.rules} if self.phase else {}
        formats = [(name, say(rules.label)) for name, rules in {**FORMATS, **own}.items()]
        fields = {name: option_field(option) for name, option in OPTIONS.items()}
        if self.number == 1:
            fields["format"] = forms.ChoiceField(label=gettext("Format"), choices=formats)
        else:
            later = [(name, label) for name, label in formats if not FORMATS[name].by_attendance]
            fields |= {
                "format": forms.ChoiceField(label=gettext("And then"), choices=[("", "—"), *later], required=False),
                "players": forms.IntegerField(label=gettext("Players who go through"), required=False),
                "best_of": forms.IntegerField(
                    label=gettext("Best of"), required=False, help_text=gettext("Empty: as in the first phase.")
                ),
            }
        phase = self.phase or Phase(format="single-elimination" if self.number == 1 else "")
        free = {option.name for option in phase.rules.options if option.open_in_play} if self.is_open else set()
        for name, field in fields.items():
            field.disabled = phase.begun and name not in free
            self.form.fields[self.name(name)] = field
            stored = phase.options.get(name, OPTIONS[name].default) if name in OPTIONS else getattr(phase, name)
            self.form.initial[self.name(name)] = stored

    @property
    def is_open(self) -> bool:
        return self.phase is not None and not self.phase.closed

    @property
    def rules(self) -> Format | None:
        """As the form now has it."""
        cleaned = getattr(self.form, "cleaned_data", {})
        return ALL_FORMATS.get(cleaned.get(self.name("format"), self.form.initial[self.name("format")]))

    @property
    def own(self) -> dict[str, forms.BoundField]:
        return {name: self.form[self.name(name)] for name in ("format", "players", "best_of") if self.number > 1}

    @property
    def option_rows(self) -> list[tuple[forms.BoundField, list[str]]]:
        """Each field that only some formats have, with those formats."""
        return [
            (self.form[self.name(name)], [key for key, rules in FORMATS.items() if name in _option_names(rules)])
            for name in OPTIONS
        ]

    def out_of_sight(self) -> list[str]:
        """The fields that its format does not show."""
        hidden = OPTIONS.keys() - _option_names(self.rules) if self.rules else {*OPTIONS, "players", "best_of"}
        return [self.name(name) for name in hidden]

    def chosen(self) -> dict[str, Any] | None:
        """What the service takes for it, or None for a later phase that is left empty."""
        if not (rules := self.rules):
            return None
        data = self.form.cleaned_data if self.form.is_bound else self.form.initial
        chosen = {"format": rules.name, "options": {name: data.get(self.name(name)) for name in _option_names(rules)}}
        if self.number == 1:
            return chosen
        kept = self.phase.tiebreaks if self.phase and self.phase.format == rules.name else []
        return {**chosen, "tiebreaks": kept, **{name: data.get(self.name(name)) for name in ("players", "best_of")}}


def _option_names(rules: Format) -> list[str]:
    return [option.name for option in rules.options]
