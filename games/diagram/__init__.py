"""A position as a picture."""

from games.diagram.svg import draw

__all__ = ["draw"]
