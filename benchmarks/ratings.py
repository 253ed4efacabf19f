"""Time the arithmetic of recomputing 100,000 matches' ratings beside openskill, on the same results.

Ours rates each match's games as a batch and grows both deviations by idle time. openskill's default model is told
only who won the match, in one call. Each runs three times, turn about, and its best time counts.

    python benchmarks/ratings.py
"""

from collections import defaultdict
from random import Random
from time import perf_counter

from openskill.models import PlackettLuce

from games.ratings.ledger import Ledger

PLAYERS, MATCHES, DAYS, RUNS = 1_000, 100_000, 3_650, 3

Match = tuple[int, int, int, int, int, float]


def club_history() -> list[Match]:
    """Seeded best-of-three matches between players of fixed strengths, as arguments for `Ledger.play`."""
    random = Random(1)
    strengths = [random.gauss(0, 200) for _ in range(PLAYERS)]
    matches = []
    for number in range(MATCHES):
        first, second = random.sample(range(PLAYERS), 2)
        chance = 1 / (1 + 10 ** ((strengths[second] - strengths[first]) / 400))
        wins = [0, 0]
        while max(wins) < 2:
            wins[random.random() > chance] += 1
        matches.append((first, second, wins[0], wins[1], 0, DAYS * number / MATCHES))
    return matches


def ours(matches: list[Match]) -> None:
    ledger = Ledger()
    for match in matches:
        ledger.play(*match)


def openskill(matches: list[Match]) -> None:
    model = PlackettLuce()
    ratings = defaultdict(model.rating)
    for first, second, wins_first, wins_second, _, _ in matches:
        winner, loser = (first, second) if wins_first > wins_second else (second, first)
        [ratings[winner]], [ratings[loser]] = model.rate([[ratings[winner]], [ratings[loser]]])


def main() -> None:
    matches = club_history()
    times = {ours: [], openskill: []}
    for _ in range(RUNS):
        for rate, seconds in times.items():
            start = perf_counter()
            rate(matches)
            seconds.append(perf_counter() - start)
    for rate, seconds in times.items():
        print(f"{rate.__name__:10} {min(seconds):6.2f} s {MATCHES / min(seconds):9,.0f} matches a second")
    ratio = min(times[openskill]) / min(times[ours])
    print(f"Ours is {ratio:.1f} times as fast (target: 1).")
    raise SystemExit(ratio < 1)


if __name__ == "__main__":
    main()
