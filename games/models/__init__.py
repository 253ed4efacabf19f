from games.models.access import AccessKey, Receipt
from games.models.club import Club
from games.models.history import HistoryLine
from games.models.matches import Claim, Match, Result
from games.models.notices import Notice
from games.models.players import Player
from games.models.ratings import PlayerRating, RatingChange, RatingLock, StaleRatings
from games.models.records import Game, Submission

__all__ = [
    "AccessKey",
    "Claim",
    "Club",
    "Game",
    "HistoryLine",
    "Match",
    "Notice",
    "Player",
    "PlayerRating",
    "RatingChange",
    "RatingLock",
    "Receipt",
    "Result",
    "StaleRatings",
    "Submission",
]
