import pytest
from django.urls import reverse

from games.board.views.rules import SAMPLE, examples
from games.models import Club
from games.notation import read_games, replay
from games.rules import Colour, Outcome, Side


@pytest.mark.django_db
def test_the_page_shows_the_clubs_board_and_the_open_points(client):
    Club.objects.update_or_create(pk=1, defaults={"variant": "5x20-step", "language": "en"})
    page = client.get(reverse("rules")).text
    assert "An empty board of 5 rings and 20 sectors." in page
    assert "5x20-step" in page
    assert page.partition('id="open-points"')[2].count('<th scope="row">') == 10


def test_the_diagrams_show_what_their_captions_say():
    shown = {name: example.position for name, example in examples().items()}
    assert shown["connection"].outcome == Outcome(Side.RED, "connection")
    assert shown["blockade"].outcome == Outcome(Side.GREEN, "blockade")
    chequered, striped = shown["chequered"], shown["striped"]
    assert (chequered.colour("a5"), striped.colour("a12")) == (Colour.BLACK, Colour.WHITE)
    assert "d8" in set(chequered.side_range(Side.RED)) - set(striped.side_range(Side.RED))
    assert "d12" in set(striped.side_range(Side.GREEN)) - set(chequered.side_range(Side.GREEN))


def test_the_sample_record_is_valid():
    assert replay(next(read_games(SAMPLE))).valid
