import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.base.actors import SYSTEM
from games.models import Result
from games.records.services.storing import add_games
from tests import club
from tests.api import Api


def report(api, match, status=201, **body):
    return api.post(f"matches/{match.pk}/results/", body, status)


def test_a_retry_changes_nothing_and_a_correction_names_what_it_replaces(api, match):
    first = report(api, match, score=[2, 1])
    assert report(api, match, 200, score=[2, 1]) == first
    assert report(api, match, 409, score=[0, 2])["code"] == "stale-result"
    second = report(api, match, score=[0, 2], replaces=first["result"]["id"])
    assert report(api, match, 200, score=[0, 2], replaces=first["result"]["id"]) == second
    assert report(api, match, 409, score=[1, 2], replaces=first["result"]["id"])["code"] == "stale-result"
    assert second["played_at"] == first["played_at"]
    assert [row["score"] for row in Api().list(f"matches/{match.pk}/results/")] == [[2, 1], [0, 2]]


def test_undo_appends_what_stood_before(api, match):
    first = report(api, match, score=[2, 1])["result"]["id"]
    second = report(api, match, score=[0, 2], replaces=first)["result"]["id"]
    assert api.post(f"results/{first}/undo/", status=409)["code"] == "stale-result"
    restored = api.post(f"results/{second}/undo/")
    assert restored["result"]["score"] == [2, 1]
    assert api.post(f"results/{second}/undo/", status=200) == restored
    assert Result.objects.count() == 3


def test_undoing_the_only_result_reopens_the_match(api, match):
    shown = api.post(f"results/{report(api, match, score=[2, 0])['result']['id']}/undo/")
    assert (shown["status"], shown["result"]) == ("ready", None)
    assert report(api, match, score=[0, 2])["status"] == "finished"


@pytest.mark.parametrize(
    "body",
    [
        {},
        {"score": [3, 0]},
        {"score": [2, 2]},
        {"score": [1, 0]},
        {"score": [-1, 2]},
        {"score": [2]},
        {"forfeit": [999]},
    ],
)
def test_impossible_results_are_refused(api, match, body):
    assert report(api, match, 400, **body)["message"]
    assert not Result.objects.exists()


def test_cut_short_and_forfeits(api, match):
    ana, luis = match.player_ids
    result = report(api, match, score=[1, 1], draws=1, cut_short=True)["result"]
    assert (result["winner"], result["draws"]) == (None, 1)
    result = report(api, match, forfeit=[ana], replaces=result["id"])["result"]
    assert (result["score"], result["winner"], result["forfeit"]) == ([0, 0], luis, [ana])
    result = report(api, match, forfeit=[luis, ana], replaces=result["id"])["result"]
    assert (result["winner"], result["forfeit"]) == (None, [ana, luis])
    assert report(api, match, 400, score=[2, 0], forfeit=[ana])["code"] == "bad-score"


def test_claims_agree_or_dispute_and_a_new_one_replaces_the_last(match):
    ana, luis = (Api(club.as_player(player)) for player in match.players)
    assert report(ana, match, score=[2, 0])["status"] == "reported"
    assert report(ana, match, 200, score=[2, 0])["result"] is None
    assert report(luis, match, score=[2, 1])["status"] == "disputed"
    agreed = report(ana, match, score=[2, 1])
    assert (agreed["status"], agreed["result"]["origin"], agreed["claims"]) == ("finished", "agreed", [])
    report(luis, match, 403, score=[0, 2], replaces=agreed["result"]["id"])
    luis.post(f"results/{agreed['result']['id']}/undo/", status=403)


def test_a_scorer_settles_a_dispute_but_starts_no_match(scorer, match):
    report(Api(club.as_player(match.first)), match, score=[2, 0])
    assert report(Api(scorer), match, score=[0, 2])["status"] == "finished"
    Api(scorer).post("matches/", {"players": list(match.player_ids)}, 403)


def test_a_player_touches_only_their_own_matches(match):
    eva = club.player("Eva")
    api = Api(club.as_player(eva))
    report(api, match, 403, score=[2, 0])
    report(api, match, 403, score=[2, 0], preview=True)
    api.post(f"matches/{match.pk}/games/", {"record": club.record()}, 403)
    api.post("matches/", {"players": list(match.player_ids)}, 403)
    assert api.post("matches/", {"players": [match.first_id, eva.pk]})["players"] == [match.first_id, eva.pk]
    report(Api(), match, 401, score=[2, 0])


@pytest.mark.parametrize("extra", [{"best_of": 2}, {"played_at": "2199-01-01T00:00Z"}, {"variant": "2x2"}])
def test_bad_friendlies_are_refused(api, match, extra):
    assert api.post("matches/", {"players": list(match.player_ids), **extra}, 400)["field"] in extra


def test_ratings_follow_results(api, match):
    report(api, match, score=[2, 0])
    club.work()
    ana, luis = Api().list("ratings/")
    assert (ana["player"], ana["name"], ana["matches"], ana["provisional"]) == (match.first_id, "Ana Peña", 1, True)
    assert ana["rating"] - 1500 == pytest.approx(1500 - luis["rating"])
    assert ana["rating"] > 1500


@pytest.mark.parametrize(
    "path",
    [
        "players/",
        "ratings/",
        "matches/",
        "tournaments/",
        "tournaments/{}/pairings/",
        "tournaments/{}/entries/",
        "tournaments/{}/standings/",
    ],
)
def test_queries_do_not_grow_with_a_list(db, path):
    counts = []
    for size in (3, 8):
        event = club.tournament(size)
        for match in club.open_matches(event):
            add_games(match=match, content=club.record("1-0") + club.record("0-1"), by=SYSTEM)
        club.work()
        with CaptureQueriesContext(connection) as queries:
            assert Api().list(path.format(event.pk))
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_a_null_is_the_same_as_leaving_a_field_out(api, match):
    nulls = dict.fromkeys(["draws", "cut_short", "forfeit", "replaces", "confirm", "preview"])
    assert report(api, match, score=[2, 0], **nulls)["result"]["draws"] == 0
    assert api.post("matches/", {"players": None, "best_of": None}, 400)["fields"].keys() == {"players"}
