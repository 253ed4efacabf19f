"""A rating over time. Places are percentages of the plot, so the drawing stretches and its labels keep their size."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from math import ceil, floor

from games.models import RatingChange

# The true strength is within two deviations about 95 times in 100.
BAND_DEVIATIONS = 2
STEPS = (50, 100, 200, 500, 1000)
MOST_GRID_LINES = 6


@dataclass(frozen=True)
class Graph:
    line: str
    band: str
    # Each grid line's rating and height.
    levels: list[tuple[str, str]]
    start: float
    last_height: str
    since: datetime
    until: datetime


def rating_graph(changes: Sequence[RatingChange]) -> Graph:
    """`changes` are in order of play, and there is at least one. The line sets out from the rating before them."""
    first, last = changes[0], changes[-1]
    values = [first.before, *(change.value for change in changes)]
    margins = [BAND_DEVIATIONS * change.deviation for change in (first, *changes)]
    highs = [value + margin for value, margin in zip(values, margins, strict=True)]
    lows = [value - margin for value, margin in zip(values, margins, strict=True)]
    step = next((step for step in STEPS if max(highs) - min(lows) <= step * MOST_GRID_LINES), STEPS[-1])
    bottom, top = floor(min(lows) / step) * step, ceil(max(highs) / step) * step
    across = _across(changes)

    def height(value: float) -> str:
        return f"{100 * (top - value) / (top - bottom):.2f}"

    def points(series: list[float]) -> list[str]:
        return [f"{x:.2f},{height(value)}" for x, value in zip(across, series, strict=True)]

    return Graph(
        line=" ".join(points(values)),
        band=" ".join(points(highs) + points(lows)[::-1]),
        levels=[(str(level), height(level)) for level in range(bottom, top + 1, step)],
        start=first.before,
        last_height=height(last.value),
        since=first.played_at,
        until=last.played_at,
    )


def _across(changes: Sequence[RatingChange]) -> list[float]:
    """Mostly by time, but each match has some width of its own, or a day's tournament would be one upright stroke."""
    start, span = changes[0].played_at, changes[-1].played_at - changes[0].played_at
    by_time = 70 if span.days else 0
    return [0.0] + [
        (by_time * ((change.played_at - start) / span) if by_time else 0) + (100 - by_time) * number / len(changes)
        for number, change in enumerate(changes, start=1)
    ]
