"""The two sides, and how a game ends on the board."""

from dataclasses import dataclass
from enum import Enum

from games.sentence import Sentence


class Side(Enum):
    RED = "r"
    GREEN = "g"

    @property
    def rival(self) -> "Side":
        return Side.GREEN if self is Side.RED else Side.RED

    @property
    def label(self) -> Sentence:
        return Sentence("Red") if self is Side.RED else Sentence("Green")


@dataclass(frozen=True, slots=True)
class Outcome:
    winner: Side
    termination: str

    @property
    def result(self) -> str:
        return "1-0" if self.winner is Side.RED else "0-1"
