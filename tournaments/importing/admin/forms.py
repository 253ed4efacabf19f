"""What the organiser sends: a file, and then what it does not say."""

from datetime import date
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.base.clock import YEARS
from games.base.ids import read_number
from tournaments.importing.readers.columns import MEANINGS
from tournaments.importing.services.plans import MAX_EVENT_NAME, Choices


class UploadForm(forms.Form):
    file = forms.FileField(label=_("File"), widget=forms.FileInput({"accept": ".csv,.xlsx,.tsv,.txt,.trf,.trfx,.agn"}))


class _ChoicesForm(forms.Form):
    undated_on = forms.DateField(
        label=_("Date for the matches that have none"),
        required=False,
        widget=forms.DateInput({"type": "date"}, format="%Y-%m-%d"),
    )
    rated = forms.BooleanField(label=_("Count these matches in the ratings"), required=False, initial=True)

    def clean_undated_on(self) -> date | None:
        day: date | None = self.cleaned_data["undated_on"]
        if day and (day > timezone.localdate() or day.year not in YEARS):
            raise forms.ValidationError(gettext("Choose a day from 1900 to today."))
        return day

    def choices(self) -> Choices:
        self.is_valid()
        given = dict(getattr(self, "cleaned_data", {}))
        return Choices(
            day=given.pop("undated_on", None),
            names=self._numbered("name-"),
            same={place: answer == "same" for place, answer in self._numbered("game-").items()},
            columns={at: meaning for at, meaning in self._numbered("column-").items() if meaning in {"", *MEANINGS}},
            **given,
        )

    def _numbered(self, prefix: str) -> dict[int, str]:
        sent = ((name.removeprefix(prefix), value) for name, value in self.data.items() if name.startswith(prefix))
        return {number: value[:40] for name, value in sent if (number := read_number(name)) is not None}


class ResultsForm(_ChoicesForm):
    name = forms.CharField(label=_("Name of the tournament"), required=False, max_length=MAX_EVENT_NAME)
    day_first = forms.TypedChoiceField(
        label=_("01/02 means"),
        choices=[("day", _("1 February")), ("month", _("2 January"))],
        coerce="day".__eq__,
        empty_value=None,
        required=False,
    )

    def clean(self) -> None:
        meanings = [meaning for meaning in self._numbered("column-").values() if meaning]
        if len(meanings) != len(set(meanings)):
            raise forms.ValidationError(gettext("Two columns have the same meaning. Give each to one column."))


class ArchiveForm(_ChoicesForm):
    best_of = forms.TypedChoiceField(label=_("Length of the matches"), coerce=int, empty_value=None, required=False)
    tournaments = forms.BooleanField(
        label=_("Make a tournament of each Event"),
        required=False,
        initial=True,
        help_text=_("Otherwise all the matches are friendlies."),
    )
    cut_short = forms.BooleanField(
        label=_("Where nobody has the wins needed, play stopped there"),
        required=False,
        help_text=_("Such matches are then stored as cut short at that score. Otherwise they get no result."),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["undated_on"] = timezone.localdate()
        lengths = [(games, gettext("Best of %(games)s") % {"games": games}) for games in (1, 3, 5, 7)]
        choices = [("", gettext("Work it out from the games")), *lengths]
        self.fields["best_of"].choices = choices  # type: ignore[attr-defined]
