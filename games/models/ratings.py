from django.db import models

from games.models.matches import Match
from games.models.players import Player
from games.ratings.glicko import Rating

# A day that never comes.
STILL_STANDS = 1e9
BANDS, BAND_WIDTH = range(120), 25


def band_of(value: float) -> int:
    band = int(value / BAND_WIDTH)
    return band if band in BANDS else BANDS[0 if band < 0 else -1]


class RatingFields(models.Model):
    """A rating as it stood after a match, which was played at `played_at` and was the player's `matches`-th."""

    value = models.FloatField()
    deviation = models.FloatField()
    volatility = models.FloatField()
    matches = models.PositiveIntegerField()
    played_at = models.DateTimeField()

    class Meta:
        abstract = True

    @property
    def rating(self) -> Rating:
        return Rating(self.value, self.deviation, self.volatility)


class RatingChange(RatingFields):
    player = models.ForeignKey(Player, models.CASCADE, related_name="rating_changes", db_index=False)
    match = models.ForeignKey(Match, models.CASCADE, related_name="rating_changes", db_index=False)
    before = models.FloatField()
    # For the lists of a past date. The rating stood from day `since` until the player's next match. The index holds
    # its `band` and not its value, which nearly every correction of an earlier match would move a little.
    since = models.FloatField(null=True)
    until = models.FloatField(default=STILL_STANDS)
    band = models.SmallIntegerField(null=True)
    provisional = models.BooleanField(default=True)

    class Meta:
        indexes = [
            models.Index(fields=["player", "played_at", "match"], name="changes_of_a_player"),
            models.Index(fields=["played_at", "match"], name="changes_in_order"),
            models.Index(fields=["band", "provisional", "since", "until"], name="changes_by_band"),
        ]
        constraints = [models.UniqueConstraint(fields=["match", "player"], name="rated_once")]

    def __str__(self) -> str:
        return f"{self.points:+.0f}"

    @property
    def points(self) -> float:
        return self.value - self.before


class PlayerRating(RatingFields):
    """A copy of each player's latest change, so that the list is read from one index."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="rating")

    class Meta:
        ordering = ["-value", "player_id"]
        indexes = [models.Index(fields=["-value", "player", "deviation", "played_at"], name="ratings_best_first")]

    def __str__(self) -> str:
        return f"{self.value:.0f}"


class StaleRatings(models.Model):
    """Ratings are out of date from this place in the order of matches on."""

    played_at = models.DateTimeField()
    match_number = models.BigIntegerField()

    def __str__(self) -> str:
        return f"Stale from {self.played_at}"


class RatingLock(models.Model):
    """One row, locked to write ratings. A worker whose `revision` is out of date throws its work away."""

    revision = models.BigIntegerField(default=0)

    def __str__(self) -> str:
        return f"Ratings revision {self.revision}"
