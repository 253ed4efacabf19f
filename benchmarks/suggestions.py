"""How often a slip of the pen is repaired, and how long the search can take.

    python benchmarks/suggestions.py [RECORDS]

Each made-up finished game has one turn's ring, sector or sign changed by one. Of the records that then fail,
this counts those whose true turn is among the first three suggestions.
"""

import re
import sys
import time
from collections import Counter
from random import Random

from games.notation import read_games, replay, suggest, write_turns
from games.notation.limits import MAX_PLIES
from games.rules import Position, Variant
from games.rules.playout import play_out

TARGET = 0.95
VARIANTS = ("4x16", "4x16", "4x16", "4x16-step", "5x20-back", "3x12-jump-striped")


def slip(turn: str, rng: Random) -> str:
    """Change one letter, number or sign of the text by one, even if that leaves the board."""
    part = rng.choice(list(re.finditer(r"[a-h]|\d+|(?<=[a-h])[+-]", turn)))
    step = rng.choice((-1, 1))
    if part[0].isdigit():
        changed = str(int(part[0]) + step)
    elif part[0].isalpha():
        changed = "b" if part[0] == "a" else chr(ord(part[0]) + step)
    else:
        changed = "+" if part[0] == "-" else "-"
    return turn[: part.start()] + changed + turn[part.end() :]


def measure(records: int, rng: Random) -> float:
    failed, first, top_three, seconds = Counter[str](), Counter[str](), Counter[str](), []
    while failed["all"] < records:
        start = Position.start(Variant.parse(rng.choice(VARIANTS)))
        true = next(read_games(write_turns(start, play_out(start, rng))))
        ply = rng.randint(1, len(true.written_turns))
        turn = true.written_turns[ply - 1]
        game = next(read_games(true.with_turn(ply, slip(turn, rng))))
        if not (fault := replay(game).fault):
            continue
        began = time.process_time()
        found = [(suggestion.ply, suggestion.turn) for suggestion in suggest(game)]
        seconds.append(time.process_time() - began)
        for group in ("all", "breaks at the slip" if fault.ply == ply else "breaks later"):
            failed[group] += 1
            first[group] += found[:1] == [(ply, turn)]
            top_three[group] += (ply, turn) in found
    for group, count in sorted(failed.items()):
        print(f"{group:19}{count:6} records  first {first[group] / count:6.1%}  top 3 {top_three[group] / count:6.1%}")
    print(f"search: mean {sum(seconds) / records * 1000:.0f} ms, longest {max(seconds) * 1000:.0f} ms")
    return min(top_three[group] / count for group, count in failed.items())


def longest_record(rng: Random) -> None:
    """The most turns allowed, on the largest board, with the fault at the very end."""
    position = start = Position.start(Variant(8, 32))
    turns = []
    while len(turns) < MAX_PLIES - 1:
        turn, following = rng.choice(list(position.successors()))
        if not following.outcome:
            position = following
            turns.append(turn)
    game = next(read_games(write_turns(start, [*turns, "a1"])))
    began = time.process_time()
    suggest(game)
    print(f"a record of {MAX_PLIES:,} plies on 8x32: {(time.process_time() - began) * 1000:.0f} ms")


def main() -> int:
    rng = Random(1)
    share = measure(int(sys.argv[1]) if sys.argv[1:] else 2000, rng)
    longest_record(rng)
    return int(share < TARGET)


if __name__ == "__main__":
    sys.exit(main())
