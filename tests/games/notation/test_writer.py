from random import Random

import pytest

from games.notation import movetext, replay, write_turns
from games.rules import Position, Side, Variant
from games.rules.playout import play_out
from tests.games.notation.samples import CLEAN, PLACED, RECORDS, TURNS, judge, only_game, rewritten, where


@pytest.mark.parametrize("name", RECORDS)
def test_a_clean_record_is_written_back_exactly(name):
    assert rewritten(RECORDS[name]) == RECORDS[name]


def test_comments_and_unknown_tags_are_kept():
    text = '{before} [Mesa "3"] [Note "a"] [Note "b"] a1 {why\n[not]; 1-0} a3 * {after}\n{and below}'
    assert rewritten(text) == (
        '[Result "*"]\n[Variant "4x16"]\n[Mesa "3"]\n[Note "a; b"]\n\n'
        "{before} 1. a1 {why [not]; 1-0} a3 {after} {and below} *\n"
    )


def test_tags_can_be_overridden_and_dropped():
    tags = only_game(rewritten(CLEAN, {"Red": "Lince", "Green": None, "Game": "2"})).tags
    assert (tags["Red"], "Green" in tags, tags["Game"]) == ("Lince", False, "2")


@pytest.mark.parametrize(
    "value", ['Ana "la Roja"', "C:\\new\\", "{a} [b]", "two\r\nlines", '"] [Green "x', "“Eva”", ""]
)
def test_a_tag_value_survives(value):
    assert only_game(rewritten(CLEAN, {"Red": value})).tags == {**only_game(CLEAN).tags, "Red": value}


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.replace("a8-b8", "a8-b9"),
        CLEAN.replace("a8-b8", "a8?b8"),
        CLEAN.replace("# 1-0", " 0-1"),
        CLEAN.replace("4x16", "4x17"),
        CLEAN.replace('Peña"', "Peña"),
        '[Red "Eva"]\n' + CLEAN,
        '[First "Red"] 1... a1 a3',
        "1... a1 a2 a5",
        "a1, - a3",
        "a1 -, a3",
    ],
)
def test_a_faulty_game_keeps_its_fault_and_later_turns(text):
    stored = rewritten(text)
    assert where(stored)[:2] == where(text)[:2]
    assert len(only_game(stored).written_turns) == len(only_game(text).written_turns)
    assert judge(stored).start == judge(text).start


@pytest.mark.parametrize("variant", ["4x16", "3x12-jump-step", "8x32-back-striped"])
@pytest.mark.parametrize("first", Side)
@pytest.mark.parametrize("plies_before", [0, 3])
def test_made_up_games_read_back(variant, first, plies_before):
    start = Position.start(Variant.parse(variant), first)
    turns = play_out(start, Random(variant))
    for turn in turns[:plies_before]:
        start = start.play(turn)
    text = write_turns(start, turns[plies_before:], {"Red": "Ana"})
    verdict = judge(text)
    assert (verdict.valid, verdict.start, verdict.turns) == (True, start, turns[plies_before:])
    assert (rewritten(text), "[Position" in text) == (text, bool(plies_before))


def test_turns_may_end_in_a_resignation():
    assert write_turns(Position.start(), ["a1"], {"Result": "0-1"}).endswith('"resignation"]\n\n1. a1 0-1\n')


def test_movetext_is_the_start_and_turns_alone():
    def key(text):
        game = only_game(text)
        return movetext(game, replay(game))

    assert key(CLEAN) == key(TURNS.upper().replace("B-7", "b+9 {the long way}"))
    others = [PLACED, f'[First "Green"] {PLACED}', f'[Variant "5x16"] {PLACED}', f"{PLACED} a1", f"{PLACED} a1 a2"]
    assert len(set(map(key, others))) == len(others)
