"""The text in a board's box, as the referee reads it."""

from itertools import islice

from games.notation import GameRecord, Verdict, read_games, replay
from games.rules import Variant

MAX_GAMES = 20


class Scoresheet:
    """Of several games in the text, the one in hand is the first with a fault, else the last."""

    def __init__(self, text: str, variant: Variant, *, day_first: bool = True) -> None:
        self.text = text
        self.game = GameRecord(1, 1)
        self.verdicts: list[tuple[GameRecord, Verdict]] = []
        self._start = end = 0
        games = read_games(text, day_first=day_first)
        for self.game in islice(games, MAX_GAMES):
            self._start = text.index(self.game.text, end)
            end = self._start + len(self.game.text)
            self.verdicts.append((self.game, replay(self.game, variant)))
            if self.verdicts[-1][1].fault:
                break
        self.verdict = self.verdicts[-1][1] if self.verdicts else replay(self.game, variant)
        self.too_many_games = self.verdict.valid and next(games, None) is not None

    @property
    def open(self) -> bool:
        """Whether the game takes another turn."""
        return self.verdict.valid and self.verdict.result == "*" and not self.too_many_games

    def replaced(self, game_text: str) -> str:
        """The whole text, with the game in hand rewritten."""
        return self.text[: self._start] + game_text + self.text[self._start + len(self.game.text) :]
