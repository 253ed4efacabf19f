import random
from itertools import accumulate
from math import atan2, degrees, hypot
from xml.etree import ElementTree

import pytest

from games.board.diagram import draw
from games.board.diagram.geometry import FRAME_RADIUS, geometry_of
from games.rules import Position, Side, Variant
from games.rules.playout import play_out

MIDDLE_GAME = Position.parse("4x16 BBBW a1,a5,b3 a9,c12,O g b+3 d7-O")


def parts(svg, name):
    return [part for part in ElementTree.fromstring(svg).iter() if name in part.get("class", "").split()]


@pytest.mark.parametrize("variant", ["3x12", "3x32", "4x16", "5x20-step-striped", "8x12", "8x32"])
def test_every_position_of_a_game_is_drawn_with_its_pieces(variant):
    start = Position.start(Variant.parse(variant))
    turns = play_out(start, random.Random(3))
    for turn, position in zip([None, *turns], accumulate(turns, Position.play, initial=start), strict=True):
        svg = draw(position, last_turn=turn, ranges=Side, connections=True)
        for side in Side:
            assert tuple(piece.get("data-piece") for piece in parts(svg, side.name.lower())) == position.pieces(side)
        assert len(parts(svg, "last-turn")) == bool(turn)


@pytest.mark.parametrize("variant", ["3x12", "3x32", "8x12", "8x32"])
def test_an_arrow_fits_between_any_cell_and_its_range(variant):
    position = Position.start(Variant.parse(variant))
    geometry = geometry_of(position.variant)
    for cell in position.cells:
        for target in position.range_of(cell):
            route = geometry.route(cell, target)
            assert hypot(*(a - b for a, b in zip(route[-1], geometry.middles[target], strict=True))) < 2
            assert geometry.arrow(route)
            assert all(hypot(*point) < FRAME_RADIUS for point in geometry.bowed(route))


def test_sectors_run_clockwise_from_the_top_and_rings_from_the_outside():
    middles = geometry_of(Variant(4, 16)).middles
    bearings = [degrees(atan2(x, -y)) % 360 for x, y in (middles[f"b{sector}"] for sector in range(1, 17))]
    assert bearings == pytest.approx([11.25 + 22.5 * sector for sector in range(16)], abs=0.2)
    distances = [hypot(*middles[cell]) for cell in ("a3", "b3", "c3", "d3", "O")]
    assert distances == sorted(distances, reverse=True)


def test_the_black_cells_follow_the_rings_and_the_labels_do_not():
    svg, outlines = draw(MIDDLE_GAME), geometry_of(MIDDLE_GAME.variant).outlines
    black = "".join(ring.get("d") for ring in parts(svg, "black"))
    assert [outlines[cell] in black for cell in ("a1", "a2", "b1", "c1", "d1", "d2")] == [1, 0, 1, 1, 0, 1]
    assert [text.text for text in parts(svg, "numbers")[0]] == [str(sector) for sector in range(1, 17)]
    assert "".join(parts(svg, "letters")[0].itertext()) == "abcd"


def test_red_and_green_differ_in_shape():
    svg = draw(MIDDLE_GAME)
    assert parts(svg, "red")[0][0].tag != parts(svg, "green")[0][0].tag


def test_the_label_names_the_pieces_and_a_translation_stays_text():
    root = ElementTree.fromstring(draw(MIDDLE_GAME, translate=lambda text: f'<"{text}'))
    assert root.get("aria-label") == '<"The board. Red: a1, a5, b3. Green: a9, c12, O.'


def test_layers_are_drawn_only_when_asked_for():
    assert not any(parts(draw(MIDDLE_GAME), name) for name in ("ranges", "connections", "faulty"))
    svg = draw(MIDDLE_GAME, faulty=["b2", "O"], ranges=[Side.GREEN])
    outlines = geometry_of(MIDDLE_GAME.variant).outlines
    assert parts(svg, "faulty")[0].get("d") == outlines["b2"] + outlines["O"]
    assert parts(svg, "ranges")[0][0].get("d") == "".join(map(outlines.get, MIDDLE_GAME.side_range(Side.GREEN)))
    assert "style" not in svg
