import re
from datetime import UTC, datetime, timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from games.models import PlayerRating
from games.ratings.views.lists import GROUPS, RatingList
from tests import club

pytestmark = pytest.mark.django_db


def play(first, second, days_ago, times=1):
    for number in range(times):
        match = club.friendly(first, second, played_at=timezone.now() - timedelta(days=days_ago, minutes=number))
        club.win(match, conceded=1)
    club.work()


def names(ratings):
    return {group: [str(row.rating.player) for row in ratings.page(group, 1, 50).rows] for group in GROUPS}


@pytest.fixture
def people():
    people = [club.player(name) for name in ("Ana", "Bruno", "Cai", "Dora", "Eva", "Fidel")]
    play(people[0], people[1], days_ago=40, times=8)
    play(people[2], people[3], days_ago=2)
    play(people[4], people[5], days_ago=400)
    return people


def test_provisional_and_inactive_players_are_apart(people):
    ratings = RatingList()
    assert names(ratings) == {
        "established": ["Ana", "Bruno"],
        "provisional": ["Cai", "Dora"],
        "inactive": ["Eva", "Fidel"],
    }
    assert [ratings.place_of(PlayerRating.objects.get(player=player)) for player in people[:5]] == [
        ("established", 1),
        ("established", 2),
        ("provisional", None),
        ("provisional", None),
        ("inactive", None),
    ]
    assert [row.rank for row in ratings.page("established", 2, 1).rows] == [2]


def test_movement_is_that_of_the_last_thirty_days(people):
    before = PlayerRating.objects.get(player=people[0]).value
    assert RatingList().page("established", 1, 1).rows[0].movement is None
    play(people[0], people[1], days_ago=1, times=2)
    (row,) = RatingList().page("established", 1, 1).rows
    assert row.movement == pytest.approx(row.rating.value - before)


def test_the_past_knows_nothing_of_later_matches(people):
    then = RatingList(until=timezone.now() - timedelta(days=390))
    assert names(then) == {"established": [], "provisional": ["Eva", "Fidel"], "inactive": []}
    play(people[4], people[5], days_ago=380)
    row = then.page("provisional", 1, 1).rows[0]
    assert (row.rating.matches, row.movement) == (1, row.rating.value - 1500)


def test_a_date_ends_at_the_clubs_midnight(read):
    club.win(club.friendly(*club.players(2), played_at=datetime(2025, 6, 1, 22, 30, tzinfo=UTC)))
    club.work()
    assert "Player 01" not in read(reverse("ratings"), on="2025-06-01")
    assert "Player 01" in read(reverse("ratings"), on="2025-06-02")


def test_search_works_today_and_in_the_past(people):
    for until in (None, timezone.now() - timedelta(days=1)):
        assert names(RatingList(until=until, search="DÓR")) == {
            "established": [],
            "provisional": ["Dora"],
            "inactive": [],
        }


def test_a_bad_date_is_named_and_kept(client):
    response = client.get(reverse("ratings"), {"on": "2025-02-30"}, headers={"accept-language": "en"})
    assert "Enter a valid date" in response.text
    assert 'value="2025-02-30"' in response.text


def test_the_example_bears_out_that_a_favourite_can_lose_points_by_winning(read):
    assert re.search(r"2–0 \+\d+ −\d+ 2–1 −\d+ \+\d+", read(reverse("ratings-explained")))
