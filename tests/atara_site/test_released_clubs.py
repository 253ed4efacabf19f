"""A club of release 1.0.0 has the same events afterwards, and plays them to the same end."""

import gzip
import json
from pathlib import Path

import pytest

CASES = Path(__file__).parents[1] / "cases"
CLUBS = {"sample": CASES / "backups" / "1.0.0.atara", "many": CASES / "events" / "many-1.0.0.atara"}
LOOK = "from tests.atara_site.released_events import before_and_after; return before_and_after()"


def check_events(installation, name):
    before, after = json.loads(gzip.decompress((CASES / "events" / f"{name}-1.0.0.json.gz").read_bytes()))
    now, played_on = installation.python(LOOK)
    for found, expected in zip(now["events"] + played_on, before["events"] + after, strict=True):
        assert found == expected, expected["name"]
    assert [{key: row[key] for key in before["ratings"][0]} for row in now["ratings"]] == before["ratings"]
    unplaced = "return PhaseEntry.objects.filter(phase__closed=True, line=None).count()"
    assert installation.python(unplaced) == 0


@pytest.mark.parametrize("name", CLUBS)
def test_a_released_backup_keeps_its_pairings_standings_champions_and_ratings(installation, name):
    done = installation.atara("restore", CLUBS[name])
    assert done.returncode == 0, done.stderr
    check_events(installation, name)
