"""A game's turning points, by exact search."""

from games.analysis.review.turning_points import TurningPoint, review

__all__ = ["TurningPoint", "review"]
