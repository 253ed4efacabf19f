"""Why a service would not do what it was asked. Pages, the admin and the API all show these as they are."""

from typing import Any

from django.utils.translation import gettext

from games.sentence import Sentence


def say(sentence: Sentence) -> str:
    """A pure package's sentence in the reader's language."""
    return sentence.render(gettext)


class Refusal(Exception):
    status: int

    def __init__(self, code: str, message: str | Sentence, /, *, field: str | None = None, **details: Any) -> None:
        self.code = code
        self.message = say(message) if isinstance(message, Sentence) else str(message)
        self.field = field
        self.details = details
        super().__init__(self.message)

    def report(self) -> dict[str, Any]:
        """What a program is told besides the code and the message."""
        return self.details


class BadInput(Refusal):
    status = 400


class NotAllowed(Refusal):
    status = 403


class WrongState(Refusal):
    status = 409


class TooOften(Refusal):
    status = 429


class TooLarge(Refusal):
    status = 413
