"""The tournament form's fields that hold more than one value."""

from datetime import datetime
from itertools import zip_longest
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.forms import ClubDateTimeField, as_typed
from games.refusals import say
from tournaments.formats import TIEBREAKS, Option

FEWEST_ROWS = 3


def option_field(option: Option) -> forms.Field:
    """Its limits are the service's to enforce, which gives the reason."""
    common: dict[str, Any] = {"label": say(option.label), "help_text": say(option.help), "initial": option.default}
    if option.kind is bool:
        return forms.BooleanField(required=False, **common)
    limits = {"min": option.minimum, "max": option.maximum}
    return forms.IntegerField(required=False, widget=forms.NumberInput(limits), **common)


class TiebreaksWidget(forms.MultiWidget):
    template_name = "admin/widgets/tiebreaks.html"

    def decompress(self, value: Any) -> list[str]:
        return []


class TiebreaksField(forms.MultiValueField):
    """One box for each place in the order."""

    def __init__(self) -> None:
        choices = [("", "—"), *((name, say(label)) for name, label in TIEBREAKS.items())]
        places = [forms.ChoiceField(choices=choices) for _name in TIEBREAKS]
        for number, place in enumerate(places, start=1):
            place.widget.attrs["aria-label"] = gettext("Tiebreak %(number)s") % {"number": number}
        widget = TiebreaksWidget([place.widget for place in places])
        super().__init__(places, widget=widget, label=_("Tiebreaks, in order"), required=False)

    def compress(self, data_list: list[str]) -> list[str]:
        names = [name for name in data_list if name]
        if len(set(names)) < len(names):
            raise forms.ValidationError(gettext("Choose each tiebreak only once."))
        return names


class RoundTimesWidget(forms.Widget):
    template_name = "admin/widgets/round_times.html"
    use_fieldset = True
    rows = FEWEST_ROWS

    def value_from_datadict(self, data: Any, files: Any, name: str) -> list[tuple[str, str]]:
        return list(zip_longest(data.getlist("round_opens"), data.getlist("round_deadline"), fillvalue=""))

    def format_value(self, value: Any) -> Any:
        rounds = list(value or ())
        return rounds + [("", "")] * (self.rows - len(rounds))


class RoundTimesField(forms.Field):
    """A row for each round. Its value is the opening times and the deadlines; its widget's, a list of typed pairs."""

    widget = RoundTimesWidget

    def prepare_value(self, value: Any) -> Any:
        if isinstance(value, list):
            return value
        return [(as_typed(opens), as_typed(ends)) for opens, ends in zip_longest(*value)]

    def to_python(self, value: Any) -> tuple[list[datetime | None], list[datetime | None]]:
        rounds = [(_read(number, opens), _read(number, ends)) for number, (opens, ends) in enumerate(value, start=1)]
        return [opens for opens, _ends in rounds], [ends for _opens, ends in rounds]


def _read(number: int, typed: str) -> datetime | None:
    try:
        return ClubDateTimeField().to_python(typed)
    except forms.ValidationError as error:
        message = gettext("Round %(number)s: %(problem)s") % {"number": number, "problem": " ".join(error.messages)}
        raise forms.ValidationError(message) from error
