"""A position as one SVG. It carries its own colours, so it needs no stylesheet; the classes let one override them."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from html import escape

from games.board.diagram.geometry import BOARD_RADIUS, FRAME_RADIUS, Geometry, Point, geometry_of
from games.rules import CENTRE, Colour, Placement, Position, Rotation, Side, Slide, Turn
from games.sentence import Sentence

_FRAME, _BRASS, _BLACK, _WHITE, _CENTRE = "#1a2c49", "#e6b655", "#343c4b", "#f4ecda", "#c3b08a"
_LAST_TURN, _FAULT = "#ffc53d", "#e0189a"
_SIDES = {Side.RED: "#dc3426", Side.GREEN: "#14934f"}
# Pieces are drawn 100 units to a cell: Red a disc with a ring, Green a diamond with a cross.
_PIECES = {
    Side.RED: '<circle r="36"/><circle r="15" fill="none"/>',
    Side.GREEN: '<path d="M0-45L45 0 0 45-45 0Z" stroke-linejoin="round"/><path d="M-14 0H14M0-14V14"/>',
}
# Ranges may overlap, so their marks sit side by side in a cell: a dot to the left, a diamond to the right.
_RANGE_MARKS = {
    Side.RED: "M{x} {y}a{r} {r} 0 0 0-{d} 0a{r} {r} 0 0 0 {d} 0",
    Side.GREEN: "M{x} {y}l{r}-{r} {r} {r}-{r} {r}z",
}


def draw(
    position: Position,
    *,
    last_turn: Turn | None = None,
    faulty: Iterable[str] = (),
    ranges: Iterable[Side] = (),
    connections: bool = False,
    translate: Callable[[str], str] = str,
) -> str:
    """`last_turn` led to this position; `faulty` cells are outlined."""
    geometry = geometry_of(position.variant)
    layers = [
        _frame(geometry),
        *_rings(geometry, position),
        _ranges(geometry, position, list(ranges)),
        _last_turn(geometry, position, last_turn) if last_turn else "",
        _cells(
            geometry, faulty, f'class="faulty" fill="{_FAULT}" fill-opacity=".3" stroke="{_FAULT}" stroke-width="9"'
        ),
        _ring_letters(geometry),
        *(_connections(geometry, position, side) for side in Side if connections),
        *_pieces(geometry, position),
    ]
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" class="board" viewBox="-500 -500 1000 1000" '
        f'role="img" aria-label="{escape(describe(position).render(translate))}" '
        f'data-sectors="{geometry.sectors}" font-family="system-ui, sans-serif" font-weight="600" '
        f'text-anchor="middle" stroke-linejoin="round">{"".join(layers)}</svg>'
    )


def describe(position: Position) -> Sentence:
    red, green = (", ".join(position.pieces(side)) for side in Side)
    if not (red or green):
        return Sentence(
            "An empty board of %(rings)s rings and %(sectors)s sectors.",
            rings=position.variant.rings,
            sectors=position.variant.sectors,
        )
    return Sentence("The board. Red: %(red)s. Green: %(green)s.", red=red or "–", green=green or "–")


@cache
def _frame(geometry: Geometry) -> str:
    radius = (FRAME_RADIUS + BOARD_RADIUS) / 2 - 1
    places = (geometry.point(radius, sector + 0.5) for sector in range(geometry.sectors))
    numbers = "".join(f'<text x="{x}" y="{y + 10}">{number}</text>' for number, (x, y) in enumerate(places, 1))
    return (
        f'<circle class="frame" r="{FRAME_RADIUS - 2}" fill="{_FRAME}" stroke="{_BRASS}" stroke-width="4"/>'
        f'<g class="numbers" fill="{_WHITE}" font-size="29">{numbers}</g>'
        f'<path d="M-13-486h26l-13 28Z" fill="{_BRASS}"/>'
        f'<circle class="white" r="{BOARD_RADIUS}" fill="{_WHITE}"/>'
        f'<circle class="centre" r="{geometry.centre_radius}" fill="{_CENTRE}"/>'
        f'<text y="18" font-size="52" fill="{_FRAME}">{CENTRE}</text>'
    )


def _rings(geometry: Geometry, position: Position) -> Iterator[str]:
    """Whatever has `data-ring` turns with that ring."""
    for ring in geometry.radii:
        black = (cell for cell in position.cells if cell[0] == ring and position.colour(cell) is Colour.BLACK)
        yield _cells(geometry, black, f'class="black" data-ring="{ring}" fill="{_BLACK}"')
    edges = [BOARD_RADIUS, *(radius - geometry.ring_width / 2 for radius in geometry.radii.values())]
    circles = "".join(f'<circle r="{radius:.0f}"/>' for radius in edges)
    yield f'<g class="edges" fill="none" stroke="#a08a5c" stroke-width="3">{circles}</g>'


@cache
def _ring_letters(geometry: Geometry) -> str:
    size = min(17, geometry.ring_width * 0.34)
    letters = "".join(
        f'<circle cy="{-radius:.0f}" r="{size:.0f}" fill="{_BRASS}"/><text y="{size / 2 - radius:.0f}">{ring}</text>'
        for ring, radius in geometry.radii.items()
    )
    return f'<g class="letters" fill="{_FRAME}" font-size="{size * 1.65:.0f}">{letters}</g>'


def _cells(geometry: Geometry, cells: Iterable[str], attributes: str) -> str:
    outlines = "".join(geometry.outlines[cell] for cell in cells)
    return f'<path {attributes} d="{outlines}"/>' if outlines else ""


def _on_cell(geometry: Geometry, cell: str, shape: str, attributes: str) -> str:
    x, y = geometry.middles[cell]
    return f'<g {attributes} transform="translate({x} {y})scale({geometry.ring_width / 100:.2f})">{shape}</g>'


def _pieces(geometry: Geometry, position: Position) -> Iterator[str]:
    for side, colour in _SIDES.items():
        for cell in position.pieces(side):
            piece = _on_cell(geometry, cell, _PIECES[side], f'class="piece {side.name.lower()}" data-piece="{cell}"')
            yield f'<g data-ring="{cell[0]}" fill="{colour}" stroke="#fff" stroke-width="6">{piece}</g>'


def _ranges(geometry: Geometry, position: Position, sides: list[Side]) -> str:
    shades = marks = ""
    for side in sides:
        cells, fill = position.side_range(side), f'fill="{_SIDES[side]}"'
        shades += _cells(geometry, cells, f'{fill} fill-opacity=".3"')
        radius = round(geometry.ring_width * (0.11 if side is Side.RED else 0.14))
        middles = (geometry.middles[cell] for cell in cells)
        path = "".join(_RANGE_MARKS[side].format(x=x, y=y, r=radius, d=2 * radius) for x, y in middles)
        marks += f'<path {fill} d="{path}"/>' if path else ""
    return f'<g class="ranges">{shades}<g stroke="#fff" stroke-width="2">{marks}</g></g>' if sides else ""


def _connections(geometry: Geometry, position: Position, side: Side) -> str:
    """One arrow for each connection, bowed to its right so that the two ways between a pair both show."""
    routes = [geometry.bowed(geometry.route(one, other)) for one, other in position.connections(side)]
    return f'<g class="connections">{_arrows(geometry, routes, _SIDES[side], "#fff")}</g>' if routes else ""


def _last_turn(geometry: Geometry, position: Position, turn: Turn) -> str:
    paint = f'fill="{_LAST_TURN}" fill-opacity=".25" stroke="{_LAST_TURN}" stroke-width="7"'
    match turn:
        case Placement(cell):
            marks = _cells(geometry, [cell], paint)
        case Slide(origin, target):
            marks = _cells(geometry, [origin, target], paint)
            marks += _arrows(geometry, [geometry.route(origin, target)], _LAST_TURN, _FRAME)
        case Rotation(ring, amount):
            carried = next(cell for cell in position.cells if cell[0] == ring and position.piece_at(cell))
            marks = f'<path d="{geometry.band(ring)}" fill="none" stroke="{_LAST_TURN}" stroke-width="7"/>'
            marks += _arrows(geometry, [geometry.route_round(carried, amount)], _LAST_TURN, _FRAME)
    return f'<g class="last-turn">{marks}</g>'


def _arrows(geometry: Geometry, routes: list[list[Point]], colour: str, edge: str) -> str:
    """Edged, to be seen on both black and white."""
    path = "".join(map(geometry.arrow, routes))
    return "".join(
        f'<path d="{path}" fill="none" stroke="{stroke}" stroke-width="{geometry.ring_width * share:.0f}" '
        'stroke-linecap="round"/>'
        for stroke, share in ((edge, 0.14), (colour, 0.08))
    )
