"""Time a club of 1,000 players and 10,000 matches beside one ten times that.

python -m benchmarks.club_size
"""

from benchmarks.sites import compare, enter_result, served, timed

RUNS, TARGET = 40, 1.5
FILL = """
from benchmarks.large_club import fill
fill({players}, {players} * 10)
club.work()
field = list(Player.objects.all()[:128])
return [match.pk for match in club.open_matches(club.tournament(field))]
"""
MEASURES = {
    "front page": lambda site, run: timed(site, "/"),
    "ratings page": lambda site, run: timed(site, "/ratings/"),
    "a player's page": lambda site, run: timed(site, f"/players/{run + 1}/"),
    "entering a result": lambda site, run: enter_result(site, site.filled[run]),
}


def main() -> None:
    with served(FILL.format(players=1_000)) as small, served(FILL.format(players=10_000)) as large:
        met = [compare(name, small, large, measure, RUNS, TARGET) for name, measure in MEASURES.items()]
    raise SystemExit(not all(met))


if __name__ == "__main__":
    main()
