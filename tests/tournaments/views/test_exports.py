import csv
import io

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from games.actors import SYSTEM
from games.models import Club, Game
from games.notation import read_games, replay
from games.score import Score
from games.services.archive import ArchiveOptions, plan_archive
from games.services.players import edit_player
from games.services.records import add_games
from games.services.results import report_result
from games.spreadsheets import write_csv
from tests import club
from tournaments.services.erasure import erase_player
from tournaments.services.merge import merge_players

pytestmark = pytest.mark.django_db


def download(client, name, *args):
    response = client.get(reverse(name, args=args), headers={"Accept-Language": "en"})
    assert response["Content-Disposition"].startswith("attachment")
    return response.content


def sheet(content):
    assert content.startswith(b"\xef\xbb\xbf")
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig")), delimiter=";"))


@pytest.mark.parametrize(
    ("value", "cell"),
    [
        ("=1+1", "'=1+1"),
        ("\t+34", "'+34"),
        ("-Ana", "'-Ana"),
        ("@SUM(A1)", "'@SUM(A1)"),
        ("Ana,=1+1", "Ana,'=1+1"),
        ("2-1", "'2-1"),
        ('Muñoz; "Iñaki"', 'Muñoz; "Iñaki"'),
        (2.5, "2,5"),
        (-2.0, "-2"),
        (-0.001, "0"),
        (1500, "1500"),
    ],
)
def test_text_stays_text_and_numbers_are_spanish(value, cell):
    assert sheet(write_csv([["cell"], [value]])) == [{"cell": cell}]


def test_standings_results_and_ratings(client):
    field = [club.player("Iñaki"), club.player("=Ana"), club.player("Eva Sol", alias="Lince")]
    event = club.tournament(field, "round-robin")
    scores = Score((1, 1), cut_short=True), Score((2, 1)), Score(forfeit=(True, False))
    for match, score in zip(club.open_matches(event), scores, strict=True):
        report_result(match=match, score=score, by=SYSTEM)
    club.work()

    table = sheet(download(client, "tournament-export", event.pk, "standings.csv"))
    assert [(row["Rank"], row["Player"], row["Points"]) for row in table] == [
        ("1", "Iñaki", "2"),
        ("2", "'=Ana", "0,5"),
        ("3", "Lince", "0,5"),
    ]
    results = sheet(download(client, "tournament-export", event.pk, "results.csv"))
    played = [row for row in results if row["Second player"]]
    assert [(row["Games won by the first"], row["Games won by the second"], row["Remark"]) for row in played] == [
        ("1", "1", "Cut short"),
        ("2", "1", ""),
        ("", "", "Forfeit"),
    ]
    assert played[0]["Date"] == str(timezone.localdate(timezone=Club.current().zone))
    ratings = sheet(download(client, "ratings-export"))
    assert float(ratings[0]["Rating"].replace(",", ".")) == round(field[0].rating.value, 1)


@pytest.mark.parametrize("format", ["single-elimination", "double-elimination", "swiss", "groups-knockout"])
def test_every_format_exports_before_and_after_play(client, format):
    waiting = club.tournament(2, format, started=False)
    event = club.play_through(club.tournament(7, format))
    for what in ("standings.csv", "results.csv"):
        assert sheet(download(client, "tournament-export", waiting.pk, what)) == []
        assert len(sheet(download(client, "tournament-export", event.pk, what))) >= 7


def test_games_read_back_as_the_same_and_importing_them_adds_nothing(client):
    field = [club.player('Ana "la Maga" Gil'), club.player("Eva Sol", alias="Lince"), *club.players(2)]
    event = club.tournament(field, "round-robin")
    for seed, match in enumerate(club.open_matches(event)):
        add_games(match=match, content=club.record("1-0", seed) + club.record("0-1", seed), by=SYSTEM)
    add_games(match=match, content='[Game "3"]\n1. a1 a5 2. a1 {¿?} zz', by=SYSTEM, keep=True)
    content = download(client, "tournament-export", event.pk, "games.agn")

    read = [(game.tags["Red"], replay(game).result, replay(game).plies) for game in read_games(content)]
    assert read == [(str(game.red), game.result, game.plies) for game in Game.objects.all()]
    assert all(game.date for game in read_games(content))
    edit_player(player=field[0], name="Marta Ríos", by=SYSTEM)
    erase_player(player=field[2], by=SYSTEM)
    for text in (content, download(client, "player-games", field[1].pk)):
        plan = plan_archive(text, ArchiveOptions())
        assert (plan.stored, plan.matches, plan.left_out) == (plan.total, [], [])


def test_queries_do_not_grow_with_the_rows(client):
    def queries(size):
        event = club.tournament(size, "round-robin")
        for match in club.open_matches(event):
            add_games(match=match, content=club.record() + club.record("0-1"), by=SYSTEM)
        club.work()
        with CaptureQueriesContext(connection) as made:
            for what in ("standings.csv", "results.csv", "games.agn"):
                download(client, "tournament-export", event.pk, what)
            download(client, "player-games", match.first_id)
            download(client, "ratings-export")
        return len(made)

    assert queries(2) == queries(5)


def test_old_ids_resolve_and_unknown_ones_are_not_found(client):
    duplicate, kept = club.player("Anita"), club.player("Ana Gil", alias="Liñce")
    merge_players(player=duplicate, into=kept, by=SYSTEM)
    assert 'filename="lince.agn"' in client.get(reverse("player-games", args=[duplicate.pk]))["Content-Disposition"]
    assert client.get(reverse("player-games", args=[10**30])).status_code == 404
    assert client.get(reverse("tournament-export", args=[club.tournament(2).pk, "x.csv"])).status_code == 404
