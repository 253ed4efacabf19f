import pytest

from tests import club
from tests.api import Api


def create(api, size=0, format="single-elimination", **settings):
    path = f"tournaments/{api.post('tournaments/', {'name': 'Open', 'format': format, **settings})['id']}/"
    for player in club.players(size):
        api.post(f"{path}entries/", {"player": player.pk})
    return path


def ready(api, path):
    club.work()
    return [each["match"] for each in api.list(f"{path}pairings/") if each["match"] and not each["match"]["result"]]


@pytest.mark.parametrize("format", club.FIXED_FORMATS)
def test_every_format_runs_to_a_champion(api, format):
    path = create(api, 7, format)
    assert api.post(f"{path}start/", status=200)["status"] == "running"
    while matches := ready(Api(), path):
        for match in matches:
            score = [2, 0] if match["players"][0] < match["players"][1] else [1, 2]
            api.post(f"matches/{match['id']}/results/", {"score": score})
    shown, standings = Api().get(path), Api().list(f"{path}standings/")
    assert (shown["status"], shown["champion"]) == ("finished", api.list(f"{path}entries/")[0]["player"])
    assert (len(standings), standings[0]["player"], standings[0]["rank"]) == (7, shown["champion"], 1)
    assert standings[0]["why"]


def test_defaults_and_only_the_formats_own_options(api):
    shown = api.get(create(api))
    assert (shown["best_of"], shown["rated"], shown["variant"], shown["third_place"]) == (3, True, "4x16", False)
    assert (shown["status"], shown["round_times"], shown["review_pairings"]) == ("registration", [], False)
    assert "rounds" not in shown
    assert api.post("tournaments/", {"name": "x", "format": "round-robin", "rounds": 3}, 400)["field"] == "rounds"


def test_byes_and_undecided_places(api):
    path = create(api, 3)
    top, second, third = (entry["player"] for entry in api.list(f"{path}entries/"))
    api.post(f"{path}start/", status=200)
    rows = [(row["round"], row["players"], row["bye"], bool(row["match"])) for row in api.list(f"{path}pairings/")]
    assert rows == [(1, [top, None], True, False), (1, [second, third], False, True), (2, [top, None], False, False)]


def test_too_few_entries_say_why(api):
    path = create(api, 1)
    assert "at least 2 players" in api.post(f"{path}start/", status=409)["message"]
    assert "at least 2 players" in api.get(path)["waiting"][0]


def test_more_rounds_than_the_field_allows(api):
    path = create(api, 4, "swiss", rounds=5)
    assert "the most is 3" in api.post(f"{path}start/", status=409)["message"]
    assert "the most is 3" in api.patch(path, {"rounds": 4}, 400)["message"]
    assert api.patch(path, {"rounds": 3})["rounds"] == 3


def test_options_freeze_at_the_start(api):
    path = create(api, 4, third_place=True)
    api.post(f"{path}start/", status=200)
    for change in ({"best_of": 5}, {"third_place": False}, {"format": "swiss"}):
        assert api.patch(path, change, 409)["code"] == "already-started"
    assert api.patch(path, {**api.get(path), "name": "Copa"})["name"] == "Copa"
    api.post(f"{path}entries/", {"player": club.player("Late").pk}, 409)


def test_times_without_an_offset_are_the_clubs(api):
    assert api.get(create(api, starts_at="2027-10-31T02:30"))["starts_at"] == "2027-10-31T02:30:00+02:00"
    assert api.get(create(api, starts_at="2027-10-31T02:30+01:00"))["starts_at"] == "2027-10-31T02:30:00+01:00"
    for times in ({"starts_at": "2027-03-28T02:30"}, {"round_times": [None, "2027-03-28T02:30"]}):
        refusal = api.post("tournaments/", {"name": "x", "format": "swiss", **times}, 400)
        assert "does not exist in Europe/Madrid" in refusal["message"]


def test_a_draft_is_hidden_until_it_is_published(api):
    path = create(api, 4, "swiss", review_pairings=True)
    api.post(f"{path}start/", status=200)
    club.work()
    assert [row["draft"] for row in api.list(f"{path}pairings/")] == [True, True]
    assert Api().list(f"{path}pairings/") == []
    api.post(f"{path}rounds/1/publish/", status=200)
    assert len(ready(Api(), path)) == 2


def test_withdrawing_and_undoing_it(api):
    path = create(api, 2)
    api.post(f"{path}start/", status=200)
    top, other = (entry["player"] for entry in api.list(f"{path}entries/"))
    assert api.post(f"{path}entries/{top}/withdraw/", status=200)["withdrawn"]
    assert api.get(path)["champion"] == other
    assert api.post(f"{path}entries/{top}/reinstate/", {"preview": True}, 200)["changes"]
    assert api.get(path)["champion"] == other
    api.post(f"{path}entries/{top}/reinstate/", status=200)
    assert len(ready(api, path)) == 1


def test_a_player_enters_and_checks_in_only_themselves(api, match):
    path, ana = create(api, check_in=True), Api(club.as_player(match.first))
    ana.post(f"{path}entries/", {"player": match.second_id}, 403)
    ana.post(f"{path}entries/", {"player": match.first_id, "seed": 1}, 403)
    ana.post(f"{path}entries/", {"player": match.first_id})
    assert ana.post(f"{path}entries/{match.first_id}/check-in/", status=200)["checked_in"]
    ana.post(f"{path}start/", status=403)


def test_a_correction_that_voids_matches_is_previewed_and_confirmed(api):
    event = club.play_through(club.tournament(4))
    semi, _, final = (row["match"] for row in api.list(f"tournaments/{event.pk}/pairings/"))
    path, correction = f"matches/{semi['id']}/results/", {"score": [0, 2], "replaces": semi["result"]["id"]}
    changes = api.post(path, {**correction, "preview": True}, 200)["changes"]
    assert {change["kind"] for change in changes} == {
        "result",
        "advances",
        "void",
        "champion",
        "status",
        "rank",
        "rating",
    }
    assert "Final: Player 04 goes through in place of Player 01." in [change["message"] for change in changes]
    assert api.post(path, correction, 409)["code"] == "unseats-matches"
    assert api.get(f"matches/{semi['id']}/") == semi
    api.post(path, {**correction, "confirm": True})
    assert api.get(f"matches/{final['id']}/")["status"] == "void"
    assert api.post(f"matches/{final['id']}/results/", {"score": [2, 0]}, 409)["code"] == "void-match"
    assert api.post(f"matches/{final['id']}/games/", {"record": club.record()}, 409)["code"] == "void-match"


def test_a_preview_withdraws_nobody(api):
    path = create(api, 2)
    api.post(f"{path}start/", status=200)
    player = api.list(f"{path}entries/")[0]["player"]
    shown = api.post(f"{path}entries/{player}/withdraw/", {"preview": True}, 200)
    assert [change["kind"] for change in shown["changes"]][:2] == ["forfeit", "champion"]
    assert api.get(path)["status"] == "running"


def test_what_was_read_can_be_sent_back_and_a_status_cancels(api):
    times = ["2025-10-26T02:45+02:00", "2025-10-26T02:15+01:00"]
    path = create(api, 4, "swiss", starts_at=times[0], round_times=times, round_deadlines=None)
    shown = api.post(f"{path}start/", status=200)
    assert api.patch(path, shown) == shown
    assert api.patch(path, {"round_times": None})["round_times"] == []
    assert api.patch(path, {"status": "cancelled"})["status"] == "cancelled"
