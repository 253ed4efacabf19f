"""How often a slip of the pen is repaired, and how long the search can take.

    python benchmarks/suggestions.py [RECORDS]

Each made-up finished game is given one slip. Of the records that then fail, this counts those whose true turns are
what one of the first three suggestions gives. A turn left out can often be filled in several ways that all replay to
the written result; it is "determined" if trying every turn at every place finds only the true one.
"""

import re
import sys
import time
from collections import Counter
from random import Random

from games.notation import read_games, replay, suggest, write_turns
from games.notation.limits import MAX_PLIES
from games.notation.slips import Slip, repaired
from games.rules import Position, Slide, Variant, parse_turn
from games.rules.playout import play_out

TARGET = 0.95
TARGET_FOR_OTHER_SLIPS = 0.9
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
        game = next(read_games(repaired(true, start, Slip.MISWRITTEN, ply, slip(turn, rng))))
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


def slipped(kind: Slip, turns: list, rng: Random) -> str:
    """The turns as somebody with this slip would write them. Rows are numbered afresh, and give nothing away."""
    words, place = list(map(str, turns)), rng.randrange(len(turns) - 2)
    if kind is Slip.LEFT_OUT:
        del words[place]
    elif kind is Slip.WRITTEN_TWICE:
        words.insert(place, words[place])
    elif kind in (Slip.SWAPPED, Slip.ROWS_SWAPPED):
        other = place + (1 if kind is Slip.SWAPPED else 2)
        words[place], words[other] = words[other], words[place]
    # A sign is left out once, or, as often, by habit.
    share = rng.choice((0, 1))
    for ply, word in enumerate(words):
        slips_here = share or ply // 2 == place // 2
        if kind is Slip.NO_DASH and slips_here and isinstance(turns[ply], Slide):
            word = word.replace("-", " ")
        dot = "" if kind is Slip.NO_DOT and slips_here else "."
        words[ply] = word if ply % 2 else f"{ply // 2 + 1}{dot} {word}"
    return " ".join(words)


def ways_to_fill(start: Position, turns: list, result: str) -> set:
    """Every game with one turn more that ends on the board with this result, by plain exhaustive search."""
    ways, before = set(), start
    for place, written in enumerate(turns):
        for added, position in before.successors():
            for turn in turns[place:]:
                position = position and position.after(turn)
            if position and position.outcome and position.outcome.result == result:
                ways.add((*turns[:place], added, *turns[place:]))
        if not (before := before.after(written)):
            break
    return ways


def measure_slip(kind: Slip, records: int, rng: Random) -> float:
    """The share in the first three, of the records whose later turns determine the answer."""
    failed, first, top_three = Counter[str](), Counter[str](), Counter[str]()
    while failed["all"] < records:
        start = Position.start(Variant.parse(rng.choice(VARIANTS)))
        true = replay(next(read_games(write_turns(start, play_out(start, rng)))))
        game = next(read_games(f"{slipped(kind, true.turns, rng)} {true.result}"))
        if replay(game, start.variant).valid:
            continue
        repairs = [replay(next(read_games(each.text)), start.variant) for each in suggest(game, start.variant)]
        found = [repair.turns for repair in repairs]
        groups = ["all"]
        if kind is Slip.LEFT_OUT and len(ways_to_fill(start, [*map(parse_turn, game.written_turns)], true.result)) == 1:
            groups.append("determined")
        for group in groups:
            failed[group] += 1
            first[group] += found[:1] == [true.turns]
            top_three[group] += true.turns in found
    for group, count in sorted(failed.items()):
        shares = f"first {first[group] / count:6.1%}  top 3 {top_three[group] / count:6.1%}"
        print(f"{kind:14}{group:11}{count:6} records  {shares}")
    return top_three[group] / count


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
    records = int(sys.argv[1]) if sys.argv[1:] else 2000
    share = measure(records, rng)
    others = [measure_slip(kind, records // 4, rng) for kind in Slip if kind is not Slip.MISWRITTEN]
    longest_record(rng)
    return int(share < TARGET or min(others) < TARGET_FOR_OTHER_SLIPS)


if __name__ == "__main__":
    sys.exit(main())
