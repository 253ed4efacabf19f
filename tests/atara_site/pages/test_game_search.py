import pytest

from games.base.actors import SYSTEM
from games.notation import read_games
from games.records.services.storing import add_games
from tests import club

WON = (club.RECORDS / "connection.agn").read_text(encoding="utf-8")


@pytest.fixture
def games(db):
    lucia, iker, zoe = map(club.player, ("Lucía Núñez", "Iker Peña", "Zoe Park"))
    [cup] = club.open_matches(club.tournament([lucia, zoe], best_of=1))
    friendly = club.friendly(lucia, iker)
    add_games(match=friendly, content=WON, by=SYSTEM)
    add_games(match=cup, content='[Red "Zoe Park"] [Green "Lucía Núñez"] a1 a9 1-0', by=SYSTEM)
    return friendly.games.get(), cup.games.get()


def test_each_filter_narrows_the_list_and_its_download(client, games):
    long, short = games
    lucia = long.red.pk
    for asked, expected in [
        ({"player": lucia}, {long, short}),
        ({"player": lucia, "rival": long.green.pk}, {long}),
        ({"player": lucia, "colour": "green"}, {short}),
        ({"event": short.match.fixture.tournament_id}, {short}),
        ({"ending": "connection"}, {long}),
        ({"shortest": 3}, {long}),
        ({"longest": 2, "board": "4x16", "since": "2020-01-01"}, {short}),
        ({"since": "2020-01-01"}, {long, short}),
        ({"until": "2020-01-01"}, set()),
    ]:
        assert set(client.get("/games/", asked).context["page"].rows) == expected, asked
        assert len(list(read_games(client.get("/games/", asked | {"download": 1}).text))) == len(expected), asked


@pytest.mark.parametrize("asked", [{"colour": "red"}, {"since": "0001-01-01"}, {"shortest": "x"}, {"player": 10**30}])
def test_a_bad_filter_is_named(client, games, asked):
    answer = client.get("/games/", asked)
    assert (answer.status_code, list(answer.context["form"].errors)) == (400, list(asked))


def test_nobody_is_their_own_rival(client, games):
    answer = client.get("/games/", dict.fromkeys(("player", "rival"), games[0].red.pk))
    assert (answer.status_code, list(answer.context["form"].errors)) == (400, ["rival"])


def test_a_match_shows_the_earlier_meetings_of_its_two_players(client, db):
    ana, bea, cruz = club.players(3)
    first, _other, second = (club.win(club.friendly(*pair)) for pair in ((ana, bea), (ana, cruz), (bea, ana)))
    assert client.get(second.get_absolute_url()).context["meetings"] == [first]
    assert client.get(first.get_absolute_url()).context["meetings"] == []
