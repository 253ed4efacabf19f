"""Each stored game's turning points."""

from dataclasses import asdict

from games.models import Game
from games.notation import read_games, replay
from games.review import review
from games.rules import Variant


def review_game(*, game_id: int) -> None:
    """Search the game once. The search holds no lock, and a stored record's turns never change under it."""
    waiting = Game.objects.filter(pk=game_id, review__isnull=True)
    if game := waiting.first():
        verdict = replay(next(read_games(game.record)), Variant.parse(game.variant))
        waiting.update(review=asdict(review(verdict.start, verdict.turns)))
