"""A league whose players find their own days."""

from datetime import timedelta

import pytest
from django.core import mail
from django.test import Client
from django.urls import reverse
from django.utils import timezone
from icalendar import Calendar

from atara_site.people.services.erasure import erase_player
from games.base.actors import SYSTEM
from games.base.forms import as_typed
from games.club.services.mail import send_due_notices
from games.models import Club, Match, Player
from tests import club
from tests.api import Api
from tournaments.models import Round
from tournaments.play.services.home_matches import remind

pytestmark = pytest.mark.django_db


@pytest.fixture
def league(settings):
    field = [club.player(name, email=f"{name}@example.org", language="en") for name in ("Ana", "Bea", "Cruz")]
    deadlines = [timezone.now() + timedelta(days=10)] * 3
    event = club.tournament(field, "round-robin", round_deadlines=deadlines, venue="Casa de la Cultura")
    settings.SENDS_MAIL = True
    return event


def phone(player):
    return club.signed_in(Client(), club.as_player(player))


def sent():
    send_due_notices()
    letters = [(letter.to[0].partition("@")[0], letter.subject) for letter in mail.outbox]
    mail.outbox.clear()
    return letters


def test_one_proposes_and_the_other_accepts_that_very_day(league, api):
    match = club.open_matches(league)[0]
    first, second = map(phone, match.players)
    address = reverse("match-day", args=[match.pk])
    days = [as_typed(timezone.now() + timedelta(days=ahead)) for ahead in (2, 3, -1)]
    assert "still to come" in first.post(address, {"when": days[2]}).text
    for day in days[:2]:
        first.post(address, {"when": day})
    assert sent() == [(match.second.name, f"Open: {match.first} proposes a day for your match")]
    assert f"{match.first} proposes" in second.get(reverse("me")).text
    for client, day in ((second, days[0]), (first, days[1])):
        assert "not proposing that day" in client.post(address, {"when": day, "accept": ""}, follow=True).text
    second.post(address, {"when": days[1], "accept": ""})
    for client in (first, second):
        assert "Agreed for" in client.get(reverse("me")).text
        [event] = Calendar.from_ical(client.get(reverse("my-calendar")).content).events
        assert f"{event.start.astimezone(Club.current().zone):%Y-%m-%dT%H:%M}" == days[1]
        assert "location" not in event
    assert [
        any(row["agreed_for"] for row in each.list(f"tournaments/{league.pk}/pairings/")) for each in (api, Api())
    ] == [True, False]


def test_only_rivals_see_a_way_to_reach_a_player_and_erasure_removes_it(league):
    match = club.open_matches(league)[0]
    phone(match.first).post(reverse("my-contact"), {"contact": "600 <b>123"})
    assert "600 &lt;b&gt;123" in phone(match.second).get(reverse("me")).text
    for address in (match.get_absolute_url(), match.first.get_absolute_url(), f"/api/v1/players/{match.first_id}/"):
        assert "b&gt;123" not in Client().get(address).text.replace(">", "&gt;")
    erase_player(player=match.first, by=SYSTEM)
    assert not Player.objects.exclude(contact="").exists()


def test_reminders_go_once_a_late_match_says_so_and_one_can_be_extended(league, api, organiser_client):
    played, late, extended = club.open_matches(league)
    club.win(played)
    Match.objects.update(created_at=timezone.now() - timedelta(days=8))
    remind()
    assert sent() == []
    Round.objects.update(deadline=timezone.now() + timedelta(days=2))
    remind()
    remind()
    assert sorted(name for name, _subject in sent()) == sorted(
        player.name for each in (late, extended) for player in each.players
    )

    Round.objects.update(deadline=timezone.now() - timedelta(days=1))
    desk = reverse("desk", args=[league.pk])
    assert "Ana (2)" in organiser_client.get(desk).text
    deadline = {"deadline": (timezone.now() + timedelta(days=5)).isoformat()}
    api.post(f"tournaments/{league.pk}/pairings/{extended.pairing.pk}/extend/", deadline, status=200)
    assert [player for player, _count in organiser_client.get(desk).context["attention"].holding_up] == list(
        late.players
    )
    assert phone(Player.objects.get(name="Ana")).get(reverse("me")).text.count("This match is late") == 1
    assert "This match is late" in phone(late.first).get(reverse("match-day", args=[late.pk])).text
