"""Reading and replaying AGN beside python-chess reading PGN, in plies a second.

    python benchmarks/replay.py [GAMES]

Both read, in this process, a text of different made-up games with the same seven tags, and check every turn.
Chess games are longer, so spread the cost of their tags thinner; they are timed at both lengths.
Rounds alternate between the two, and each keeps its best, so that a busy machine slows neither alone.
"""

import io
import sys
import time
from collections.abc import Callable
from random import Random

import chess
import chess.pgn

from games.notation import read_games, replay, write_turns
from games.rules import Position
from games.rules.playout import play_out

ROUNDS = 7
TARGET = 3
CHESS_PLIES = 80


def tags(number: int, rng: Random) -> dict[str, str]:
    return {"Event": f"Made-up open {number // 50}", "Date": f"2026.{rng.randint(1, 12):02}.{rng.randint(1, 28):02}"}


def player(rng: Random) -> str:
    return f"Lucía Núñez {rng.randrange(1000)}"


def agn_games(count: int, rng: Random) -> str:
    start = Position.start()
    return "\n".join(
        write_turns(start, play_out(start, rng), {**tags(number, rng), "Red": player(rng), "Green": player(rng)})
        for number in range(count)
    )


def pgn_games(count: int, plies: int, rng: Random) -> str:
    games = []
    for number in range(count):
        board = chess.Board()
        while board.ply() < plies and (moves := list(board.legal_moves)):
            board.push(rng.choice(moves))
        game = chess.pgn.Game.from_board(board)
        game.headers.update(tags(number, rng), White=player(rng), Black=player(rng))
        games.append(str(game))
    return "\n\n".join(games)


def replay_agn(text: str) -> int:
    plies = 0
    for game in read_games(text):
        verdict = replay(game)
        assert verdict.valid
        plies += verdict.plies
    return plies


def replay_pgn(text: str) -> int:
    """python-chess plays each move as it reads it, so reading is all that is timed."""
    plies, file = 0, io.StringIO(text)
    while game := chess.pgn.read_game(file):
        assert not game.errors
        plies += sum(1 for _ in game.mainline())
    return plies


def speed(run: Callable[[str], int], text: str) -> float:
    began = time.process_time()
    return run(text) / (time.process_time() - began)


def main() -> int:
    count, rng = int(sys.argv[1]) if sys.argv[1:] else 2000, Random(1)
    agn = agn_games(count, rng)
    length = round(replay_agn(agn) / count)
    runs = {f"Átara Club, {count:,} games of {length} plies on average": (replay_agn, agn)}
    for plies in (CHESS_PLIES, length):
        pgn = pgn_games(games := count * length // plies // 5 + 1, plies, rng)
        runs[f"python-chess {chess.__version__}, {games} games of {plies} plies"] = replay_pgn, pgn
    rounds = [[speed(*run) for run in runs.values()] for _ in range(ROUNDS)]
    ours, *theirs = speeds = [max(column) for column in zip(*rounds, strict=True)]
    for name, plies_a_second in zip(runs, speeds, strict=True):
        print(f"{name:52}{plies_a_second:9,.0f} plies/s   ratio {ours / plies_a_second:.1f}")
    return int(ours < TARGET * max(theirs))


if __name__ == "__main__":
    sys.exit(main())
