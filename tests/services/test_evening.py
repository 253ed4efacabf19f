"""Open play on real sites, with results, arrivals and a kill all at once."""

import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

from tests.services import events
from tests.services.test_faults import send_until_killed


def test_neither_two_workers_nor_a_kill_pairs_anybody_twice(either_stack):
    site, rng = either_stack, random.Random(2)
    options = site.server.process.args[5:]
    route = events.start(site, 12, format="open-play", tables=5)
    players = [entry["player"] for entry in site.api("GET", f"{route}entries/")["results"]]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda player: site.api("POST", f"{route}entries/{player}/check-in/"), players * 2))
    for _ in range(2):
        send_until_killed(site, route, rng)
        site.serve(*options)
        playing = [row for row in events.pairings(site, route) if row["match"]["status"] == "ready"]
        assert sorted(row["table"] for row in playing) == [1, 2, 3, 4, 5]
        assert set(Counter(player for row in playing for player in row["players"]).values()) == {1}
