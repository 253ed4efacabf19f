import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.rules import DEFAULT_VARIANT, Side
from games.scoresheet import MAX_GAMES, Scoresheet
from tests.club import RECORDS

WON = "1. a5 a11 2. a2 a15 3. a8 a13 4. a8-a9 a11-c13 5. a9-a10 c13-b14"


def sheet(text):
    return Scoresheet(text, DEFAULT_VARIANT)


def tapped(text, turn):
    return turn.join(sheet(text).round_next_turn())


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", "1. a9"),
        ("1. a1", "1. a1 a9"),
        ("1. a1 a5\n", "1. a1 a5 2. a9"),
        ("1. a1 a5 2.", "1. a1 a5 2. a9"),
        ("A1, a5 {bold} *", "A1, a5 {bold} 2. a9 *"),
        ('[Rojo "Ana"]', '[Rojo "Ana"]\n\n1. a9'),
        (f"{WON} 0-1\n\na1", f"{WON} 0-1\n\na1 a9"),
    ],
)
def test_a_tap_adds_its_turn_and_leaves_the_rest_as_typed(text, expected):
    assert tapped(text, "a9") == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", None),
        ("1. a1", ""),
        ("1. a1 a5 2. a9", "1. a1 a5"),
        ("1. a1 a5 2.a9", "1. a1 a5"),
        ("1. a1 a5 oops", "1. a1 a5"),
        ("1. a1 a2 a9", None),
        ("1. a1 a5 1-0", "1. a1 a5"),
        (f'[Red "Ana"]\n[Result "0-1"]\n\n{WON}# 0-1', f'[Red "Ana"]\n\n{WON.removesuffix(" c13-b14")}'),
    ],
)
def test_undo_takes_back_the_last_step_with_the_result(text, expected):
    assert sheet(text).undone() == expected


@pytest.mark.parametrize("text", [WON, f'[Primero "Verde"]\n{WON}', WON.replace("1.", "1..."), f"Mesa uno\n{WON}"])
@pytest.mark.parametrize("side", Side)
def test_changing_who_starts_keeps_the_turns_and_changes_the_winner(text, side):
    verdict = sheet(sheet(text).started_by(side)).verdict
    assert (verdict.valid, verdict.plies, verdict.winner) == (True, 10, side.rival)


def test_a_result_off_the_board_replaces_an_unfinished_one():
    verdict = sheet(sheet('[Result "*"]\n1. a1 a5 *').ended("0-1")).verdict
    assert (verdict.valid, verdict.result, verdict.termination) == (True, "0-1", "resignation")


def test_the_first_faulty_game_is_the_one_in_hand():
    good = (RECORDS / "connection.agn").read_text()
    faulty = sheet(f"{good}\na1 a2 *\n\n{good}")
    assert faulty.verdict.fault.code == "too-close"
    assert faulty.replaced("a1 a3 *") == f"{good}\na1 a3 *\n\n{good}"


def test_games_beyond_the_limit_are_owned_up_to():
    assert not sheet("a1 *\n" * MAX_GAMES).too_many_games
    assert sheet("a1 *\n" * (MAX_GAMES + 1)).too_many_games


PIECES = ["1.", "1...", "2)", "a1", "A5", "a9", "*", "1-0", "{x}", '[First "Green"]', '[Result "*"]', "[", "Mesa", ","]


@settings(derandomize=True, max_examples=600, deadline=None)
@given(st.lists(st.tuples(st.sampled_from(PIECES), st.sampled_from([" ", "\n", "\n\n", ""])), max_size=8))
def test_whatever_was_typed_a_tap_adds_one_turn_and_undo_removes_it(pieces):
    before = sheet("".join(piece + gap for piece, gap in pieces))
    before.undone()
    before.started_by(Side.GREEN)
    if before.open:
        turn = before.verdict.position.legal_turns()[0]
        after = sheet(tapped(before.text, str(turn)))
        assert after.verdict.turns == [*before.verdict.turns, turn]
        assert sheet(after.undone()).verdict.position == before.verdict.position
        for side in Side if len(after.verdicts) == 1 else ():
            assert sheet(after.started_by(side)).verdict.start.to_play is side
