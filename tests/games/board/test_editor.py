import pytest
from django.urls import reverse

from games.models import Club
from games.notation.limits import MAX_RECORD_BYTES
from tests.club import RECORDS

GAME = (RECORDS / "connection.agn").read_text()
TURNS = GAME.split("\n\n")[1]

pytestmark = pytest.mark.django_db


def advice(client, record, **fields):
    response = client.post(reverse("board-advice"), {"record": record, **fields})
    assert response.status_code == 200
    return response.json()["html"]


def test_the_variant_is_the_records_else_the_pages_else_the_clubs(client):
    Club.objects.update_or_create(pk=1, defaults={"variant": "5x20", "language": "en"})
    assert "sectors 1 to 20" in advice(client, "a40")
    assert "sectors 1 to 18" in advice(client, "a40", variant="3x18")
    assert "sectors 1 to 22" in advice(client, '[Variant "4x22"] a40', variant="3x18")


@pytest.mark.parametrize(("record", "winner"), [(TURNS, "&lt;b&gt;Ana"), (GAME, "Lucía Núñez")])
def test_a_repair_names_the_winner_by_the_record_else_by_the_page(client, record, winner):
    assert f"and {winner} wins." in advice(client, record.replace("d8-c9", "d8-b9"), red="<b>Ana", green="Luis")


def test_a_sound_record_gets_only_its_warnings(client):
    assert advice(client, GAME) == ""
    assert "Nobody has won on the board." in advice(client, "a1 a5 1-0")


@pytest.mark.parametrize("fields", [{"variant": "9x9"}, {"record": "\0"}, {"record": "a" * (MAX_RECORD_BYTES + 1)}])
def test_bad_input_gets_its_reason(client, fields):
    response = client.post(reverse("board-advice"), fields)
    assert response.status_code == 400
    assert response.json()["message"]


def test_the_page_checks_and_repairs_a_record_without_javascript(client):
    slip = GAME.replace("d8-c9", "d8-b9")
    response = client.post(reverse("board"), {"record": slip})
    assert "b9 is out of range of the piece on d8." in response.text
    assert 'name="edited"' in response.text
    repair = response.context["state"]["suggestions"][0]
    assert repair.label == "In row 6, Red may have played d8-c9; the rest then replays, and Lucía Núñez wins."
    repaired = client.post(reverse("board"), {"record": slip, "edited": repair.text})
    assert "Lucía Núñez wins by connection" in repaired.text


def test_the_page_gives_back_what_it_cannot_take(client):
    response = client.post(reverse("board"), {"record": "a1 " * MAX_RECORD_BYTES})
    assert response.status_code == 400
    assert response.text.count("a1 ") >= MAX_RECORD_BYTES
