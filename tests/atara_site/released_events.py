"""What the API says of every event of a club, before and after all are played to their end.

`tests/cases/events/` holds what release 1.0.0 itself said of two made-up clubs: its sample, and one of many events.
"""

from django.contrib.auth.models import User

from tests import club
from tests.api import Api

SETTINGS = ["name", "format", "status", "champion", "best_of", "tiebreaks", "round_times", "round_deadlines"]
OPTIONS = ["third_place", "cycles", "rounds", "qualifiers"]


def before_and_after():
    api = Api(club.Actor.of(User.objects.get(username="marta")))
    api.client.defaults["HTTP_HOST"] = "localhost"
    before = {"events": _events(api), "ratings": api.list("ratings/")}
    club.work()
    assert _events(api) == before["events"], "the worker changed something"
    for event in api.list("tournaments/"):
        _play_on(api, event)
    return before, _events(api)


def _events(api):
    return [
        {
            **{name: event[name] for name in SETTINGS + OPTIONS if name in event},
            "entries": [_only(row, "player seed withdrawn") for row in api.list(f"{path}/entries/")],
            "pairings": [_pairing(row) for row in api.list(f"{path}/pairings/")],
            "standings": [_only(row, "rank player points tiebreaks") for row in api.list(f"{path}/standings/")],
        }
        for event in api.list("tournaments/")
        for path in [f"tournaments/{event['id']}"]
    ]


def _only(row, names):
    return [row[name] for name in names.split()]


def _pairing(row):
    match = row["match"] and _only(row["match"], "id status best_of")
    return [*_only(row, "stage round table players bye draft"), match]


def _play_on(api, event):
    path = f"tournaments/{event['id']}"
    if event["status"] == "registration":
        api.post(f"{path}/start/", status=200)
    while api.get(f"{path}/")["status"] == "running":
        club.work()
        pairings = api.list(f"{path}/pairings/")
        if drafts := [row for row in pairings if row["draft"]]:
            api.post(f"{path}/rounds/{drafts[0]['round']}/publish/", status=200)
        ready = [row["match"] for row in pairings if row["match"] and row["match"]["status"] == "ready"]
        assert drafts or ready, f"{event['name']} has stalled"
        for match in ready:
            api.post(f"matches/{match['id']}/results/", {"score": [match["best_of"] // 2 + 1, 0]})
