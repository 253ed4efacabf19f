"""The tournament form's fields that hold more than one value."""

from itertools import zip_longest
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.base.forms import ClubDateTimeField, as_typed
from games.base.refusals import say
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


class RoundsWidget(forms.Widget):
    template_name = "admin/widgets/round_times.html"
    use_fieldset = True
    rows = FEWEST_ROWS

    def value_from_datadict(self, data: Any, files: Any, name: str) -> list[tuple[str, ...]]:
        columns = (data.getlist(column) for column in ("round_opens", "round_deadline", "round_best_of"))
        return list(zip_longest(*columns, fillvalue=""))

    def format_value(self, value: Any) -> Any:
        rounds = list(value or ())
        return rounds + [("", "", "")] * (self.rows - len(rounds))


class RoundsField(forms.Field):
    """A row for each round. Its value is the opening times, deadlines and lengths; its widget's, the typed rows."""

    widget = RoundsWidget

    def prepare_value(self, value: Any) -> Any:
        if isinstance(value, list):
            return value
        return [(as_typed(opens), as_typed(ends), games or "") for opens, ends, games in zip_longest(*value)]

    def to_python(self, value: Any) -> tuple[list[Any], ...]:
        readers = ClubDateTimeField(), ClubDateTimeField(), forms.IntegerField()
        return tuple(
            [_read(number, reader, row[column]) for number, row in enumerate(value, start=1)]
            for column, reader in enumerate(readers)
        )


def _read(number: int, reader: forms.Field, typed: str) -> Any:
    try:
        return reader.to_python(typed)
    except forms.ValidationError as error:
        message = gettext("Round %(number)s: %(problem)s") % {"number": number, "problem": " ".join(error.messages)}
        raise forms.ValidationError(message) from error
