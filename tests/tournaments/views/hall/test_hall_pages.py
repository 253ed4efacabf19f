import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from games.actors import SYSTEM
from games.qr import qr_svg
from tests import club
from tournaments.formats import FORMATS
from tournaments.services.arrangements import give_round_off
from tournaments.services.lifecycle import start
from tournaments.views.hall.pieces import bracket_pieces, evenly
from tournaments.views.hall.prints import SHEETS
from tournaments.views.hall.seats import seating
from tournaments.views.public.event import event_context

pytestmark = pytest.mark.django_db


def sheet(event, name):
    return reverse("tournament-print", args=[event.pk, name])


def addresses(event):
    return [reverse("tournament-projector", args=[event.pk]), *(sheet(event, name) for name in SHEETS)]


def test_by_name_has_each_of_41_players_once(client):
    field = club.players(41)
    event = club.tournament(field, "swiss", started=False)
    for player, half_point in ((field[3], True), (field[4], False)):
        give_round_off(entry=event.entries.get(player=player), number=1, half_point=half_point, by=SYSTEM)
    start(tournament=event, by=SYSTEM)
    club.work()
    response = client.get(sheet(event, "names"))
    seats = {seat.player: seat for seat in response.context["seating"].seats}
    assert list(seats) == field
    assert response.text.count('scope="row"') == 41
    assert [seat.reason for seat in seats.values() if seat.reason] == [
        "Round off, for half a point",
        "Round off",
        "Bye",
    ]
    for match in club.open_matches(event):
        assert seats[match.first][1:4] == (match.pairing.table, "red", match.second)
        assert seats[match.second][1:4] == (match.pairing.table, "green", match.first)


def test_names_are_in_spanish_order():
    names = ["Álvaro", "ana", "Nuria", "Ñúñez", "Zoe"]
    event = club.tournament([club.player(name) for name in reversed(names)], "round-robin")
    assert [seat.player.name for seat in seating(event).seats] == names


def test_a_knockout_seats_those_whose_next_match_is_already_open():
    seats = seating(club.tournament(5)).seats
    assert [(seat.reason, str(seat.opponent)) for seat in seats[:2]] == [("Bye", "None"), ("", "Player 03")]


def test_a_slip_carries_its_matchs_code(client):
    event = club.tournament(6, "swiss")
    done, *waiting = club.open_matches(event)
    club.win(done)
    page = client.get(sheet(event, "slips")).text
    assert page.count('class="slip"') == 2
    for match in waiting:
        assert qr_svg(f"http://testserver/matches/{match.pk}/") in page


@pytest.mark.parametrize("format", FORMATS)
def test_no_page_shows_a_real_name_at_any_point(client, format):
    event = club.tournament([club.player("Secreta", alias="<Lince>"), *club.players(6)], format, started=False)
    for step in (lambda: None, lambda: start(tournament=event, by=SYSTEM), lambda: club.play_through(event)):
        step()
        club.work()
        pages = [client.get(address) for address in addresses(event)]
        assert {page.status_code for page in pages} == {200}
        assert "&lt;Lince&gt;" in pages[0].text
        assert not [page for page in pages if "Secreta" in page.text or "<Lince>" in page.text]


def test_a_draft_is_neither_projected_nor_printed(organiser_client):
    event = club.tournament(4, "swiss", review_pairings=True)
    assert "against" not in organiser_client.get(addresses(event)[0]).text
    for name in ("tables", "names", "slips"):
        assert "Player 01" not in organiser_client.get(sheet(event, name), {"round": 1}).text


@pytest.mark.parametrize(
    ("asked", "shown"), [("1", 1), ("", 3), ("9" * 5000, 3), ("-1", 3), ("\0", 3), ("7", 3)], ids=range(6)
)
def test_a_round_can_be_chosen_and_nonsense_is_ignored(client, asked, shown):
    event = club.play_through(club.tournament(4, "swiss"))
    assert client.get(sheet(event, "tables"), {"round": asked}).context["seating"].number == shown


@pytest.mark.parametrize("format", ["single-elimination", "double-elimination"])
@pytest.mark.parametrize("field", [2, 3, 5, 17, 64])
def test_the_pieces_of_a_bracket_leave_out_no_match(format, field):
    stages = event_context(club.tournament(field, format))["stages"]
    pieces = bracket_pieces(stages, tall=8, wide=4)
    shown = {box.slot.key for piece in pieces for column in piece.columns + piece.asides for box in column.boxes}
    assert shown >= {
        box.slot.key for stage in stages for each in stage.rounds for box in each.boxes if not box.is_empty
    }
    assert all(len(piece.columns) <= 4 and len(piece.columns[0].boxes) <= 8 for piece in pieces)


def test_a_long_list_is_cut_evenly():
    assert evenly(range(41), 20) == [range(14), range(14, 28), range(28, 41)]
    assert evenly([], 20) == []


@pytest.mark.parametrize("format", ["swiss", "double-elimination"])
def test_queries_do_not_grow_with_the_field(client, format):
    def queries(field):
        event = club.tournament(field, format)
        with CaptureQueriesContext(connection) as made:
            for address in addresses(event):
                client.get(address)
        return len(made)

    assert queries(5) == queries(21)
