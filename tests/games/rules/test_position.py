import pytest

from games.rules import BadPosition, BadVariant, Colour, IllegalTurn, Position, Side, Variant

MIDDLE = "4x16 BWBW b2,c6,c8 a10,a12,a14 r a1-b2 a11-a10"


def code(position, turn):
    try:
        Position.parse(position).play(turn)
    except IllegalTurn as error:
        return error.code
    return None


def test_a_variant_is_read_in_any_case_and_written_one_way():
    variant = Variant.parse(" 5X20-STEP-back ")
    assert (str(variant), variant.rings, variant.sectors) == ("5x20-back-step", 5, 20)


@pytest.mark.parametrize(
    ("text", "cause"),
    [("2x16", "3 to 8"), ("4x15", "even"), ("4x34", "12 to 32"), ("4x16-hop", "“hop”"), ("big", "“big”"), ("", "4x16")],
)
def test_a_bad_variant_names_the_cause(text, cause):
    with pytest.raises(BadVariant, match=cause):
        Variant.parse(text)


@pytest.mark.parametrize(("variant", "colours"), [("4x16", "BWBW"), ("5x12", "BWBWB"), ("3x12-striped", "BBB")])
def test_starting_colours(variant, colours):
    assert str(Position.start(Variant.parse(variant), Side.GREEN)) == f"{variant} {colours} - - g - -"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("4x16 BWBW - - r -", "seven fields"),
        ("4x17 BWBW - - r - -", "even"),
        ("4x16 BWB - - r - -", "4 rings"),
        ("4x16 BWBW - - x - -", "r or g"),
        ("4x16 BWBW e1 - g - -", "no cell e1"),
        ("4x16 BWBW a1 a1 r - -", "same cell"),
        ("4x16 BWBW a1 - r - -", "in turn"),
        ("4x16 BWBW a1,a3,a5,a7 a9,a11,a13,a15 r - -", "three pieces"),
        ("4x16 BWBW b1 - g - -", "ring a"),
        ("4x16 BWBW a1 a2 r - -", "empty cell"),
        ("4x12 BWBW a1 a4 r - -", "room"),
        ("4x16 BWBW a1,a5,a7 a2,a10,a12 r - -", "rival's range"),
        ("4x16 BWBW a1,a2,a3 a8,a9,a10 r - -", "Both sides"),
        ("4x16 BWBW a1,a3,a5 a8,a10,a12 r a1 -", "not a slide"),
        ("4x16 BWBW a1,a3,a5 a8,a10,a12 r b+16 -", "not a slide"),
        ("4x16 BWBW a1,a3,a5 a8,a10,a12 r - what", "cannot be read"),
    ],
)
def test_a_bad_position_names_the_cause(text, cause):
    with pytest.raises(BadPosition, match=cause):
        Position.parse(text)


@pytest.mark.parametrize(
    ("turn", "expected"),
    [
        ("", "unreadable"),
        ("b2?b3", "unreadable"),
        ("b2-b3 b3-b4", "unreadable"),
        ("b" + "9" * 5000, "unreadable"),
        ("b2-e2", "no-such-cell"),
        ("b17-b16", "no-such-cell"),
        ("a0", "no-such-cell"),
        ("e+1", "no-such-cell"),
        ("d10", "wrong-phase"),
        ("b+0", "bad-amount"),
        ("b-16", "bad-amount"),
        ("b2-b2", "out-of-range"),
        ("B2 > B3!", None),
    ],
)
def test_codes(turn, expected):
    assert code(MIDDLE, turn) == expected


def test_a_cell_off_the_board_is_reported_before_the_end_of_the_game():
    won = "4x16 BWBW a2,a3,a4 a8,a10,a12 g - -"
    assert (code(won, "a8-a99"), code(won, "a8-a7")) == ("no-such-cell", "game-over")


@pytest.mark.parametrize("variant", ["4x16", "4x16-step"])
def test_the_long_way_round_is_the_same_rotation(variant):
    position = Position.parse(MIDDLE.replace("4x16", variant))
    assert position.play("b+15") == position.play("b-1")


def test_a_half_turn_is_written_clockwise():
    assert str(Position.parse(MIDDLE).play("c-8").previous_turn(Side.RED)) == "c+8"


def test_house_rules_allow_a_take_back_and_a_jump():
    assert (code(MIDDLE, "b2-a1"), code(MIDDLE.replace("4x16", "4x16-back"), "b2-a1")) == ("take-back", None)
    blocked = "BWBW a1,a5,b2 a8,a10,a12 r - -"
    assert (code(f"4x16 {blocked}", "a1-c3"), code(f"4x16-jump {blocked}", "a1-c3")) == ("path-blocked", None)
    assert code(f"4x16-jump {blocked}", "a1-b2") == "occupied"


def test_where_two_diagonals_meet_either_one_will_do():
    def slide(friends):
        return code(f"7x12 BWBWBWB a1,{friends} a4,a6,a8 r - -", "a1-g7")

    assert (slide("b2,g2"), slide("b12,g2"), slide("b2,c11")) == (None, None, "path-blocked")


def test_what_a_diagram_needs():
    position = Position.parse("4x16 BWBW a1,a2,b1 a8,a10,O g - -")
    assert [position.colour(cell) for cell in ("a1", "b1", "O")] == [Colour.BLACK, Colour.WHITE, None]
    assert position.pieces(Side.GREEN) == ("a8", "a10", "O")
    assert [position.piece_at(cell) for cell in ("a1", "O", "a3")] == [Side.RED, Side.GREEN, None]
    assert position.range_of("a2") == ("a1", "a3", "b2")
    assert position.connections(Side.RED) == (("a1", "a2"), ("a2", "a1"), ("b1", "a1"))


def test_a_refusal_names_the_cells():
    with pytest.raises(IllegalTurn) as refusal:
        Position.parse("4x16 BWBW a1,a5,b2 a8,a10,a12 r - -").play("a1-c3")
    assert str(refusal.value.sentence) == "The slide a1-c3 would pass over the piece on b2."
    assert refusal.value.cells == ("a1", "b2", "c3")
