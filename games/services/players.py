"""Adding and editing players."""

from django.db import transaction

from games.actors import Actor, require_organiser
from games.models import Player
from games.names import fold, sort_key, tidy
from games.sentence import Sentence
from games.services.history import audit
from games.services.validation import check_fields, check_on_roster

DETAILS = ("name", "alias", "club", "email", "language")


@transaction.atomic
def add_player(*, by: Actor, **details: str) -> Player:
    """Takes the fields named in `DETAILS`. Namesakes are allowed."""
    require_organiser(by)
    player = _store(Player(), details)
    audit(by, Sentence("Added %(player)s to the roster.", player=player), topic=f"player:{player.pk}")
    return player


@transaction.atomic
def edit_player(*, player: Player, by: Actor, **details: str) -> Player:
    require_organiser(by)
    player = Player.objects.select_for_update(no_key=True).get(pk=player.pk)
    check_on_roster(player, field="name")
    if any(getattr(player, field) != tidy(value) for field, value in details.items()):
        _store(player, details)
        audit(by, Sentence("Changed the details of %(player)s.", player=player), topic=f"player:{player.pk}")
    return player


def index_names(player: Player) -> None:
    """Fill the columns that are searched and sorted in place of the names."""
    public = player.alias or player.name
    player.folded, player.sort_key = fold(player.name), sort_key(player.name)
    player.public_folded, player.public_sort_key = fold(public), sort_key(public)


def _store(player: Player, details: dict[str, str]) -> Player:
    if unknown := details.keys() - DETAILS:
        raise TypeError(f"Not a player's details: {sorted(unknown)}")
    for field, value in details.items():
        setattr(player, field, tidy(value))
    check_fields(player, *DETAILS)
    index_names(player)
    player.save()
    return player
