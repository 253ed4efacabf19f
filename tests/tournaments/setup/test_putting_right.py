"""Taking a draw back, dates, and tables and seeds that two might share."""

from datetime import UTC, date, datetime, timedelta

import pytest
from django.db.models import F
from django.urls import reverse
from django.utils import timezone

from games.base.actors import SYSTEM
from games.base.refusals import WrongState
from games.matches.services.results import undo_result
from games.models import Match, PlayerRating, Result
from tests import club
from tournaments.entries.services.arrangements import set_table
from tournaments.entries.services.entries import enter
from tournaments.entries.services.withdrawals import reinstate, withdraw
from tournaments.formats import FORMATS
from tournaments.models import Tournament
from tournaments.setup.services.lifecycle import cancel

pytestmark = pytest.mark.django_db
FORM = {"name": "Open", "format": "swiss", "best_of": 3, "seeding": "rating", "variant_rings": 4, "variant_sectors": 16}


def backdate(days):
    """As if everything so far had happened that long ago."""
    Result.objects.update(created_at=F("created_at") - timedelta(days=days))
    Match.objects.update(played_at=F("played_at") - timedelta(days=days))


@pytest.mark.parametrize(
    "format", ["single-elimination", "double-elimination", "round-robin", "swiss", "groups-knockout"]
)
def test_a_draw_can_be_taken_back_until_play_begins(api, format):
    event = club.tournament(4, format, starts_at=timezone.now() - timedelta(days=365))
    path = f"tournaments/{event.pk}/"
    withdraw(entry=event.entries.last(), by=SYSTEM)
    read = api.post(f"{path}reopen/", status=200)
    assert (read["status"], read["starts_at"], api.list(f"{path}pairings/")) == ("registration", None, [])
    assert not Match.objects.exists()
    for player in club.players(13):
        api.post(f"{path}entries/", {"player": player.pk})
    read = api.post(f"{path}start/", status=200)
    assert FORMATS[format].settle({}, 16).items() <= read.items()
    club.work()
    club.win(club.open_matches(event)[0])
    assert api.post(f"{path}reopen/", status=409)["code"] == "has-results"


def test_the_admin_asks_before_a_start_time_that_has_passed(organiser_client):
    address, typed = reverse("admin:tournaments_tournament_add"), {**FORM, "starts_at": "2020-01-01T10:00"}
    page = organiser_client.post(address, typed).text
    assert ("This time has passed" in page, 'value="2020-01-01T10:00"' in page) == (True, True)
    assert not Tournament.objects.exists()
    organiser_client.post(address, {**typed, "start_at_once": "on"})
    assert Tournament.objects.get().starts_at.year == 2020


def test_an_event_typed_in_afterwards_counts_on_its_day_in_round_order(api):
    field = club.players(4)
    event = club.tournament(field, "round-robin", played_on=date(2019, 5, 4))
    for match in reversed(club.open_matches(event)):
        club.win(match)
    club.win(club.friendly(*field[:2], played_at=datetime(2020, 1, 1, tzinfo=UTC)))

    def state():
        club.work()
        event.refresh_from_db()
        matches = Match.objects.filter(pairing__tournament=event).order_by("played_at", "pk")
        days = {match.played_at.date() for match in matches} | {event.started_at.date(), event.finished_at.date()}
        return days, [match.pairing.round for match in matches], PlayerRating.objects.get(player=field[0]).value

    days, rounds, rating = state()
    assert (days, rounds) == ({date(2019, 5, 4)}, [1, 1, 2, 2, 3, 3])
    api.patch(f"tournaments/{event.pk}/", {"played_on": "2021-02-03"})
    assert (state()[:2], state()[2] != rating) == (({date(2021, 2, 3)}, rounds), True)
    api.patch(f"tournaments/{event.pk}/", {"played_on": None})
    assert state()[:2] == ({timezone.now().date()}, rounds[::-1])
    assert api.patch(f"tournaments/{event.pk}/", {"played_on": "2199-01-01"}, status=400)["field"] == "played_on"


def test_a_match_can_be_given_its_date_and_ratings_follow(api, match, organiser_client):
    club.win(match)
    club.work()
    assert api.patch(f"matches/{match.pk}/", {"played_at": "2020-03-01T10:00Z"})["played_at"].startswith("2020-03-01")
    club.work()
    assert PlayerRating.objects.get(player=match.first).played_at.year == 2020
    assert "in the future" in api.patch(f"matches/{match.pk}/", {"played_at": "2199-01-01T10:00Z"}, 400)["message"]
    organiser_client.post(reverse("admin:games_match_date", args=[match.pk]), {"played_at": "2018-06-01T12:00"})
    assert Match.objects.get().played_at.year == 2018


def test_a_forfeit_that_is_undone_does_not_date_the_match():
    event = club.tournament(4, "round-robin")
    entry = withdraw(entry=event.entries.first(), by=SYSTEM)
    backdate(60)
    reinstate(entry=entry, by=SYSTEM)
    assert {match.played_at for match in Match.objects.all()} == {None}
    club.play_through(event)
    assert {match.played_at.date() for match in Match.objects.all()} == {timezone.now().date()}


@pytest.mark.parametrize(("stood", "lay_open", "age"), [(0, 30, 0), (300, 0, 300), (300, 30, 330)])
def test_a_slip_undone_at_once_does_not_date_a_match_but_an_old_result_does(match, stood, lay_open, age):
    club.win(match)
    backdate(stood)
    undo_result(result=Result.objects.get(), by=SYSTEM)
    backdate(lay_open)
    played_at = club.win(match).played_at
    assert (timezone.now() - played_at).days == age


def open_tables(event):
    return sorted(event.pairings.filter(match__status__in=Match.OPEN).values_list("table", flat=True))


def test_no_two_open_matches_of_a_bracket_share_a_table():
    event = club.tournament(8)
    first, second, *_rest = club.open_matches(event)
    club.win(first)
    club.win(second)
    assert open_tables(event) == [1, 3, 4]
    set_table(pairing=event.pairings.get(round=2, index=0), table=3, by=SYSTEM)
    assert open_tables(event) == [1, 3, 4]
    club.win(third := event.pairings.get(round=1, index=2).match)
    set_table(pairing=event.pairings.get(round=2, index=0), table=1, by=SYSTEM)
    undo_result(result=third.results.get(), by=SYSTEM)
    assert len(set(open_tables(event))) == 3


@pytest.mark.parametrize(
    "back",
    [
        lambda entry: reinstate(entry=entry, by=SYSTEM),
        lambda entry: enter(tournament=entry.tournament, player=entry.player, by=SYSTEM),
    ],
)
def test_whoever_comes_back_gives_up_a_seed_that_another_now_has(back):
    event = club.tournament(2, started=False)
    entry = withdraw(entry=event.entries.get(seed=1), by=SYSTEM)
    enter(tournament=event, player=club.player("Ana"), seed=1, by=SYSTEM)
    back(entry)
    assert list(event.entries.values_list("seed", flat=True)) == [None, 2, 1]


def test_a_correction_in_a_cancelled_knockout_seats_it_again_with_consent():
    event = club.tournament(8)
    for _ in range(5):
        club.win(club.open_matches(event)[0])
    cancel(tournament=event, by=SYSTEM)
    match = event.pairings.first().match
    with pytest.raises(WrongState, match="would make void"):
        club.win(match, match.second, replaces=match.result_id)
    club.win(match, match.second, replaces=match.result_id, confirm=True)
    semi_final = event.pairings.get(round=2, index=0)
    assert (semi_final.first, semi_final.match, club.open_matches(event)) == (match.second, None, [])
