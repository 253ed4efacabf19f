import pytest
from django.urls import reverse

from games.models import Club
from games.notation.limits import MAX_RECORD_BYTES
from tests.club import RECORDS

GAME = (RECORDS / "connection.agn").read_text()
TURNS = GAME.split("\n\n")[1]

pytestmark = pytest.mark.django_db


def state(client, record, **fields):
    response = client.post(reverse("board-state"), {"record": record, **fields})
    assert response.status_code == 200
    return response.json()


def test_the_board_lists_what_is_legal_and_why_the_rest_is_not(client):
    choices = state(client, "a11 a6 a14 a2 a8 a16 a8-b8 a2-a1")["next"]
    assert {"b8-d6", "b+1"} <= set(choices["legal"])
    assert not set(choices["legal"]) & set(choices["refused"])
    assert choices["refused"]["b8-a7"] == "a7 is in range of the rival piece on a6."
    assert "no piece on ring c" in choices["refused"]["c+1"]
    assert choices["closed"]["a5"] == "a5 is in range of the rival piece on a6."


def test_the_variant_is_the_records_else_the_pages_else_the_clubs(client):
    Club.objects.update_or_create(pk=1, defaults={"variant": "5x20"})
    assert len(state(client, "")["next"]["legal"]) == 20
    assert len(state(client, "", variant="3x18")["next"]["legal"]) == 18
    assert len(state(client, '[Variant "4x22"]', variant="3x18")["next"]["legal"]) == 22


@pytest.mark.parametrize(
    ("record", "winner"),
    [(TURNS, "&lt;b&gt;Ana"), (GAME, "Lucía Núñez"), (f'[Game "2"]\n{TURNS}', "Red"), (f"{TURNS}\n{TURNS}", "Red")],
)
def test_the_winner_is_named_only_as_far_as_the_colours_are_known(client, record, winner):
    answer = state(client, record, red="<b>Ana", green="Luis")
    assert f"</span> {winner} wins by connection" in answer["html"]
    assert answer["next"] is None


@pytest.mark.parametrize("fields", [{"variant": "9x9"}, {"record": "\0"}, {"record": "a" * (MAX_RECORD_BYTES + 1)}])
def test_bad_input_gets_its_reason(client, fields):
    response = client.post(reverse("board-state"), fields)
    assert response.status_code == 400
    assert response.json()["message"]


def test_the_page_checks_and_repairs_a_record_without_javascript(client):
    slip = GAME.replace("d8-c9", "d8-b9")
    response = client.post(reverse("board"), {"record": slip})
    assert "b9 is out of range of the piece on d8." in response.text
    assert 'name="edited"' in response.text
    repair = response.context["state"]["suggestions"][0]
    assert repair.label == "Turn 11 may be d8-c9; the rest then replays, and Lucía Núñez wins."
    repaired = client.post(reverse("board"), {"record": slip, "edited": repair.text})
    assert "Lucía Núñez wins by connection" in repaired.text


def test_the_page_gives_back_what_it_cannot_take(client):
    response = client.post(reverse("board"), {"record": "a1 " * MAX_RECORD_BYTES})
    assert response.status_code == 400
    assert response.text.count("a1 ") >= MAX_RECORD_BYTES
