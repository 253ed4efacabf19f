import pytest
from django.urls import reverse

from atara_site.pages.career import Career
from games.base.actors import SYSTEM
from games.matches.services.results import report_result
from games.models import RatingChange
from games.ratings.views.graph import rating_graph
from games.records.services.storing import add_games
from games.score import Score
from tests import club

pytestmark = pytest.mark.django_db


@pytest.fixture
def trio():
    ana, bruno, cai = map(club.player, ("Ana", "Bruno", "Cai"))
    recorded = club.friendly(bruno, ana)
    for seed, result in enumerate(("0-1", "0-1", "0-1")):
        add_games(match=recorded, content=club.record(result, seed), by=SYSTEM)
    club.win(club.friendly(ana, bruno), bruno)
    club.win(club.friendly(ana, cai))
    report_result(match=club.friendly(ana, cai), score=Score(forfeit=(False, True)), by=SYSTEM)
    club.work()
    return ana, bruno, cai


def test_a_career_counts_played_matches_and_recorded_colours(trio):
    ana, bruno, cai = trio
    career = Career(ana)
    assert career.record() == (2, 0, 1)
    assert career.head_to_head() == [(bruno.pk, (1, 0, 1)), (cai.pk, (1, 0, 0))]
    assert career.by_colour() == ((0, 0, 1), (2, 0, 0))
    assert Career(bruno).by_colour() == ((0, 0, 2), (1, 0, 0))


def test_each_match_shows_its_score_from_the_players_side_and_the_points_it_moved(read, trio):
    ana, bruno, _ = trio
    first = ana.rating_changes.earliest("played_at")
    page = read(ana.get_absolute_url())
    assert "2–1 Bruno" in page
    assert f"+{first.points:.0f} {first.value:.0f}" in page
    assert "+/− Cai" in page
    assert "2–0 Cai" not in read(ana.get_absolute_url(), rival=bruno.pk)


def test_the_graph_stays_inside_its_frame_and_its_band_narrows(trio):
    graph = rating_graph(list(RatingChange.objects.filter(player=trio[0]).order_by("played_at")))
    line, band = ([tuple(map(float, point.split(","))) for point in each.split()] for each in (graph.line, graph.band))
    assert all(0 <= number <= 100 for point in band for number in point)
    assert [x for x, _ in line] == sorted({x for x, _ in line})
    widths = [y - top for (_, y), (_, top) in zip(line, band, strict=False)]
    assert widths[0] > widths[-1] > 0


def test_titles_are_listed(read):
    event = club.play_through(club.tournament(2, name="Winter Cup"))
    assert "Titles Winter Cup" in read(event.champion.get_absolute_url())


def test_the_id_of_a_merged_player_leads_to_the_other(client):
    old, kept = club.players(2)
    type(old).objects.filter(pk=old.pk).update(merged_into=kept)
    assert client.get(old.get_absolute_url()).url == kept.get_absolute_url()


def test_the_roster_is_in_spanish_order_and_can_be_searched(read):
    for name in ("Zoe", "Ñúñez", "ana", "Nuria", "Álvaro"):
        club.player(name)
    assert "Álvaro ana Nuria Ñúñez Zoe" in read(reverse("players"))
    assert read(reverse("players"), search="nunez").endswith("Show all Ñúñez")
