import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from atara_site.people.services.erasure import erase_player
from games.base.actors import SYSTEM
from games.models import Match
from tests import club
from tests.tournaments.importing.past import SHEET
from tests.tournaments.importing.test_readers import HEADER
from tournaments.importing.services import jobs
from tournaments.models import Import

pytestmark = pytest.mark.django_db


def drop(client, text):
    return client.post(reverse("import-file"), {"file": SimpleUploadedFile("past.csv", text.encode())})


def test_the_preview_takes_other_columns_and_names(organiser_client):
    ana = club.player("Ana Gil Paz")
    url = drop(organiser_client, "Día;Yo;Tú;Resultado\n01/02/2019;Ana Gil;Luis Paz;2-0").url
    page = organiser_client.get(url).text
    assert "01/02 means" in page
    assert "Could be: Ana Gil Paz" in page
    columns = {f"column-{at}": meaning for at, meaning in enumerate(("date", "second", "first", "score"))}
    assert organiser_client.post(url, columns | {"column-1": "first", "confirm": ""}).status_code == 400
    answers = columns | {"name-2": f"player-{ana.pk}", "day_first": "month", "confirm": ""}
    assert "has finished" in organiser_client.post(url, answers, follow=True).text
    match = Match.objects.get()
    assert (match.winner.name, match.second, match.played_at.month) == ("Luis Paz", ana, 1)


def test_a_long_import_shows_its_progress_until_the_worker_is_done(organiser_client):
    url = drop(organiser_client, HEADER + "14/03/2019;;;Ana Gil;Luis Paz;2-0\n" * 1000).url
    assert "You can close this page" in organiser_client.post(url, {"confirm": ""}, follow=True).text
    jobs.carry_on(0), jobs.carry_on(0)
    assert "so far: 100 of 1000" in organiser_client.get(url).text
    jobs.carry_on(60)
    assert "has finished" in organiser_client.get(url).text


def test_a_list_of_players_is_handed_on_and_an_erasure_drops_what_waits(organiser_client):
    assert "a list of 2 players" in drop(organiser_client, "Nombre;Club\nAna;Cádiz\nLuis;Jaén").text
    drop(organiser_client, SHEET)
    erase_player(player=club.player("Ana Gil"), by=SYSTEM)
    assert not Import.objects.exists()
