"""What the rules refuse, each with a sentence for the player."""

from games.sentence import Sentence


class RulesError(ValueError):
    def __init__(self, sentence: Sentence) -> None:
        super().__init__(str(sentence))
        self.sentence = sentence


class BadVariant(RulesError):
    """The text names no board or house rules."""


class BadPosition(RulesError):
    """The text is not a position, or not one that the rules allow."""


class IllegalTurn(RulesError):
    """A turn that cannot be played. `cells` are the ones to point at on the board."""

    def __init__(self, code: str, sentence: Sentence, *cells: str) -> None:
        super().__init__(sentence)
        self.code = code
        self.cells = cells


def excerpt(text: str) -> str:
    """Enough of somebody's text to quote in a sentence, on one line and with nothing that would drive a terminal."""
    shown = "".join(char if char.isprintable() else "\ufffd" for char in " ".join(text[:60].split()))
    return shown + "…" if len(text) > 60 else shown
