"""Import 20,000 results and 20,000 games in the admin of a real site, beside restoring a backup of what they make.

    python -m benchmarks.importing [results] [games]

An import is timed from the upload, through its confirmation, until the ratings are up to date; the preview is timed
apart. It is then undone and made again through the API. Results are entered all the while.
Three matches in four are in Swiss-like events of 32 players, and the rest are
friendlies. The archive repeats 1,000 different games.
"""

import os
import re
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from datetime import date, timedelta
from itertools import islice
from pathlib import Path
from random import Random
from statistics import median, quantiles
from time import perf_counter, sleep

import django
import requests

from benchmarks.sites import enter_result, served
from tests.installation import Installation

SMALL, LARGE, PLAYERS = 2_000, 20_000, 400
FILL = "two = club.players(2)\nreturn [club.friendly(*two).pk for _ in range(1500)]"


def matches():
    rng, day = Random(1), date(2000, 1, 1)
    names = [f"Nombre{number} Apellido{number * 7} Segundo{number % 50}" for number in range(PLAYERS)]
    while True:
        day += timedelta(days=14)
        field = rng.sample(names, 32)
        for number in range(1, 9):
            rng.shuffle(field)
            for first, second in zip(field[::2], field[1::2], strict=True):
                yield day, *((f"Abierto {day}", number) if number <= 6 else ("", number)), first, second, rng


def results(size):
    rows = (
        f"{day:%d/%m/%Y};{event};{number};{first};{second};{rng.choice(('2-0', '2-1', '1-2', '0-2'))}"
        for day, event, number, first, second, rng in islice(matches(), size)
    )
    return "\n".join(["Fecha;Torneo;Ronda;Jugador 1;Jugador 2;Resultado", *rows]).encode()


def games(size):
    from tests import club

    played = [club.record(("1-0", "0-1")[seed % 2], seed) for seed in range(1000)]
    return "\n".join(
        f'[Event "{event}"]\n[Date "{day:%Y.%m.%d}"]\n[Round "{number}"]\n[Red "{first}"]\n[Green "{second}"]\n'
        + played[place % len(played)]
        for place, (day, event, number, first, second, rng) in enumerate(islice(matches(), size))
    ).encode()


def bring_in(site, content, size):
    """Returns the seconds that the preview and the import took, and those of each result entered meanwhile."""
    with requests.Session() as browser:
        browser.trust_env = False
        browser.cookies["sessionid"] = site.organiser["session"]
        page = browser.get(f"{site.url}/admin/import/").text
        form = {"csrfmiddlewaretoken": re.search(r'csrfmiddlewaretoken" value="(\w+)', page)[1]}
        began = perf_counter()
        sent = browser.post(f"{site.url}/admin/import/", form, files={"file": content}, allow_redirects=False)
        address, uploaded = site.url + sent.headers["Location"], perf_counter()
        browser.get(address).raise_for_status()
        preview = perf_counter() - uploaded
        address = browser.post(address, form | {"confirm": "", "rated": "on", "tournaments": "on"}).url
        entries = []
        while 'hx-trigger="every 2s"' in (page := browser.get(address).text):
            entries.append(enter_result(site, site.filled.pop()))
            sleep(0.2)
        assert f"<dd>{size}</dd>" in page
        while sum(row["matches"] for row in ratings(site)) < 2 * size:
            sleep(0.2)
        return preview, perf_counter() - began - preview, entries


def through_the_api(site, route, **files):
    """Returns the answer, its seconds, and those of each result entered meanwhile."""
    with requests.Session() as program, ThreadPoolExecutor(1) as pool:
        program.trust_env = False
        program.headers["Authorization"] = f"Bearer {site.token}"
        call, entries = pool.submit(program.post, f"{site.url}/api/v1/{route}", files=files), []
        while not call.done():
            entries.append(enter_result(site, site.filled.pop()))
            sleep(0.2)
    call.result().raise_for_status()
    return call.result().json(), call.result().elapsed.total_seconds(), entries


def ratings(site):
    page = site.api("GET", "ratings/?page_size=500")
    yield from page["results"]
    while page["next"]:
        page = site.api("GET", page["next"].partition("/api/v1/")[2])
        yield from page["results"]


def restoring(site):
    with tempfile.TemporaryDirectory() as folder:
        backup = Path(folder, "club.backup")
        site.atara("backup", backup).check_returncode()
        with Installation(Path(folder, "restored")) as other:
            began = perf_counter()
            other.atara("restore", backup).check_returncode()
            return perf_counter() - began


def measure(make):
    content = make(LARGE)
    with served(FILL) as site:
        _, small, _ = bring_in(site, make(SMALL), SMALL)
    with served(FILL) as site:
        idle = [enter_result(site, site.filled.pop()) for _ in range(30)]
        preview, large, busy = bring_in(site, content, LARGE)
        restore = restoring(site)
        _, undo, undoing = through_the_api(site, "imports/1/undo/")
        answer, again, importing = through_the_api(site, "tournaments/import/", file=content)
        assert answer["matches"] == LARGE
    print(f"{LARGE} {make.__name__}, {len(content) / 1e6:.1f} MB: the preview takes {preview:.1f} s")
    print(f"Through the API, undoing it takes {undo:.1f} s, and importing it again {again:.1f} s")
    every = busy + undoing + importing
    print(f"19 in 20 results are entered within {quantiles(every, n=20)[-1] * 1000:.0f} ms meanwhile")
    print(f"The slowest takes {max(every) * 1000:.0f} ms")
    rows = (
        ("import, against restoring", large, restore, 5),
        (f"import, against {SMALL}", large, small, 12),
        ("entering a result, against idle", median(busy), median(idle), 3),
        ("the same, during the API's undo", median(undoing), median(idle), 3),
        ("the same, during its import", median(importing), median(idle), 3),
    )
    for name, ours, theirs, target in rows:
        print(f"{name:32} {ours:7.3f} s {theirs:7.3f} s {ours / theirs:5.1f} times (target: {target})")
    return all(ours / theirs <= target for _, ours, theirs, target in rows)


def main() -> int:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tests.settings")
    django.setup()
    met = [measure(make) for make in (results, games) if make.__name__ in (sys.argv[1:] or [make.__name__])]
    return int(not all(met))


if __name__ == "__main__":
    sys.exit(main())
