"""The history of changes."""

from collections.abc import Iterable

from games.base.actors import Actor
from games.models import HistoryLine, Match, Player
from games.sentence import Sentence


def audit(by: Actor, sentence: Sentence, *, topic: str = "", match: Match | None = None) -> None:
    """Pass players as `Player`s, never by name. Live pages refresh when a line is added, so every change adds one."""
    HistoryLine.objects.create(sentence=sentence.to_json(_encode), topic=topic, match=match, **by.authorship)


def audit_each(by: Actor, lines: Iterable[tuple[Sentence, str]]) -> None:
    """As `audit`, for many sentences and their topics."""
    HistoryLine.objects.bulk_create(
        HistoryLine(sentence=sentence.to_json(_encode), topic=topic, **by.authorship) for sentence, topic in lines
    )


def _encode(value: object) -> object:
    return {"player": value.pk} if isinstance(value, Player) else str(value)
