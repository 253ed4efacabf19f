"""Glicko-2 ratings, updated after every match."""

from games.rating.glicko import Rating, after_idle, game_chance, match_chance, rate_match
from games.rating.ledger import Ledger

__all__ = ["Ledger", "Rating", "after_idle", "game_chance", "match_chance", "rate_match"]
