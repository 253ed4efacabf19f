"""Where a board's cells lie on the page, in a square of 1,000 units round the centre."""

from functools import cache
from math import cos, pi, sin, tau

from games.rules import CENTRE, Variant

FRAME_RADIUS = 500
BOARD_RADIUS = 446

Point = tuple[int, int]


class Geometry:
    """Angles are in sectors, clockwise from the mark at the top, where sector 1 begins."""

    def __init__(self, variant: Variant) -> None:
        self.sectors = variant.sectors
        # This width makes the innermost cells, which are the smallest, as wide as they are deep.
        self.ring_width = BOARD_RADIUS / (variant.rings + variant.sectors / tau - 0.5)
        self.radii = {
            ring: BOARD_RADIUS - (depth + 0.5) * self.ring_width for depth, ring in enumerate(variant.ring_letters)
        }
        self.centre_radius = round(BOARD_RADIUS - variant.rings * self.ring_width)
        self.middles: dict[str, Point] = {CENTRE: (0, 0)}
        self.outlines = {CENTRE: circle(self.centre_radius)}
        for ring, radius in self.radii.items():
            for sector in range(variant.sectors):
                self.middles[f"{ring}{sector + 1}"] = self.point(radius, sector + 0.5)
                self.outlines[f"{ring}{sector + 1}"] = self._wedge(radius, sector)

    def point(self, radius: float, angle: float) -> Point:
        radians = angle / self.sectors * tau - pi / 2
        return round(radius * cos(radians)), round(radius * sin(radians))

    def arc(self, radius: float, start: float, end: float) -> str:
        """Path data that carries on from `start` to `end`, at most half a turn away."""
        x, y = self.point(radius, end)
        return f"A{radius:.0f} {radius:.0f} 0 0 {int(end > start)} {x} {y}"

    def _wedge(self, radius: float, sector: int) -> str:
        outer, inner = radius + self.ring_width / 2, radius - self.ring_width / 2
        (x, y), (u, v) = self.point(outer, sector), self.point(inner, sector + 1)
        return f"M{x} {y}{self.arc(outer, sector, sector + 1)}L{u} {v}{self.arc(inner, sector + 1, sector)}Z"


def circle(radius: int) -> str:
    return f"M0 {-radius}A{radius} {radius} 0 0 0 0 {radius}A{radius} {radius} 0 0 0 0 {-radius}Z"


@cache
def geometry_of(variant: Variant) -> Geometry:
    return Geometry(variant)
