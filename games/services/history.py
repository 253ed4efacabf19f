"""The history of changes."""

from games.actors import Actor
from games.models import HistoryLine, Match, Player
from games.sentence import Sentence


def audit(by: Actor, sentence: Sentence, *, topic: str = "", match: Match | None = None) -> None:
    """Pass players as `Player`s, never by name. Live pages refresh when a line is added, so every change adds one."""
    HistoryLine.objects.create(sentence=sentence.to_json(_encode), topic=topic, match=match, **by.authorship)


def _encode(value: object) -> object:
    return {"player": value.pk} if isinstance(value, Player) else str(value)
