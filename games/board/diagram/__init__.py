"""A position as a picture."""

from games.board.diagram.svg import draw

__all__ = ["draw"]
