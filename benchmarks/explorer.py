"""Time the explorer with 10,000 games beside 100,000, and storing a record with and without its index.

python -m benchmarks.explorer
"""

from urllib.parse import urlencode

from benchmarks.sites import compare, served, timed
from games.rules import Position

RUNS, TARGET = 60, 1.2
START = Position.start()
OPENING = START.play("a1").play("a9").play("a5")
FILL = "from benchmarks import many_games; return many_games.{}"


def asking(path, position, **filters):
    return lambda site, run: timed(site, f"{path}{urlencode({'position': position, **filters})}")


QUERIES = {
    "the first position": asking("/api/v1/positions/?", START),
    "after three turns": asking("/api/v1/positions/?", OPENING),
    "with the games": asking("/explorer/?part&", START),
    "one player's": asking("/api/v1/positions/?", START, player=1),
    "one player's games": asking("/explorer/?part&", START, player=1, since="2020-02-01"),
    "one month's": asking("/api/v1/positions/?", START, since="2020-06-01", until="2020-06-30"),
    "one month's games": asking("/explorer/?part&", START, since="2020-06-01", until="2020-06-30"),
    "since a day": asking("/api/v1/positions/?", START, since="2020-02-01"),
}


def storing(site, run):
    match, record = site.filled["unplayed"][run]
    return timed(site, f"/api/v1/matches/{match}/games/", {"record": record})


def main() -> None:
    with served(FILL.format("fill(0, indexed=False)")) as without, served(FILL.format("fill(0)")) as beside:
        met = [compare("storing: off, on", without, beside, storing, RUNS, TARGET)]
        print(beside.python(FILL.format("measure_index()")))
    with served(FILL.format("fill(10_000)")) as small, served(FILL.format("fill(100_000)")) as large:
        met += [compare(name, small, large, measure, RUNS, TARGET) for name, measure in QUERIES.items()]
        met += [compare("storing a record", small, large, storing, RUNS, TARGET)]
    raise SystemExit(not all(met))


if __name__ == "__main__":
    main()
