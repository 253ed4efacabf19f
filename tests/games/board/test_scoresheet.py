from games.board.scoresheet import MAX_GAMES, Scoresheet
from games.rules import DEFAULT_VARIANT
from tests.club import RECORDS


def sheet(text):
    return Scoresheet(text, DEFAULT_VARIANT)


def test_the_first_faulty_game_is_the_one_in_hand():
    good = (RECORDS / "connection.agn").read_text()
    faulty = sheet(f"{good}\na1 a2 *\n\n{good}")
    assert faulty.verdict.fault.code == "too-close"
    assert faulty.replaced("a1 a3 *") == f"{good}\na1 a3 *\n\n{good}"


def test_games_beyond_the_limit_are_owned_up_to():
    assert not sheet("a1 *\n" * MAX_GAMES).too_many_games
    assert sheet("a1 *\n" * (MAX_GAMES + 1)).too_many_games
