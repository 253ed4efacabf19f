from random import Random

import pytest

from benchmarks.suggestions import measure, measure_slip
from games.notation import suggest, suggestions, verdict_json
from games.notation.slips import Slip
from games.rules import Variant
from tests.games.notation.samples import CLEAN, PLACED, RECORDS, TURNS, judge, only_game


@pytest.mark.parametrize(
    ("true", "written", "ply", "fault_ply"),
    [
        ("a8-b8", "a8-b9", 7, 7),
        ("a8-b8", "a8?b8", 7, 7),
        ("a8-b8", "A8 → B99", 7, 7),
        ("d4-O", "d40", 24, 24),
        ("d+6", "d+5", 17, 19),
        ("a11 a6", "a10 a6", 1, 9),
    ],
)
def test_the_true_turn_comes_first(true, written, ply, fault_ply):
    text = CLEAN.replace(true, written)
    best = suggest(only_game(text))[0]
    assert judge(text).fault.ply == fault_ply
    assert (best.ply, best.turn, best.complete, best.result, best.text) == (
        ply,
        true.split()[0],
        True,
        "1-0",
        CLEAN.strip(),
    )


@pytest.mark.parametrize(
    ("true", "written", "kind", "words"),
    [
        ("a8-b8 a2-a1", "a8-b8", "left-out", "In row 4, a turn may be missing: a2-a1 by Green"),
        ("a8-b8 a2-a1", "a2-a1", "left-out", "In row 4, a turn may be missing: a8-b8 by Red"),
        ("a8-b8", "a8-b8 a8-b8!", "written-twice", "In row 4, a8-b8 may be written a second time"),
        ("a8-b8 a2-a1", "a2-a1 a8-b8", "swapped", "In row 4, a8-b8 may be swapped with the turn before it"),
        ("a8-b8 a2-a1", "a8 b8 a2 a1", "no-dash", "Slides may lack their dash, as in a8-b8"),
        ("4. a8-b8 a2-a1 5.", "4 a8 b8 a2-a1 5", "no-dot", "Turn numbers may lack their dot, as in “4.”"),
    ],
)
def test_the_other_slips_of_a_scoresheet_are_put_right_in_the_text(true, written, kind, words):
    text = CLEAN.replace(true, written)
    best = suggest(only_game(text))[0]
    assert (best.kind, best.text) == (kind, CLEAN.strip())
    assert str(best.describe()) == f"{words}; the rest then replays, and Red wins."
    assert verdict_json(judge(text), [best])["suggestions"][0].items() >= {"kind": kind, "text": best.text}.items()


@pytest.mark.parametrize("kind", list(Slip)[1:])
def test_each_kind_of_slip_is_repaired(kind):
    assert measure_slip(kind, 30, Random(2)) >= 0.9


def test_a_suggestion_in_words():
    best = suggest(only_game(CLEAN.replace("a8-b8", "a8-b9")))[0]
    assert (
        str(best.describe("Lucía", "Iker"))
        == "In row 4, Red may have played a8-b8; the rest then replays, and Lucía wins."
    )
    assert str(best.describe()) == "In row 4, Red may have played a8-b8; the rest then replays, and Red wins."


def test_a_cell_that_may_be_a_slide_to_the_centre():
    best = suggest(only_game('[Position "4x16 BWBW a4,a6,d1 a10,a12,a14 r - -"] d10'))[0]
    assert (best.turn, best.result) == ("d1-O", "*")


def test_two_slips_are_repaired_one_after_the_other():
    first = suggest(only_game(CLEAN.replace("a8-b8", "a8-b9").replace("b6-b5", "b7-b5")))[0]
    assert (first.turn, first.complete) == ("a8-b8", False)
    assert suggest(only_game(first.text))[0].text == CLEAN.strip()


def test_the_clubs_variant_is_used():
    assert suggest(only_game("a21"), Variant.parse("4x20"), limit=1)[0].turn == "a20"


@pytest.mark.parametrize(
    "text",
    [CLEAN, CLEAN.replace("4x16", "4x17"), TURNS.replace("1-0", "0-1"), f'[Result "1-0"] {PLACED} 0-1', "Dear club"],
)
def test_nothing_is_suggested_where_no_turn_is_to_blame(text):
    assert suggest(only_game(text)) == []


def test_the_search_stops_when_its_work_is_spent(monkeypatch):
    game = only_game(RECORDS["connection"].replace("a11 a6", "a10 a6"))
    monkeypatch.setattr(suggestions, "WORK_LIMIT", 20)
    assert not any(suggestion.complete for suggestion in suggest(game))


def test_slips_of_the_pen_are_repaired():
    assert measure(150, Random(2)) >= 0.95
