from itertools import accumulate
from random import Random

import pytest

from games.analysis.symmetry import Symmetry, standard_form
from games.rules import Position, Variant, parse_turn
from games.rules.playout import play_out


@pytest.mark.parametrize("name", ["4x16", "3x12-step", "5x14-striped-jump"])
def test_a_game_turned_or_mirrored_is_legal_and_has_the_same_positions_and_turns(name):
    variant, rng = Variant.parse(name), Random(1)
    start = Position.start(variant)
    for origin in range(variant.sectors):
        symmetry, turns = Symmetry(variant, origin, rng.choice((1, -1))), play_out(start, rng)
        image = Position.parse(symmetry.text(start))
        for position, turn in zip(accumulate(turns, Position.play, initial=start), turns, strict=False):
            assert Position.parse(symmetry.text(position)) == image
            ours, theirs = standard_form(position), standard_form(image)
            assert (ours.key, ours.write(turn)) == (theirs.key, theirs.write(symmetry.turn(turn)))
            image = image.play(symmetry.turn(turn))
            assert standard_form(position.play(ours.read(ours.write(turn)))).key == standard_form(image).key


def test_there_are_two_first_placements():
    form = standard_form(Position.start())
    assert {str(form.read(form.write(turn))) for turn in Position.start().legal_turns()} == {"a1", "a2"}


def test_half_a_circle_is_its_own_mirror_image():
    assert str(Symmetry(Variant(4, 16), 3, -1).turn(parse_turn("b+8"))) == "b+8"


def test_the_board_the_colours_the_sides_and_the_last_turns_tell_positions_apart():
    texts = [
        "4x16 BWBW a1,a5,b3 a9,a13,c12 r - -",
        "4x16-jump BWBW a1,a5,b3 a9,a13,c12 r - -",
        "4x16 BWBB a1,a5,b3 a9,a13,c12 r - -",
        "4x16 BWBW a1,a5,b3 a9,a13,c12 g - -",
        "4x16 BWBW a9,a13,c12 a1,a5,b3 r - -",
        "4x16 BWBW a1,a5,b3 a9,a13,c12 r b+2 -",
    ]
    assert len({standard_form(Position.parse(text)).key for text in texts}) == len(texts)
