"""Everybody's rating, as matches are played in order."""

from collections.abc import Mapping

from games.ratings.glicko import Rating, after_idle, rate_match

BothRatings = tuple[Rating, Rating]
NEWCOMER = Rating()


class Ledger:
    """`players` maps each player to their rating and the day of their last match, counted from any fixed moment."""

    def __init__(self, players: Mapping[int, tuple[Rating, float]] | None = None) -> None:
        self.players = dict(players or {})
        # For those who do not start where other newcomers do.
        self.starts: dict[int, Rating] = {}

    def rating_on(self, player: int, day: float) -> Rating:
        rating, last_played = self.players.get(player) or (self.starts.get(player, NEWCOMER), day)
        return after_idle(rating, day - last_played)

    def play(
        self, first: int, second: int, wins_first: int, wins_second: int, draws: int, day: float
    ) -> tuple[BothRatings, BothRatings]:
        """Rate a match. Returns (first's, second's) rating before it, grown by idle time, and the same after it."""
        before = self.rating_on(first, day), self.rating_on(second, day)
        after = rate_match(*before, wins_first, wins_second, draws)
        self.players[first] = after[0], day
        self.players[second] = after[1], day
        return before, after
