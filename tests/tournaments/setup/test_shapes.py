"""Choosing and changing an event's phases and the lengths of its rounds."""

from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from tests import club
from tests.tournaments.play.open import TOP_FOUR, Open
from tournaments.models import Tournament

pytestmark = pytest.mark.django_db


def test_a_tournament_can_be_sent_back_as_it_was_read_at_any_time(api):
    event = Open(api, start=False, round_best_of=[None, None, None, None, 5])
    for step in (lambda: None, lambda: event.do("start"), lambda: event.play(3), lambda: event.play(2)):
        step()
        read = event.get()
        assert api.patch(event.path, read) == read


def test_a_long_final_stays_the_final_when_the_swiss_changes_length(api):
    event = Open(api, rounds=4, round_best_of=[None, None, None, 3, None, 5])
    assert event.patch(rounds=3)["round_best_of"] == [None, None, None, None, 5]
    assert event.patch(rounds=5)["round_best_of"] == [None] * 6 + [5]
    assert "cannot be fewer" in event.play().patch(400, rounds=1)["message"]
    assert "without a rematch" in event.patch(400, rounds=8)["message"]
    event.patch(rounds=2)
    assert event.play(2).pairings(2)[2]["match"]["best_of"] == 5
    event.patch(409, rounds=3)


def test_times_given_before_the_field_is_known_count_through_the_whole_event(api):
    soon = timezone.now().replace(microsecond=0) + timedelta(days=1)
    event = Open(api, rounds=None, start=False, round_times=[None, None, None, soon.isoformat()])
    given = event.get()["round_times"]
    assert event.do("start")["round_times"] == given
    assert [row["match"] for row in event.play(3).pairings(2)] == [None] * 4


def test_a_rounds_length_can_change_until_it_has_a_result(api):
    event = Open(api)
    event.patch(round_best_of=[3])
    assert {row["match"]["best_of"] for row in event.pairings(1)} == {3}
    club.win(club.open_matches(event.pk)[0])
    assert event.patch(409, round_best_of=[5])["code"] == "round-has-results"
    assert "odd number" in event.patch(400, round_best_of=[3, 2])["message"]


def test_a_later_phase_can_be_edited_until_it_begins(api):
    event = Open(api).play()
    event.patch(then=[{"format": "round-robin", "players": 3}])
    assert len(event.pairings(2)) == 6
    assert "A top 9 needs" in event.patch(400, then=[{"format": "swiss", "players": 9}])["message"]
    event.play(2).patch(409, then=[])
    assert event.play().get()["champion"] == event.players[0]


@pytest.mark.parametrize(
    ("then", "cause"),
    [
        ([{**TOP_FOUR, "best_of": 2}], "Phase 2: A match is the best of an odd number"),
        ([{**TOP_FOUR, "players": 1}], "At least 2 players must go through"),
        ([TOP_FOUR, {**TOP_FOUR, "players": 8}], "Phase 3: A top 8 needs at least 8 players, and there are 4."),
        ([{"format": "swiss", "players": 4, "rounds": 5}], "4 players cannot play 5 rounds"),
        ([{"format": "swiss", "players": 4, "cycles": 2}], "“cycles” is not an option"),
        ([TOP_FOUR] * 4, "then:"),
    ],
)
def test_an_impossible_shape_is_refused_with_its_cause(api, then, cause):
    assert cause in api.post("tournaments/", {"name": "Open", "format": "swiss", "then": then}, status=400)["message"]
    assert not Tournament.objects.exists()


def test_a_top_eight_of_six_cannot_start_but_can_be_shortened(api, organiser_client):
    event = Open(api, 6, start=False, rounds=7, then=[{**TOP_FOUR, "players": 8}])
    event.do("start", status=409)
    address = reverse("admin:tournaments_tournament_start", args=[event.pk])
    assert "“Rounds” becomes 5. “Players who go through” becomes 6." in organiser_client.get(address).text
    organiser_client.post(address)
    read = event.get()
    assert (read["status"], read["rounds"], read["then"][0]["players"]) == ("running", 5, 6)
