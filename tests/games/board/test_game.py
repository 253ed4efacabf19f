import re

import pytest
from django.urls import reverse

from games.analysis.services import review_game
from games.base.actors import SYSTEM
from games.models import Game
from games.notation import read_games, replay
from games.records.services.storing import add_games
from tests import club

TURNS = (club.RECORDS / "connection.agn").read_text().split("\n\n")[1]

pytestmark = pytest.mark.django_db


def stored(text=TURNS, players=None, **options):
    match = club.friendly(*(players or (club.player("Lucía"), club.player("Iker"))))
    add_games(match=match, content=text, by=SYSTEM, **options)
    return Game.objects.get(match=match)


def shown(client, game, query=""):
    response = client.get(game.get_absolute_url() + query)
    assert response.status_code == 200
    return response.text


def pieces(page):
    return set(re.findall(r'data-piece="(\w+)"', page))


def test_the_page_opens_on_the_final_position_with_the_winner(client):
    page = shown(client, stored())
    assert "Lucía wins by connection" in page
    assert pieces(page) == {"b14", "b15", "c14", "a1", "c4", "O"}


def test_the_page_draws_one_position_and_the_others_are_fetched_apart(client):
    game = stored()
    assert shown(client, game).count('class="board"') == 1
    assert re.findall(r'data-frame="ply=(\d+)"', shown(client, game, "?frames")) == [str(ply) for ply in range(26)]


def test_every_position_has_a_link_that_keeps_the_layers(client):
    page = shown(client, stored(), "?ply=3&ranges=1")
    assert pieces(page) == {"a11", "a6", "a14"}
    assert 'data-step="next" href="?ply=4&amp;ranges=1"' in page
    assert 'data-layer="ranges" checked' in page


@pytest.mark.parametrize("query", ["ply=-1", "ply=999", "ply=x", "ply=%00", "ply=" + "9" * 1900, "ply=2&line=x&step=1"])
def test_a_position_that_does_not_exist_gives_the_last(client, query):
    assert 'data-viewer="ply=25"' in shown(client, stored(), f"?{query}")


def test_a_flagged_game_plays_up_to_its_fault(client):
    page = shown(client, stored(TURNS.replace("d8-c9", "d8-b9"), keep=True))
    assert 'data-viewer="ply=11"' in page
    assert "b9 is out of range of the piece on d8." in page
    assert 'class="faulty"' in page


def test_a_wrong_result_is_explained_on_the_final_position(client):
    page = shown(client, stored(TURNS.replace("1-0", "0-1"), keep=True))
    assert 'data-viewer="ply=25"' in page
    assert "The record says 0-1" in page


def test_a_turning_point_leads_to_its_winning_line(client):
    game = stored()
    assert "has not run yet" in shown(client, game)
    review_game(game_id=game.pk)
    assert "Lucía missed a win in 2 turns" in shown(client, game, "?ply=13")
    assert "Lucía would have won" in shown(client, game, "?ply=13&line=missed&step=3")


def test_the_download_replays_to_the_same_result(client):
    game = stored()
    response = client.get(reverse("game-download", args=[game.match_id, 1]))
    assert response["Content-Disposition"] == f'attachment; filename="atara-{game.match_id}-1.agn"'
    (record,) = read_games(response.content)
    assert (record.tags["Red"], replay(record).result) == ("Lucía", "1-0")


def test_an_alias_hides_the_real_name_in_the_page_and_the_download(client):
    players = club.player("Martina Quiroga", alias="Lince"), club.player("Iker")
    game = stored('[Red "Martina Quiroga"]\n' + TURNS.replace("a6", "a6 {Martina Quiroga smiled}", 1), players)
    for name, query in ("game", ""), ("game", "?frames"), ("game-download", ""):
        text = client.get(reverse(name, args=[game.match_id, 1]) + query).text
        assert "Lince" in text
        assert "Quiroga" not in text


def test_names_and_comments_stay_text(client):
    players = club.player("<b>Ana</b>"), club.player("Iker")
    game = stored(TURNS.replace("a6", "a6 {<i>oh</i>}", 1), players)
    text = shown(client, game) + shown(client, game, "?frames")
    assert "&lt;i&gt;oh" in text
    assert "<b>" not in text
    assert "<i>" not in text


@pytest.mark.parametrize("name", ["game", "game-download"])
def test_a_game_that_does_not_exist_is_not_found(client, name):
    game = stored()
    for args in (game.match_id, 2), (game.match_id, 10**30), (10**30, 1):
        assert client.get(reverse(name, args=args)).status_code == 404
