"""Reading what pages, the admin and the API share."""

import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from django.db.models import Prefetch, Q, QuerySet

from games.models import Claim, Game, HistoryLine, Match, Player, RatingLock
from games.names import fold
from games.notation import read_games, replay, write_game
from games.redaction import mentions, remove_name_from_record
from games.refusals import say
from games.sentence import Sentence


def revision() -> str:
    """Changes whenever anything on a page may have. Several ids, since PostgreSQL can commit them out of order."""
    lines = list(HistoryLine.objects.values_list("pk", flat=True)[:50])
    ratings = list(RatingLock.objects.values_list("revision", flat=True))
    return f"{zlib.crc32(repr((lines, ratings)).encode()):08x}"


def find_player(pk: int) -> Player:
    """The id of a player who was merged gives the one they were merged into."""
    player = Player.objects.get(pk=pk)
    return find_player(player.merged_into_id) if player.merged_into_id else player


def namesakes(name: str) -> QuerySet[Player]:
    return Player.objects.listed().filter(Q(folded=fold(name)) | Q(public_folded=fold(name)))


def matches() -> QuerySet[Match]:
    return Match.objects.select_related("first", "second", "result")


def whole_matches() -> QuerySet[Match]:
    """With `current_games` and `standing_claims` on each."""
    return matches().prefetch_related(
        Prefetch("games", Game.objects.current().defer("review"), to_attr="current_games"),
        Prefetch("claims", Claim.objects.filter(standing=True).select_related("by_player"), to_attr="standing_claims"),
    )


def hidden_names() -> dict[str, set[int]]:
    """The real names behind aliases, those of merged duplicates included, each with the players who bear it."""
    aliased = Player.objects.exclude(alias="").order_by()
    duplicates = Player.objects.filter(merged_into__in=aliased).order_by()
    names = defaultdict(set)
    for name, player in aliased.values_list("name", "pk").union(duplicates.values_list("name", "merged_into")):
        names[name].add(player)
    return names


def public_record(game: Game, hidden: Mapping[str, set[int]] | None = None) -> str:
    """Canonical AGN under the players' public names. For many games, pass `hidden_names()` to save the query."""
    text = game.record
    hidden = hidden_names() if hidden is None else hidden
    spare = [player.public_name for player in game.match.players if not player.alias]
    mentions_any = mentions(text, hidden)
    for name, bearers in hidden.items():
        plays = not bearers.isdisjoint(game.match.player_ids)
        if plays or mentions_any:
            text = remove_name_from_record(text, name, each_word=plays, spare=spare)
    record = next(read_games(text))
    return write_game(record, replay(record), {"Red": game.red.public_name, "Green": game.green.public_name})


def history_sentences(lines: Iterable[HistoryLine]) -> dict[int, str]:
    """Each line's sentence by its id, in the reader's language and with today's names. For staff only."""
    stored = {line.pk: line.sentence for line in lines}
    players = Player.objects.in_bulk({pk for sentence in stored.values() for pk in _players_in(sentence)})

    def name(value: Any) -> object:
        return players[value["player"]].staff_name if isinstance(value, dict) else value

    return {pk: say(Sentence.from_json(sentence, name)) for pk, sentence in stored.items()}


def _players_in(sentence: dict[str, Any]) -> Iterator[int]:
    for value in sentence["values"].values():
        if isinstance(value, dict):
            yield from _players_in(value) if "template" in value else [value["player"]]
