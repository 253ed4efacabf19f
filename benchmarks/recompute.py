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
FILL = f"""
from benchmarks.large_club import fill
fill(10_000, 100_000)
club.work()
field = list(Player.objects.all()[:2])
return [club.friendly(*field).pk for _ in range({MOST_RESULTS})]
"""


def is_stale(site):
    with closing(sqlite3.connect(site.folder / "club.sqlite3")) as database:
        return database.execute("SELECT count(*) FROM games_staleratings").fetchone()[0]


def peak_megabytes(site):
    return int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{site.server.process.pid}/status").read_text())[1]) / 1024


def main() -> None:
    with served(FILL) as site:
        idle = [enter_result(site, site.filled.pop()) for _ in range(IDLE_RUNS)]
        before, began, busy = peak_megabytes(site), perf_counter(), []
        # Correcting a friendly of the club's first night makes every rating stale.
        site.api("POST", "matches/46/results/", {"score": [1, 0], "cut_short": True, "replaces": 46})
        while is_stale(site):
            busy.append(enter_result(site, site.filled.pop()))
            sleep(0.5)
        print(f"The whole task took {perf_counter() - began:.1f} s.")
        print(f"The site's peak memory went from {before:.0f} MB to {peak_megabytes(site):.0f} MB.")
        print(f"Entering a result when idle: median {1000 * median(idle):.0f} ms.")
        print(f"Meanwhile, {len(busy)} results: median {1000 * median(busy):.0f} ms, worst {1000 * max(busy):.0f} ms.")


if __name__ == "__main__":
    main()
