"""A result in words, for the history, mail and pages."""

from games.models import Match
from games.score import Score
from games.sentence import Sentence


def score_sentence(match: Match, score: Score) -> Sentence:
    """Such as "Ana beats Luis 2–1", to stand inside a longer sentence."""
    if score.winner is None:
        if score.played:
            return Sentence(
                "%(first)s and %(second)s draw %(score)s", first=match.first, second=match.second, score=score
            )
        return Sentence("%(first)s and %(second)s both forfeit", first=match.first, second=match.second)
    winner, loser = match.players[score.winner], match.players[1 - score.winner]
    if not score.played:
        return Sentence("%(winner)s beats %(loser)s by forfeit", winner=winner, loser=loser)
    shown = f"{max(score.wins)}–{min(score.wins)}"
    return Sentence("%(winner)s beats %(loser)s %(score)s", winner=winner, loser=loser, score=shown)
