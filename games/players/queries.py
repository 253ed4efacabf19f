"""Finding players, and what the public may read of them."""

from collections import defaultdict
from collections.abc import Mapping

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from games.base.refusals import BadInput
from games.models import Game, Player
from games.names import fold
from games.notation import read_games, replay, write_game
from games.players.redaction import mentions, names_in_record, remove_name, remove_name_from_record, with_words


def find_player(pk: int) -> Player:
    """The id of a player who was merged gives the one they were merged into."""
    player = Player.objects.get(pk=pk)
    return find_player(player.merged_into_id) if player.merged_into_id else player


def namesakes(name: str) -> QuerySet[Player]:
    return Player.objects.listed().filter(Q(folded=fold(name)) | Q(public_folded=fold(name)))


def hidden_names() -> dict[str, set[int]]:
    """The real names behind aliases, those of merged duplicates included, each with the players who bear it."""
    aliased = Player.objects.exclude(alias="").order_by()
    duplicates = Player.objects.filter(merged_into__in=aliased).order_by()
    names = defaultdict(set)
    for name, player in aliased.values_list("name", "pk").union(duplicates.values_list("name", "merged_into")):
        names[name].add(player)
    return names


def public_text(text: str) -> str:
    """Without any part of a name that an alias hides. Other players' whole names stay."""
    hidden = [name for name in hidden_names() if mentions(text, [name], each_word=True)] if text else []
    public = list(Player.objects.listed().filter(alias="").values_list("name", flat=True)) if hidden else []
    for name in hidden:
        text = remove_name(text, name, each_word=True, spare=public)
    return text


def public_record(
    game: Game, hidden: Mapping[str, set[int]] | None = None, tags: Mapping[str, str] | None = None, text: str = ""
) -> str:
    """Canonical AGN under the players' public names. For many games, pass `hidden_names()` to save the query."""
    text = text or game.record
    hidden = hidden_names() if hidden is None else hidden
    public = [player.public_name for player in game.match.players if not player.alias]
    for name in names_in_record(text, hidden):
        plays = not hidden[name].isdisjoint(game.match.player_ids)
        text = remove_name_from_record(text, name, each_word=True, spare=public if plays else with_words(public))
    record = next(read_games(text))
    names = {"Red": game.red.public_name, "Green": game.green.public_name}
    return write_game(record, replay(record), {**names, **(tags or {})})


def player_with_id(pk: int, *, field: str) -> Player:
    try:
        return find_player(pk)
    except Player.DoesNotExist:
        raise BadInput("invalid", _("There is no player with the id %(id)s.") % {"id": pk}, field=field) from None
