"""Flagged, unfinished, repeated and run-together records never name the wrong winner."""

import pytest

from games.base.actors import SYSTEM
from games.models import Game
from games.notation import read_games
from tests import club
from tests.api import Api


def turns(result="1-0", seed=0):
    return next(read_games(club.record(result, seed))).written_turns


def changed(written, ply, turn):
    return [*written[: ply - 1], *turn.split(), *written[ply:]]


def send(api, match, record, status=201, **options):
    text = record if isinstance(record, str) else " ".join(record)
    return api.post(f"matches/{match.pk}/games/", {"record": text, **options}, status)


def winners(match):
    return [(game.number, game.counts and game.winner) for game in match.games.current()]


WON = next(read_games((club.RECORDS / "connection.agn").read_text(encoding="utf-8"))).written_turns
FLAGGED = changed(WON, 7, "a8-b11")


@pytest.mark.parametrize("first_game", [[*FLAGGED, "0-1"], [*WON[:14], "*"]], ids=["flagged", "unfinished"])
def test_a_game_that_may_be_anybodys_leaves_the_score_as_reported(api, match, first_game):
    text = f"{' '.join(first_game)}\n{club.record('0-1', 1)}{club.record('1-0', 2)}"
    ana = club.as_player(match.first)
    club.win(match, conceded=1, by=ana)
    assert [claim["score"] for claim in send(Api(ana), match, text, keep=True)["claims"]] == [[2, 1]]
    assert send(api, club.friendly(*match.players), text, keep=True)["result"] is None


@pytest.mark.parametrize(("numbered", "score"), [(False, [2, 1]), (True, [2, 0])])
def test_two_wins_change_a_report_of_2_1_only_if_they_say_that_they_came_first(match, numbered, score):
    ana = club.as_player(match.first)
    club.win(match, conceded=1, by=ana)
    text = "".join(club.record(result, n, **{"Game": n} if numbered else {}) for n, result in ((1, "1-0"), (2, "0-1")))
    assert [claim["score"] for claim in send(Api(ana), match, text)["claims"]] == [score]


@pytest.mark.parametrize(
    "stored",
    [FLAGGED, changed(WON, 9, ""), changed(WON, 3, "a1 a2 a3"), [*WON, "0-1"], WON[:14], WON[:8], FLAGGED[:8], WON[:4]],
    ids=["slip", "left-out", "extra", "result", "unfinished", "barely-begun", "stops-at-fault", "placements"],
)
@pytest.mark.parametrize("best_of", [1, 3])
def test_a_mended_game_takes_the_place_and_colours_of_the_stored_one(api, match, stored, best_of):
    match = club.friendly(*match.players, best_of=best_of)
    send(api, match, ['[Red "Luis Gil"]', *stored], keep=True)
    assert send(api, match, WON)["warnings"] == ["This mends the record of game 1, and takes its place."]
    assert winners(match) == [(1, match.second)]
    match.refresh_from_db()
    assert match.winner == (match.second if best_of == 1 else None)


@pytest.mark.parametrize(
    "other", [turns(seed=seed) for seed in range(4)] + [[*WON[:6], "a11-a12", "a2-a1", "1-0"], [*WON[:2], "1-0"]]
)
def test_another_game_is_still_the_next_one(api, match, other):
    send(api, match, FLAGGED, keep=True)
    send(api, match, other)
    assert winners(match) == [(1, False), (2, match.second)]


def test_a_whole_match_sent_again_mended_decides_it(api, match):
    rest = f"\n{club.record('1-0', 1)}{club.record('1-0', 2)}"
    send(api, match, " ".join(FLAGGED) + " 1-0" + rest, keep=True)
    assert send(api, match, " ".join(WON) + " 1-0" + rest)["result"]["score"] == [2, 1]


def test_a_slightly_different_copy_of_a_whole_game_is_not_the_next_game(api, match):
    send(api, match, WON)
    for copy in (FLAGGED, [*WON[:-1], "1-0"]):
        assert send(api, match, copy, 409, keep=True)["number"] == 1
    send(api, match, ['[Game "2"]', *WON[:-1], "1-0"])
    assert winners(match) == [(1, match.first), (2, match.second)]


def test_a_resend_adds_its_comments_and_tags_and_loses_none(api, match):
    send(api, match, changed(WON, 2, "a6 {Early}"))
    (game,) = send(api, match, ['[Site "Cádiz"]', *changed(WON, 4, "a2 {Bold}")])["games"]
    assert all(text in game["record"] for text in ("a6 {Early}", "a2 {Bold}", '[Site "Cádiz"]'))
    assert send(api, match, WON, 200)["games"] == send(api, match, game["record"], 200)["games"] == [game]


def test_the_public_copy_of_a_comment_is_not_a_new_one(api):
    match = club.friendly(club.player("Zoe Marín", alias="Lince"), club.player("Luis Gil"))
    send(api, match, send(api, match, changed(WON, 2, "a6 {Bien, Zoe}"))["games"][0]["record"], 200)


def test_a_comment_does_not_make_the_rivals_record_ones_own(match):
    ana, luis = (Api(club.as_player(player)) for player in match.players)
    send(ana, match, WON)
    club.win(match, by=SYSTEM)
    send(luis, match, ["{Lucky}", *WON])
    send(luis, match, club.record("0-1", Game=1), 403, replace=True)
    send(ana, match, club.record("1-0", Game=1), replace=True)


def test_a_match_written_as_one_game_comes_back_split(api, match):
    text = ['[Red "Luis Gil"] [Green "Ana Peña"]\n', *WON, "{Phew}", "1.", *turns("1-0", 1), *turns("0-1", 2)]
    refusal = send(api, match, text, 400)
    assert not Game.objects.exists()
    shown = send(api, match, refusal["split"])
    assert winners(match) == [(1, match.second), (2, match.first), (3, match.first)]
    assert "{Phew}" in shown["games"][0]["record"]
    assert "split" not in send(api, match, [*WON, "b+1"], 400)
