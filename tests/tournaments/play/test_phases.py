"""How one phase ends and feeds the next."""

import pytest
from django.urls import reverse

from tests import club
from tests.tournaments.play.open import TOP_FOUR, Open
from tournaments.formats.swiss import Swiss
from tournaments.models import Tournament
from tournaments.play import places

pytestmark = pytest.mark.django_db


def test_a_swiss_of_single_games_feeds_a_best_of_three_knockout(api):
    event = Open(api, round_best_of=[None, None, None, None, 5])
    assert [row["players"] for row in event.pairings(2)] == [[None, None]] * 4
    assert {row["match"]["best_of"] for row in event.play(3).pairings(1)} == {1}
    swiss = event.order("?phase=1")
    semi_finals = event.pairings(2)[:2]
    assert [row["players"] for row in semi_finals] == [[swiss[0], swiss[3]], [swiss[1], swiss[2]]]
    assert [(row["stage"], row["round"], row["match"]["best_of"]) for row in event.play().pairings(2)] == [
        ("main", 1, 3),
        ("main", 1, 3),
        ("main", 2, 5),
        ("third-place", 1, 5),
    ]
    assert event.play().get()["champion"] == event.players[0]
    assert event.order() == event.order("?phase=2") + swiss[4:]
    assert event.order("?phase=1") == swiss
    assert api.get(f"{event.path}standings/?phase=3", status=400)["field"] == "phase"


def test_groups_send_the_same_number_each_and_keep_group_mates_apart(api):
    then = [{"format": "double-elimination", "players": 4}]
    event = Open(api, format="round-robin", rounds=None, groups=2, then=then).play()
    one, two, three, four = event.players[:4]
    assert [row["players"] for row in event.pairings(2)[:2]] == [[one, three], [two, four]]


def test_those_who_withdrew_do_not_go_through_but_later_keep_their_place(api):
    event = Open(api).play(2)
    leader = event.order()[0]
    event.do(f"entries/{leader}/withdraw")
    assert leader not in event.play().order("?phase=2")
    best = event.pairings(2)[0]["players"][0]
    event.do(f"entries/{best}/withdraw")
    assert best in event.order("?phase=2")
    assert event.pairings(2)[0]["match"]["status"] == "finished"


def test_finishing_now_ends_on_the_standings_and_resuming_brings_play_back(api):
    event = Open(api, then=[]).play()
    club.win(club.open_matches(event.pk)[0])
    before = event.pairings(1), event.order()
    changes = event.do("finish", {"preview": True})["changes"]
    assert "3 unplayed matches become void." in [change["message"] for change in changes]
    assert event.get()["status"] == "running"
    assert (event.do("finish")["status"], event.get()["champion"]) == ("finished", before[1][0])
    assert not club.open_matches(event.pk)
    assert event.do("resume")["champion"] is None
    assert (event.pairings(1), event.order()) == before
    assert event.play(2).do("resume", status=409)["code"] == "finished"


def test_finishing_starts_the_next_phase_and_cannot_be_undone_once_that_has_a_result(api):
    event = Open(api).play()
    assert event.do("finish")["status"] == "running"
    assert len(club.open_matches(event.pk)) == 2
    assert event.do("finish", status=409)["code"] == "cannot-finish"
    event.do("resume")
    assert len(club.open_matches(event.pk)) == 4
    event.do("finish")
    club.win(club.open_matches(event.pk)[0])
    assert event.do("resume", status=409)["code"] == "has-results"


def test_a_tie_at_the_cut_is_shown_with_how_it_is_broken(api, organiser_client):
    event = Open(api, then=[{**TOP_FOUR, "players": 2}]).play(3)
    desk = organiser_client.get(reverse("desk", args=[event.pk])).text
    assert "A tie at the cut: Player 02 goes through ahead of Player 0" in desk
    assert "Level on points; " in desk


def test_no_later_code_or_edit_changes_a_closed_phase(api, monkeypatch):
    event = Open(api).play(5)
    before = event.get()["champion"], event.pairings(2), api.list(f"{event.path}standings/")
    later_code = Swiss.tables
    monkeypatch.setattr(Swiss, "tables", lambda *args: {"main": later_code(*args)["main"][::-1]})
    event.patch(name="Renamed")
    assert (event.get()["champion"], event.pairings(2), api.list(f"{event.path}standings/")) == before


def test_stored_places_are_those_that_were_worked_out(api):
    phase = Tournament.objects.get(pk=Open(api, 9).play(3).pk).phase_list[0]
    assert places.stored_tables(phase) == phase.rules.tables(places.load_event(phase))


@pytest.mark.slow
def test_every_page_shows_every_phase(api, organiser_client):
    then = [{"format": "round-robin", "players": 6, "groups": 2}, {**TOP_FOUR, "all_places": True}]
    event = Open(api, 9, then=then)
    pages = [reverse(name, args=[event.pk]) for name in ("tournament", "desk", "tournament-projector")]
    pages += [f"{pages[0]}?phase=1", reverse("admin:tournaments_tournament_change", args=[event.pk]), reverse("home")]
    pages += [f"{pages[0]}print/{sheet}/" for sheet in ("tables", "names", "standings", "crosstable", "bracket")]
    pages += [f"{pages[0]}export/{name}.csv" for name in ("standings", "results")]
    assert (
        "Swiss, place 6"
        in organiser_client.get(pages[0] + "?stage=group-B&round=1").text
        + organiser_client.get(pages[0] + "?round=2").text
        + organiser_client.get(pages[0] + "?round=3").text
    )
    while club.open_matches(event.pk):
        assert [page for page in pages if organiser_client.get(page).status_code != 200] == []
        event.play()
    text = organiser_client.get(pages[0]).text
    assert all(
        part in text for part in ("Swiss → Round robin (top 6) → Knockout (top 4)", "Group B", "Match for place 3")
    )
