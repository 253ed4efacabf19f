"""What the explorer and the puzzles can be asked, in a page's address or the API's."""

from typing import Any

from django import forms
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from games.analysis.explorer.queries import Choice
from games.base.forms import DayField
from games.base.ids import row_id
from games.base.refusals import BadInput, say
from games.models import Player
from games.players.queries import find_player
from games.rules import BadPosition, Position, Side

LONGEST_POSITION = 200


class PlayerField(forms.ModelChoiceField):  # type: ignore[type-arg]
    """Offers the roster, and also takes the id of somebody who was merged or erased."""

    def __init__(self, **options: Any) -> None:
        super().__init__(Player.objects.listed().alphabetical(), required=False, **options)

    def to_python(self, value: Any) -> Player | None:
        try:
            return find_player(row_id(value)) if value else None
        except Player.DoesNotExist:
            raise forms.ValidationError(
                gettext("There is no player with the id %(id)s.") % {"id": value[:20]}
            ) from None


class QueryForm(forms.Form):
    def checked(self) -> dict[str, Any]:
        """For the API, which refuses with the first error."""
        for name, errors in self.errors.items():
            raise BadInput("invalid", f"{name}: {errors[0]}", field=name)
        return self.cleaned_data


class ExplorerForm(QueryForm):
    position = forms.CharField(max_length=LONGEST_POSITION, widget=forms.HiddenInput)
    player = PlayerField(label=_("Player"), empty_label=_("Anybody"))
    colour = forms.ChoiceField(
        label=_("Playing as"),
        required=False,
        choices=[
            ("", _("Either colour")),
            ("red", pgettext_lazy("colour", "Red")),
            ("green", pgettext_lazy("colour", "Green")),
        ],
    )
    since = DayField(label=_("Played from"), required=False)
    until = DayField(label=_("Played until"), required=False)

    def clean_position(self) -> Position:
        try:
            return Position.parse(self.cleaned_data["position"])
        except BadPosition as error:
            raise forms.ValidationError(say(error.sentence)) from error

    def clean_colour(self) -> Side | None:
        colour = self.cleaned_data["colour"]
        if colour and not self.data.get("player"):
            raise forms.ValidationError(gettext("Choose the player who had this colour."))
        return Side[colour.upper()] if colour else None

    @property
    def choice(self) -> Choice:
        return Choice(*(self.cleaned_data[name] for name in ("player", "colour", "since", "until")))


class PuzzleForm(QueryForm):
    wins_in = forms.TypedChoiceField(
        label=_("Win in"),
        required=False,
        coerce=int,
        empty_value=None,
        choices=[("", _("One or two turns")), (1, _("One turn")), (2, _("Two turns"))],
    )
    missed_by = PlayerField(label=_("Missed by"), empty_label=_("All puzzles"))
