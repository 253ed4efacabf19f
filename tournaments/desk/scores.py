"""The scores that the desk offers as buttons, and scores in words under the players' real names."""

from typing import NamedTuple

from games.base.refusals import say
from games.club.score_wording import score_sentence
from games.models import Match, Player
from games.score import Score, wins_needed
from games.sentence import Sentence

# A longer match's other scores are typed, so that a row still fits a phone.
MOST_A_SIDE = 3


class Button(NamedTuple):
    score: Score
    words: str


def usual_scores(match: Match) -> list[Button]:
    """From the first player's clearest win to the second's: 2–0, 2–1, 1–2, 0–2."""
    needed = wins_needed(match.best_of)
    wins = [(needed, conceded) for conceded in range(min(needed, MOST_A_SIDE))]
    return _buttons(match, [Score(each) for each in wins] + [Score(each[::-1]) for each in reversed(wins)])


def cut_short_scores(match: Match) -> list[Button]:
    short = range(min(wins_needed(match.best_of), MOST_A_SIDE))
    pairs = sorted(((first, second) for first in short for second in short), key=lambda wins: wins[1] - wins[0])
    scores = [Score(wins, cut_short=True) for wins in pairs]
    return _buttons(match, [score for score in scores if score.winner is not None or not match.needs_winner])


def in_words(match: Match, score: Score) -> str:
    sentence = score_sentence(match, score)
    values = {name: value.staff_name if isinstance(value, Player) else value for name, value in sentence.values.items()}
    return say(Sentence(sentence.template, **values))


def _buttons(match: Match, scores: list[Score]) -> list[Button]:
    return [Button(score, in_words(match, score)) for score in scores]
