"""The tags in which an exported game says what its match was, since the match's other games may have no record."""

import re
from typing import NamedTuple

from games.notation.record import GameRecord
from games.score import Score, wins_needed

# These go out of date, so a stored record does not keep them.
FACT_TAGS = ("BestOf", "MatchScore", "Rated")
MATCH_TAGS = ("MatchId", *FACT_TAGS)

_NUMBER = "([0-9]{1,2})"
_SCORE = re.compile(rf"{_NUMBER}-{_NUMBER}(?:-{_NUMBER})?")
_FORFEITS = {"+/-": (False, True), "-/+": (True, False), "-/-": (True, True)}


class MatchFacts(NamedTuple):
    """`score` has this game's Red first, and is None where the match has no result."""

    best_of: int
    score: Score | None
    rated: bool


def write_match_tags(match_id: str, facts: MatchFacts) -> dict[str, str]:
    values = match_id, str(facts.best_of), _write_score(facts.score), "yes" if facts.rated else "no"
    return dict(zip(MATCH_TAGS, values, strict=True))


def read_match_tags(game: GameRecord) -> MatchFacts | None:
    """None unless the game gives its match's length. A score that such a match cannot have counts as no result."""
    length = game.tag("BestOf")
    if not (re.fullmatch(_NUMBER, length) and int(length) % 2):
        return None
    return MatchFacts(int(length), _read_score(game.tag("MatchScore"), int(length)), game.tag("Rated").lower() != "no")


def _write_score(score: Score | None) -> str:
    if score is None:
        return "*"
    if not score.played:
        return next(text for text, forfeit in _FORFEITS.items() if forfeit == score.forfeit)
    return "-".join(map(str, (*score.wins, score.draws) if score.draws else score.wins))


def _read_score(text: str, best_of: int) -> Score | None:
    if text in _FORFEITS:
        return Score(forfeit=_FORFEITS[text])
    if not (found := _SCORE.fullmatch(text)):
        return None
    red, green, draws = map(int, found.groups("0"))
    score = Score((red, green), draws, cut_short=max(red, green) < wins_needed(best_of))
    return None if score.problem(best_of=best_of, needs_winner=False) else score
