from pathlib import Path

from games.notation import read_games, replay, write_game

RECORDS = {
    path.stem: path.read_text(encoding="utf-8")
    for path in sorted((Path(__file__).parents[2] / "cases" / "records").glob("*.agn"))
}
CLEAN = RECORDS["connection"]
HEADER, TURNS = CLEAN.split("\n\n")
PLACED = "1. a11 a6 2. a14 a2 3. a8 a16"


def only_game(text, **options):
    (game,) = read_games(text, **options)
    return game


def judge(text):
    return replay(only_game(text))


def rewritten(text, tags=None):
    game = only_game(text)
    return write_game(game, replay(game), tags)


def where(text):
    fault = judge(text).fault
    return fault.code, fault.ply, fault.line, fault.column
