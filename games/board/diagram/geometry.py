"""Where a board's cells lie on the page, in a square of 1,000 units round the centre."""

from functools import cache
from math import cos, dist, pi, sin, tau

from games.rules import CENTRE, Variant

FRAME_RADIUS = 500
BOARD_RADIUS = 446

Point = tuple[float, float]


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
        self._places = {
            f"{ring}{sector + 1}": (radius, sector + 0.5)
            for ring, radius in self.radii.items()
            for sector in range(variant.sectors)
        }
        self.middles = {CENTRE: (0, 0)} | {cell: self.point(*place) for cell, place in self._places.items()}
        self.outlines = {CENTRE: _circle(self.centre_radius)} | {cell: self._wedge(cell) for cell in self._places}

    def point(self, radius: float, angle: float) -> tuple[int, int]:
        radians = angle / self.sectors * tau - pi / 2
        return round(radius * cos(radians)), round(radius * sin(radians))

    def band(self, ring: str) -> str:
        """Path data for a ring's two edges."""
        return "".join(_circle(round(self.radii[ring] + way * self.ring_width / 2)) for way in (1, -1))

    def route(self, origin: str, target: str) -> list[Point]:
        """The way between two cells. A diagonal winds, as the cells that it crosses do."""
        start = self._places.get(origin) or (0, self._places[target][1])
        radius, angle = self._places.get(target) or (0, start[1])
        half = self.sectors / 2
        return self._sweep(start, (radius, start[1] + (angle - start[1] + half) % self.sectors - half))

    def route_round(self, target: str, amount: int) -> list[Point]:
        """The way by which a rotation brought a piece to `target`."""
        radius, angle = self._places[target]
        return self._sweep((radius, angle - amount), (radius, angle))

    def bowed(self, route: list[Point]) -> list[Point]:
        (x, y), (u, v), steps = route[0], route[-1], len(route) - 1
        # Between near cells the pieces would hide a shallow bow.
        depth = self.ring_width * (0.5 if dist(route[0], route[-1]) < 1.2 * self.ring_width else 0.25)
        reach = depth / dist(route[0], route[-1])
        lifts = (sin(step / steps * pi) * reach for step in range(steps + 1))
        return [(px + (y - v) * lift, py + (u - x) * lift) for (px, py), lift in zip(route, lifts, strict=True)]

    def arrow(self, route: list[Point]) -> str:
        """Path data for an arrow along a route, which stops short of the piece at its end."""
        shaft = [point for point in route if dist(point, route[-1]) > self.ring_width * 0.44]
        (u, v), (x, y) = shaft[-3], shaft[-1]
        barb = self.ring_width * 0.13 / dist((u, v), (x, y))
        dx, dy = (x - u) * barb, (y - v) * barb
        head = [(x - dx - dy, y - dy + dx), (x, y), (x - dx + dy, y - dy - dx)]
        return _line([*shaft[:-1:2], shaft[-1]]) + _line(head)

    def _sweep(self, start: Point, end: Point) -> list[Point]:
        rings, sectors = abs(end[0] - start[0]) / self.ring_width, abs(end[1] - start[1])
        steps = round(12 * max(rings, sectors))
        shares = (step / steps for step in range(steps + 1))
        return [self.point(*(a + (b - a) * share for a, b in zip(start, end, strict=True))) for share in shares]

    def _wedge(self, cell: str) -> str:
        radius, angle = self._places[cell]
        outer, inner = round(radius + self.ring_width / 2), round(radius - self.ring_width / 2)
        corners = (outer, angle - 0.5), (outer, angle + 0.5), (inner, angle + 0.5), (inner, angle - 0.5)
        a, b, c, d = ("{} {}".format(*self.point(*corner)) for corner in corners)
        return f"M{a}A{outer} {outer} 0 0 1 {b}L{c}A{inner} {inner} 0 0 0 {d}Z"


def _circle(radius: int) -> str:
    return f"M0 {-radius}A{radius} {radius} 0 0 0 0 {radius}A{radius} {radius} 0 0 0 0 {-radius}Z"


def _line(points: list[Point]) -> str:
    return "M" + " ".join(f"{x:.0f} {y:.0f}" for x, y in points)


@cache
def geometry_of(variant: Variant) -> Geometry:
    return Geometry(variant)
