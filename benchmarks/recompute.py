"""Recompute the ratings of 100,000 matches in a running site, and enter results meanwhile. Memory needs Linux.

python -m benchmarks.recompute
"""

import re
import sqlite3
from contextlib import closing
from pathlib import Path
from statistics import median
from time import perf_counter, sleep

from benchmarks.sites import enter_result, served

IDLE_RUNS, MOST_RESULTS = 10, 400
TARGET, TARGET_MEANWHILE = 5, 3
FILL = f"""
from benchmarks.large_club import fill
fill(10_000, 100_000)
club.work()
field = list(Player.objects.all()[:2])
return [club.friendly(*field).pk for _ in range({MOST_RESULTS})]
"""
ARITHMETIC = """
from time import perf_counter
from django.db.models import Q
from games.ratings.ledger import Ledger
from games.ratings.queries import day_of, rated_matches
matches, ledger = [(*row[2:], day_of(row.played_at)) for row in rated_matches(Q())], Ledger()
began = perf_counter()
for match in matches:
    ledger.play(*match)
return perf_counter() - began
"""


def is_stale(site):
    with closing(sqlite3.connect(site.folder / "club.sqlite3")) as database:
        return database.execute("SELECT count(*) FROM games_staleratings").fetchone()[0]


def peak_megabytes(site):
    return int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{site.server.process.pid}/status").read_text())[1]) / 1024


def rate_again(site, result, meanwhile):
    """Correcting a friendly of the club's first night makes every rating stale. Gives the seconds that it took."""
    began = perf_counter()
    site.api("POST", f"matches/{result}/results/", {"score": [1, 0], "cut_short": True, "replaces": result})
    while is_stale(site):
        meanwhile()
    return perf_counter() - began


def main() -> None:
    with served(FILL) as site:
        idle = median(enter_result(site, site.filled.pop()) for _ in range(IDLE_RUNS))
        before, busy = peak_megabytes(site), []
        arithmetic, whole = site.python(ARITHMETIC), rate_again(site, 46, lambda: sleep(0.05))
        rate_again(site, 47, lambda: (busy.append(enter_result(site, site.filled.pop())), sleep(0.1)))
        after = peak_megabytes(site)
    times, slower = whole / arithmetic, median(busy) / idle
    print(f"The task took {whole:.1f} s, its arithmetic {arithmetic:.1f} s: {times:.1f} times (target: {TARGET}).")
    print(f"The site's peak memory went from {before:.0f} MB to {after:.0f} MB.")
    print(f"Entering a result when idle: median {1000 * idle:.0f} ms.")
    print(f"Meanwhile, {len(busy)} results: median {1000 * median(busy):.0f} ms, worst {1000 * max(busy):.0f} ms:")
    print(f"{slower:.1f} times (target: {TARGET_MEANWHILE}).")
    raise SystemExit(times > TARGET or slower > TARGET_MEANWHILE)


if __name__ == "__main__":
    main()
