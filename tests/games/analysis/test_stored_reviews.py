import pytest

from games.analysis.services import review_game
from games.base.actors import SYSTEM
from games.models import Game
from games.records.services.storing import add_games
from tests import club

TURNS = (club.RECORDS / "connection.agn").read_text().split("\n\n")[1]

pytestmark = pytest.mark.django_db


def stored(text, **options):
    add_games(match=club.friendly(*club.players(2)), content=text, by=SYSTEM, **options)
    return Game.objects.get()


def test_a_review_is_stored_once(django_assert_num_queries):
    game = stored(TURNS)
    review_game(game_id=game.pk)
    game.refresh_from_db()
    assert (13, "missed") in [(point["ply"], point["kind"]) for point in game.review["points"]]
    with django_assert_num_queries(1):
        review_game(game_id=game.pk)


def test_a_flagged_game_is_reviewed_as_far_as_its_fault():
    game = stored(TURNS.replace("d8-c9", "d8-b9"), keep=True)
    review_game(game_id=game.pk)
    game.refresh_from_db()
    assert [point["ply"] for point in game.review["points"]] == [4, 5, 9]


def test_a_game_that_is_gone_is_no_error():
    review_game(game_id=404)
    assert not Game.objects.exists()
