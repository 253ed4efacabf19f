"""Checks that several services make of what they are given."""

from django.core.exceptions import ValidationError
from django.db.models import Model
from django.utils.translation import gettext as _

from games.base.refusals import BadInput
from games.models import Club, Player
from games.rules import BadVariant, Variant

MAX_BEST_OF = 15


def check_fields(row: Model, *names: str) -> None:
    others = [field.name for field in row._meta.fields if field.name not in names]
    try:
        row.clean_fields(exclude=others)
    except ValidationError as error:
        name, messages = next(iter(error.message_dict.items()))
        label = next(field.verbose_name for field in row._meta.fields if field.name == name)
        raise BadInput("invalid", f"{label.capitalize()}: {' '.join(messages)}", field=name) from error


def check_best_of(best_of: int) -> None:
    if best_of % 2 == 0 or not 1 <= best_of <= MAX_BEST_OF:
        message = _("A match is the best of an odd number of games from 1 to %(most)s, not %(given)s.")
        raise BadInput("invalid", message % {"most": MAX_BEST_OF, "given": best_of}, field="best_of")


def check_on_roster(*players: Player, field: str) -> None:
    """Asks the database, since a player may have been merged or erased after the request began."""
    gone = Player.objects.filter(pk__in=[player.pk for player in players]).exclude(erased=False, merged_into=None)
    if player := gone.first():
        raise BadInput("invalid", _("%(player)s is no longer on the roster.") % {"player": player}, field=field)


def variant_name(text: str | None) -> str:
    """The canonical name of a variant, or the club's if none is given."""
    try:
        return str(Variant.parse(text or Club.current().variant))
    except BadVariant as error:
        raise BadInput("invalid", error.sentence, field="variant") from error
