"""Adding and editing players."""

from collections.abc import Iterable, Mapping

from django.db import transaction

from games.actors import Actor, require_organiser
from games.models import Player
from games.names import fold, sort_key, tidy
from games.sentence import Sentence
from games.services.history import audit_each
from games.services.validation import check_fields, check_on_roster

DETAILS = ("name", "alias", "club", "email", "language")
_INDEXED = ("folded", "sort_key", "public_folded", "public_sort_key")


def add_player(*, by: Actor, **details: str) -> Player:
    """Takes the fields named in `DETAILS`. Namesakes are allowed."""
    return add_players(people=[details], by=by)[0]


@transaction.atomic
def add_players(*, people: Iterable[Mapping[str, str]], by: Actor) -> list[Player]:
    require_organiser(by)
    players = Player.objects.bulk_create(_with_details(Player(), details) for details in people)
    audit_each(by, ((Sentence("Added %(player)s to the roster.", player=each), each.topic) for each in players))
    return players


def edit_player(*, player: Player, by: Actor, **details: str) -> Player:
    return edit_players(details={player.pk: details}, by=by)[player.pk]


@transaction.atomic
def edit_players(*, details: Mapping[int, Mapping[str, str]], by: Actor) -> dict[int, Player]:
    """Takes each player's new details by id, and returns the players by id."""
    require_organiser(by)
    players = Player.objects.select_for_update(no_key=True).order_by("pk").in_bulk(sorted(details))
    check_on_roster(*players.values(), field="name")
    changed = []
    for pk, player in players.items():
        if any(getattr(player, field) != tidy(value) for field, value in details[pk].items()):
            changed.append(_with_details(player, details[pk]))
    # Every row exists, so this only updates them, and many times faster than `bulk_update`.
    Player.objects.bulk_create(changed, update_conflicts=True, unique_fields=["id"], update_fields=DETAILS + _INDEXED)
    audit_each(by, ((Sentence("Changed the details of %(player)s.", player=each), each.topic) for each in changed))
    return players


def index_names(player: Player) -> None:
    """Fill the columns that are searched and sorted in place of the names."""
    public = player.alias or player.name
    player.folded, player.sort_key = fold(player.name), sort_key(player.name)
    player.public_folded, player.public_sort_key = fold(public), sort_key(public)


def _with_details(player: Player, details: Mapping[str, str]) -> Player:
    if unknown := details.keys() - DETAILS:
        raise TypeError(f"Not a player's details: {sorted(unknown)}")
    for field, value in details.items():
        setattr(player, field, tidy(value))
    check_fields(player, *DETAILS)
    index_names(player)
    return player
