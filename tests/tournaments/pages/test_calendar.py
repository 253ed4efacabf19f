from datetime import UTC, datetime, timedelta

import pytest
from django.urls import reverse
from icalendar import Calendar

from games.base.actors import SYSTEM
from tests import club
from tournaments.models import Tournament
from tournaments.setup.services.lifecycle import cancel
from tournaments.setup.services.settings import edit_tournament

pytestmark = pytest.mark.django_db
START = datetime(2037, 10, 25, 0, 30, tzinfo=UTC)
HOUR = timedelta(hours=1)


def appointments(client, event):
    response = client.get(reverse("tournament-calendar", args=[event.pk]), headers={"accept-language": "en"})
    assert response["Content-Type"] == "text/calendar; charset=utf-8"
    return Calendar.from_ical(response.content).events


def test_rounds_and_deadlines_keep_their_instants_on_the_night_the_clocks_go_back(client):
    name = 'Otoño; "A, B" \\ END:VEVENT'
    times = {"starts_at": START, "round_times": [START, START + HOUR], "round_deadlines": [None, START + 5 * HOUR]}
    event = club.tournament(4, name=name, started=False, venue="Cádiz", **times)
    found = appointments(client, event)
    assert [(str(each["summary"]), each.start, each.end) for each in found] == [
        (f"{name}: round 1", START, START + HOUR),
        (f"{name}: round 2", START + HOUR, START + 3 * HOUR),
        (f"{name}: deadline of round 2", START + 5 * HOUR, START + 5 * HOUR),
    ]
    assert found[0]["location"] == "Cádiz"
    assert len({each["uid"] for each in found}) == 3


def test_a_moved_or_cancelled_event_is_the_same_appointment(client):
    event = club.tournament(2, started=False, starts_at=START)
    (before,) = appointments(client, event)
    edit_tournament(tournament=event, starts_at=START + HOUR, by=SYSTEM)
    cancel(tournament=event, by=SYSTEM)
    (after,) = appointments(client, event)
    assert (after["uid"], after.start, after["status"]) == (before["uid"], START + HOUR, "CANCELLED")
    assert after["sequence"] > before["sequence"]


def test_control_characters_are_left_out(client):
    event = club.tournament(2, started=False, starts_at=START)
    Tournament.objects.update(name="Op\x07en", venue="C\x1bádiz", description="One\r\nTw\x7fo\rThree")
    (found,) = appointments(client, event)
    assert (found["summary"], found["location"]) == ("Open", "Cádiz")
    assert found["description"].startswith("One\nTwo\nThree\n")


def test_an_appointment_leads_to_the_halls_address(client, settings):
    settings.HALL_URL = "http://192.0.2.7:8000"
    event = club.tournament(2, started=False, starts_at=START)
    assert appointments(client, event)[0]["url"] == f"http://192.0.2.7:8000/tournaments/{event.pk}/"
